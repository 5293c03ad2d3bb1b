"""A fight's answers and steps, with undo, redo and corrected dice."""
