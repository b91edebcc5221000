"""Reading and checking what users give us, and writing files without putting theirs at risk."""
