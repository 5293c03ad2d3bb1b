"""The contract that a game system fulfils for the rest of the program."""
