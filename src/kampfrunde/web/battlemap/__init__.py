"""The battle map in the browser: what is drawn, measured and uploaded."""
