"""Before and after a fight: sheets from entries, and what a character keeps."""
