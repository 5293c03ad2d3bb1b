"""A group's campaign: its fights with their history, its characters, and its file."""
