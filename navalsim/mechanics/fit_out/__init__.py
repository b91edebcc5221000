"""Filling the starting state from a scenario, as far as rulesets do it alike."""
