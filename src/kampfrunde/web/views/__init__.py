"""Parts of a fight that the GM's and the players' pages both show."""
