"""Carrying a battle's survivors into the next. It reads a log, and needs no engine."""
