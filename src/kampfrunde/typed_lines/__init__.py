"""The line that a GM types, in the terminal and at the web table."""
