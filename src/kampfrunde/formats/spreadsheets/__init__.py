"""Importing catalogue entries and roll tables from cells, and exporting them as CSV."""
