"""The state of an Ennya fight in progress. Compiled."""
