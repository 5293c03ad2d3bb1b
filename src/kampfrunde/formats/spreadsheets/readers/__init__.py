"""One reader for each source of cells: CSV and pasted text, xlsx and ods, Foundry VTT."""
