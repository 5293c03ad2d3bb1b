"""TRAUMA's rules of movement and reach on a map. Compiled."""
