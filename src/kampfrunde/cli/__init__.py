"""The `kampfrunde` command: its entry point, shared options and help."""
