"""The results of an analysis as reports, for the terminal, an HTML page or CSV."""
