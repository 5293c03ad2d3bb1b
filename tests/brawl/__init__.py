"""Brawl, the worked example of "Adding a system" in docs/architecture.md. It is no real game.

In the order of the file, everyone rolls a W6 against an enemy's `guard`. A hit costs as much life
as the die shows.
"""
