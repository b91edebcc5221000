"""One scenario made ready to play, and one battle played and recorded."""
