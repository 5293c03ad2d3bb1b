"""Portraits, and the emblems that stand in for them."""
