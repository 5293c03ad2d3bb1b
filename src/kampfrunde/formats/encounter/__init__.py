"""Encounter files, read and written."""
