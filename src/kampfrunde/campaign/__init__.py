"""A fight at the table: its history, undo and corrections."""
