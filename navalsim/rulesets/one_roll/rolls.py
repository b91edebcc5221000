"""Its dice, in words."""

from navalsim.mechanics.rolls import CAPSTAN, COMMON, HOLES, MELEE, WEATHER
from navalsim.telling.rolls import Rolls, RollTelling

_ANY_SET, _HIGH_SET = "she needs two or more alike", "she needs two or more alike, of {event[difficulty]} or higher"
_OWN: Rolls = {
    "port_pool": RollTelling("to hit with her port engines", _ANY_SET, usual=True),
    "starboard_pool": RollTelling("to hit with her starboard engines", _ANY_SET, usual=True),
    "archers_pool": RollTelling("to hit with her archers", _ANY_SET, usual=True),
    "magic_pool": RollTelling("to hit with her spells", _ANY_SET, usual=True),
    "helm_pool": RollTelling("to manoeuvre, dodge or flee", _HIGH_SET, ("helm_set",)),
    "seamanship_pool": RollTelling("to get through a storm or shoals", _HIGH_SET, ("seamanship",), usual=True),
    "artillerist_pool": RollTelling("for her artillerist's help", _ANY_SET),
    "area": RollTelling("to see where her flames spread", "each die is a hit location"),
    "heavy_seas": RollTelling("to see where the seas strike her", "each die is a hit location"),
    "cargo": RollTelling("to keep her cargo dry", "some is spoiled on {effects[cargo_in_10]} or less"),
}
ROLLS = _OWN | COMMON | MELEE | HOLES | CAPSTAN | WEATHER
