"""The pages on which the GM prepares scenes."""
