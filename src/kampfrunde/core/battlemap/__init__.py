"""The map as it is stored, its walls, and where figures are placed on it."""
