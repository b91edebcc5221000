"""What a captain sees under this ruleset, and his habits with its own orders."""
