"""Reading and writing users' files: encounters, maps and spreadsheets."""
