"""What the server holds while it runs, the commands that change it, and the guard before it."""
