"""A reader for each source of cells: CSV, PDF text, Markdown, DokuWiki, workbooks, Foundry VTT."""
