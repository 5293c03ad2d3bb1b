"""The state of a TRAUMA fight in progress. Compiled."""
