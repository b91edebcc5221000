"""High Seas."""
