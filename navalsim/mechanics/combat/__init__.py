"""How ships hurt each other."""
