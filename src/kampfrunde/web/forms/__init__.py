"""The library's editors: forms derived from the records, and saving them."""
