"""The analysis for people to read: as tables and charts in the terminal, as a page, or as CSV."""
