"""Ships for the One-Roll Engine: pools of d10s, read as sets."""

from navalsim.rulesets.one_roll.phases import plan

__all__ = ["plan"]
