"""The table in a browser. `table` is the game, `hub` keeps every screen up with it, and `app` is its HTTP face."""
