"""High Seas."""

from navalsim.rulesets.high_seas.phases import plan

__all__ = ["plan"]
