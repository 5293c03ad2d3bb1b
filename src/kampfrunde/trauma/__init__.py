"""TRAUMA. The numbers T1 to T18 in this package are those of docs/trauma.md."""
