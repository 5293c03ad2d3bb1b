"""Dice notation and digital dice. Compiled."""
