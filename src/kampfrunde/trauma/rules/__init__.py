"""TRAUMA's rules, as functions of the live state. Compiled."""
