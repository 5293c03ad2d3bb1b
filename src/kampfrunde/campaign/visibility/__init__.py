"""What a player's phone and the shared screen may know."""
