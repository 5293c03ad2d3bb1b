"""TRAUMA's rules, as functions of the live state. They make no choices. Compiled."""
