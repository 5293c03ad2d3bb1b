"""What people are asked, and what the GM can do at any moment."""
