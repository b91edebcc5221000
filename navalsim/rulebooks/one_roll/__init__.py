"""Ship statistics for the One-Roll Engine."""
