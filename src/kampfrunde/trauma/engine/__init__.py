"""What drives a TRAUMA fight: it asks tactics, then people, then applies the rules. Compiled."""
