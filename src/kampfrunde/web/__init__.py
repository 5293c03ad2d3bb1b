"""The game master's table in the browser, and its JSON API."""
