"""The review of a fight, without pages: its moments, facts, luck, curve and turning moments."""
