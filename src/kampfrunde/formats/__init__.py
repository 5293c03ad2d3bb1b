"""Reading and writing users' files: encounters, maps, pictures and spreadsheets."""
