"""What drives a fight: it asks the tactics, then the host, and calls the rules. Compiled."""
