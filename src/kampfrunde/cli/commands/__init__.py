"""One module for each subcommand, or for a few related ones."""
