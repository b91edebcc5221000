"""The sea trials. Each takes a ruleset, some of its types, a number of battles and a seed, and gives `Figure`s."""
