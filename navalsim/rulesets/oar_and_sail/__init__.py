"""Oar and Sail."""

from navalsim.rulesets.oar_and_sail.phases import plan

__all__ = ["plan"]
