"""A group's own characters and definitions, and the party between fights."""
