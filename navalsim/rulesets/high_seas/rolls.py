"""High Seas' dice, in words."""

from navalsim.mechanics.rolls import COMMON, CORVUS, MELEE, WEATHER
from navalsim.telling.rolls import Facts, Rolls, RollTelling


def _maneuver(facts: Facts) -> str:
    modifier, tacks = facts["event"]["modifier"], facts["event"]["tacks"]
    across = f", times {facts['sailing']['tack_factor']} to change tack" * tacks
    return f"it takes the roll{f' {modifier:+}' * bool(modifier)}{across}"


def _location(facts: Facts) -> str:
    hull, masts, _ = facts["damage"]["location_percent"]
    return f"up to {hull} is hull, up to {hull + masts} masts, and the rest rigging"


_SAILING: Rolls = {
    "maneuver": RollTelling("for the rounds that she takes to come about", _maneuver, ("maneuver_begun",), usual=True),
    "oar_maneuver": RollTelling("for the rounds until her oars can turn her again", "lower is better", usual=True),
    "irons": RollTelling(
        "to keep out of irons", "she is caught on {event[chance]} or less", ("in_irons",), face=1, usual=True
    ),
    "irons_rounds": RollTelling("for the rounds that she lies in irons", "lower is better"),
    "heave_to": RollTelling("for the rounds that she takes to heave to"),
    "under_way": RollTelling("for the rounds that she takes to gather way"),
    "weigh_anchor": RollTelling("for the rounds that it takes to weigh anchor"),
    "ship_oars": RollTelling("for the rounds that it takes to ship her oars"),
}
_FIGHTING: Rolls = {
    "to_hit": RollTelling(
        "to hit, if each engine is rolled", "each hits on {event[chance]} or less", ("volley",), usual=True
    ),
    "engine_damage": RollTelling("for each hit's damage, if each engine is rolled", "higher is better"),
    "location": RollTelling("to see where each point of her volley lands", _location),
    "harpax": RollTelling("to shoot her harpax", "it holds on {grappling[harpax_percent]} or less", usual=True),
    "fire_pot": RollTelling("to swing a fire pot aboard", "she needs {fire[pot_percent]} or less", usual=True),
    "pot_fire": RollTelling("for the size of the fire that her pot starts"),
}
_HAZARDS: Rolls = {
    "sinking": RollTelling(
        "to stay afloat", "she sinks on {event[chance]} or less", ("sinking", "stayed_afloat"), usual=True
    ),
    "mast": RollTelling("to keep a tottering mast", "it falls on {damage[mast_falls_in_6]} or less", usual=True),
    "storm_damage": RollTelling(
        "to weather the storm",
        "she is damaged on {event[chance]} or less",
        ("storm_struck", "storm_weathered"),
        usual=True,
    ),
    "fire_spreads": RollTelling("to see if her fire spreads", "it does on {fire[spread_percent]} or less"),
    "turn_turtle": RollTelling(
        "to stay upright while careened", "she rolls over on {event[chance]} or less", ("turned_turtle",), face=1
    ),
    **{
        f"{part}_days": RollTelling(f"for the days that it takes to repair her {part}")
        for part in ("hull", "masts", "rigging", "oars", "rudder")
    },
}
_FANTASY: Rolls = {
    "saving_throw": RollTelling(
        "to save against a spell", "she needs {spells[save]} or more", ("spell_struck",), made_by="target", usual=True
    ),
    "spell_damage": RollTelling("for her spell's damage", "higher is better", usual=True),
    "hostile_gust": RollTelling(
        "to put an enemy in irons with a gust", "she needs {event[chance]} or less", ("gust_failed",), 100, usual=True
    ),
    "wall_damage": RollTelling("for the damage of striking a magic wall", "lower is better"),
    "caster_falls": RollTelling("to see if a caster is among the fallen", "higher is safer"),
    "monster_blow": RollTelling("for a monster's blow", "higher is harder"),
    "monster_capsize": RollTelling(
        "to capsize a ship", "it needs {event[chance]} or less", ("monster_capsized",), face=1
    ),
    "monster_grip": RollTelling("to grip a ship", "each arm holds on {monsters[grip_percent]} or less"),
    "hack_free": RollTelling(
        "to hack at a monster's arms",
        "each lets go on {monsters[hack_percent]} or less",
        ("arms_hacked",),
        face=1,
        made_by="by",
        usual=True,
    ),
    "snare": RollTelling("to snare a ship", "they need {raiders[snare_percent]} or less"),
    "clear_snare": RollTelling("to clear away a snare", "she needs {monsters[hack_percent]} or less"),
    "swivel": RollTelling(
        "to turn her ballistas on raiders",
        "each fells one on {raiders[ballista_percent]} or less",
        ("swivels",),
        face=1,
        made_by="by",
    ),
}
ROLLS = _SAILING | _FIGHTING | COMMON | MELEE | CORVUS | _HAZARDS | WEATHER | _FANTASY
