"""Grids, lines of sight and path finding, in whole numbers. Compiled."""
