"""What fighters choose when no person decides for them. Compiled."""
