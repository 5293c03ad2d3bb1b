"""The review of a fight: the GM's page, and the players' version as a page and as a file."""
