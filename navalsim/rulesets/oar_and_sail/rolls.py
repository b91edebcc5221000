"""Its dice, in words."""

from navalsim.mechanics.rolls import BREEZE, COMMON, HOLES, blows
from navalsim.telling.rolls import Facts, Rolls, RollTelling


def _deck_blows(facts: Facts) -> str:
    return blows(facts["event"]["warriors"], facts["boarding"]["marine_in_6"], facts["boarding"]["sailor_in_6"])


_OWN: Rolls = {
    "catapult": RollTelling("to hit with her catapults", "each hits on {catapults[hit_in_6]} or less", usual=True),
    "catapult_damage": RollTelling("for her stones' damage", "higher is better", usual=True),
    "deck_blow": RollTelling("for her people's blows in a melee", _deck_blows, ("fought",)),
    "respond": RollTelling(
        "to be obeyed in the din", "her people hear on {command_control[respond_in_6]} or less", usual=True
    ),
    "shipping_water": RollTelling("to keep the sea out", "she ships water on {waters[water_percent]} or less"),
    "ledge": RollTelling("to see where someone is driven off", "on 1 it is off her castle, onto the deck"),
    "fall": RollTelling("to see if a fall hurts", "higher is safer"),
    "fall_damage": RollTelling("for the damage of a fall", "{falls[hit_points]} in all kills"),
    "fall_strikes": RollTelling("to see if someone falls on an enemy", "she needs {falls[strikes_in_6]} or less"),
    "can_swim": RollTelling("to see who can swim", "each can on {swimming[swimmers_percent]} or less"),
    "drowning": RollTelling("to see who drowns", "higher is safer"),
    "storm_drowning": RollTelling("for swimmers in a storm", "each drowns on {swimming[storm_percent]} or less"),
}
ROLLS = _OWN | COMMON | HOLES | BREEZE
