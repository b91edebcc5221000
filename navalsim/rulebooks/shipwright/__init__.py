"""The rulebook of shipwright."""
