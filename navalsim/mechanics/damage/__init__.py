"""What harm does to a ship and her people."""
