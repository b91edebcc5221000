"""Writing, reading, verifying and forking logs. Reading one needs no engine."""
