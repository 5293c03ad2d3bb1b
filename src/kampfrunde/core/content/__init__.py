"""From what users write to a fight's first snapshot, and from its last back to them."""
