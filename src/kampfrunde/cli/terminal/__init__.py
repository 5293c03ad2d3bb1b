"""What the terminal shows: the prompt of `play`, the log, the map, the fighters and charts."""
