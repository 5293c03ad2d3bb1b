"""The editors' forms, derived from the records."""
