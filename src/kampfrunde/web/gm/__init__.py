"""The GM's fight screen."""
