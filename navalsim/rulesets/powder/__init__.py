"""Powder: cannon and maneuverability classes, on 500-foot hexes."""

from navalsim.rulesets.powder.phases import plan

__all__ = ["plan"]
