"""Its dice, in words."""

from navalsim.mechanics.rolls import CAPSTAN, COMMON, HOLES, MELEE, WEATHER
from navalsim.telling.rolls import Rolls, RollTelling

_OWN: Rolls = {
    "cannon": RollTelling("to hit with her cannon", "each hits on {event[needed]} or more", ("cannonade",), usual=True),
    "cannon_damage": RollTelling("for her hits' damage", "each does what it shows", usual=True),
    "wind_speed": RollTelling("for the wind", "every ship may sail so many hexes next round"),
}
ROLLS = _OWN | COMMON | MELEE | HOLES | CAPSTAN | {name: WEATHER[name] for name in ("gust", "wind_shift")}
