"""Cannon, classes and the rolled wind."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted

STORY = Story()
tell = STORY.tell


def _cannonade(event: Values) -> str:
    ship, target, hits = event["ship"], event["target"], event["hits"]
    where = f"at {counted(event['range'], 'hex', 'hexes')}" if event["range"] else "at point-blank range"
    if event["at_person"]:
        return f"{ship} lays her {event['side']} cannon on {target}'s people {where}: {hits or 'nobody'} down."
    result = f"{counted(hits, 'hit')} for {event['damage']}" if hits else "every shot misses"
    return f"{ship} gives {target} her {event['side']} broadside {where}: {result}."


def _class(event: Values) -> str:
    how = "more sluggishly" if event["now"] > event["was"] else "more sweetly"
    return f"{event['ship']} answers her helm {how}: class {event['now']}."


def _cannot_top_out(event: Values) -> str:
    why = f"it takes {event['needed']} hands, and she has {event['hands']}" if event["needed"] else "she has no sails"
    return f"{event['ship']} cannot top out: {why}."


STORY.gauges = {
    "class": Readout("Handling class", seen=True),
    "topped_out": Readout("Topped out", seen=True),
    "unloaded": Readout("Cannon to reload"),
    "stroke": Readout("Rowers' stroke", seen=True),
}
STORY.wind = lambda force: f"{counted(force, 'hex', 'hexes')} a round"  # a roll, and no Beaufort force
STORY.reworded["wind_changed"] = lambda event: f"The wind is now {event['source']}, {STORY.wind(event['force'])}."
tell(
    "cannonade",
    Weight.NORMAL,
    _cannonade,
    "{cannon} cannon, each needing {needed} on d20",
    cue="shot",
    at="target",
    harm=("damage", "hits"),
    seen=True,
    dice=("cannon", "cannon_damage"),
)
tell("powder_spent", Weight.KEY, "{ship} has burnt the last of her powder.")
tell("class_changed", Weight.MINOR, _class)
tell(
    "topped_out",
    Weight.MINOR,
    lambda event: (
        event["ship"] + (" sends more hands aloft, and tops out." if event["topped"] else " is topped out no more.")
    ),
    seen=True,
)
tell("cannot_top_out", Weight.KEY, _cannot_top_out)
tell(
    "wind_speed",
    Weight.DETAIL,
    lambda event: f"The wind will be good for {counted(event['hexes'], 'hex', 'hexes')} next round.",
    rolls_wind=True,
    seen=True,
    dice=("wind_speed",),
)
tell("wind_swung", Weight.KEY, "The wind is now {source}.", cue="wind", seen=True, dice=("wind_shift",))
