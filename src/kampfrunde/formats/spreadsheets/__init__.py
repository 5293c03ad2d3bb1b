"""Entries and roll tables from pasted cells or spreadsheets, and back as CSV."""
