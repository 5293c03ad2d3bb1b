"""The campaign's SQLite file: its tables, its format and its migrations."""
