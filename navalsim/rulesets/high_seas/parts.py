"""What a rule module may use of High Seas, besides `navalsim.rules`. docs/rules-of-your-own.md describes each."""

from .rules.batteries import Battery, knock_out, pieces_on
from .rules.condition import Condition
from .rules.mass_fire import Aim, Fired
from .rules.rigging import Rig

__all__ = ["Aim", "Battery", "Condition", "Fired", "Rig", "knock_out", "pieces_on"]
