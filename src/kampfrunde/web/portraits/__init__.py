"""Giving fighters portraits, and sending them to those who may see them."""
