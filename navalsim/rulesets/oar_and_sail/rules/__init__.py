"""This ruleset's own mechanics, its fit-out and its round."""
