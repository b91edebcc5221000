"""The rulebook of oar-and-sail."""
