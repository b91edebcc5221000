"""Shipwright."""

from navalsim.rulesets.shipwright.phases import plan

__all__ = ["plan"]
