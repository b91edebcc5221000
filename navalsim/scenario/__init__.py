"""Scenarios: their format, and loading and checking them."""
