"""The wind."""
