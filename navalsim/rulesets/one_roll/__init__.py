"""Ships for the One-Roll Engine: pools of d10s, read as sets."""
