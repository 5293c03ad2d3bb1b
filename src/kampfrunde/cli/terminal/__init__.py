"""Playing and showing things in the terminal."""
