"""What all other code builds on: records, errors, limits, and names as people type them."""
