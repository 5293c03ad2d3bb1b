"""X1 to X7: what conditions, abilities and tables do, as far as it is the same in every game."""
