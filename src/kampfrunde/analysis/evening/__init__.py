"""Several fights in a row, with the party carried from each to the next."""
