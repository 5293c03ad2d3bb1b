"""Ennya's records: what users write, what is stored, and what happens."""
