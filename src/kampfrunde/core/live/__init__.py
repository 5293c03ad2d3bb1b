"""A fight in progress, and what the rules of every system call. Compiled."""
