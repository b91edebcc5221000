"""Batch state, dice, events and the loop. Nothing here knows which ruleset it runs."""
