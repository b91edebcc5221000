"""Oar and Sail."""
