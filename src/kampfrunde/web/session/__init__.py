"""What the server holds while it runs: the open campaign, its fights and their viewers."""
