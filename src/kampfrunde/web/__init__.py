"""The server: the GM's and the players' pages, and the JSON API."""
