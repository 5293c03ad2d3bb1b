"""What the GM can change at any moment of a fight, the map included."""
