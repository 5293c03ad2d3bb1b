"""Events, questions and errors as German and English text."""
