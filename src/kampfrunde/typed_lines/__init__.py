"""Acting on a line that the GM types, in the terminal or in the browser."""
