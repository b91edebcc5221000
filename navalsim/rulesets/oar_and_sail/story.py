"""Breezes, strokes, holes, catapults and the fight on deck."""

from navalsim.logs.types import Values
from navalsim.mechanics.combat.story import melee
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted, listed

STORY = Story()
tell = STORY.tell
_STROKES = {
    "back cruise": "backs water hard",
    "back slow": "backs water",
    "rest": "rests on her oars",
    "slow": "rows slow",
    "cruise": "rows at cruising speed",
    "fast": "pulls for all she is worth",
}
_GEAR = {"doors": "doors", "rigging": "rigging", "cable": "anchor rope"}
_PICKED_UP = {
    "rejoined": "{ship} gets {swimmers} back aboard.",
    "rescued": "{by} picks up {swimmers} from {ship}.",
    "prisoners": "{by} picks up {swimmers} from {ship}, as prisoners.",
    "boarded": "{ship}'s people in the water climb {by}'s side: {people} more boarders.",
}


def _catapults(event: Values) -> str:
    result = f"{counted(event['hits'], 'hit')}, {event['damage']} hull" if event["hits"] else "wide"
    stones, hexes = counted(event["stones"], "stone"), counted(event["range"], "hex", "hexes")
    return f"{event['ship']} throws {stones} at {event['target']} at {hexes}: {result}."


def _gave_ground(event: Values) -> str:
    plight = "give ground" if event["feet"] < event["room"] else "have their backs to the rail"
    return f"{event['ship']}'s people {plight}."


def _wrecked(event: Values) -> str:
    if event["what"] == "doors":
        return f"Boarders break down {counted(event['count'], 'door')} on {event['ship']}."
    return f"Boarders cut {'some of ' * bool(event['left'])}{event['ship']}'s {_GEAR[event['what']]}."


def _in_the_water(event: Values) -> str:
    fates = {"killed by the fall": event["killed"], "drowned": event["drowned"], "swimming": event["swimming"]}
    told = listed([f"{count} {fate}" for fate, count in fates.items() if count])
    if event["thrown"]:
        return f"{event['ship']} has {event['people']} forced overboard: {told}."
    return f"{event['ship']}'s people are in the water: {told}."


STORY.gauges = {
    "rigging": Readout(role="rigging", seen=True),
    "mast": Readout("Mast", role="mast", seen=True),
    "across": Readout("Boarders on enemy decks", seen=True),
    "ground": Readout("Feet of deck given up", seen=True),
    "water": Readout("Seas shipped", until="sunk", seen=True),
    "swimming": Readout("People in the water", until="the end", seen=True),
    "rescued": Readout("Picked up by friends", until="the end"),
    "prisoners": Readout("Picked up as prisoners", until="the end"),
    "doors": Readout(seen=True),
    "stroke": Readout("Rowers' stroke", seen=True),
}
tell(
    "pulled",
    lambda event: Weight.MINOR if event["stroke"] in ("fast", "rest") else Weight.DETAIL,
    lambda event: f"{event['ship']} {_STROKES[event['stroke']]}.",
    "fatigue factor left: {left}",
    seen=True,
)
tell(
    "shipped_water",
    Weight.NORMAL,
    "{ship} ships a sea, and has lost {slowed}% of her speed.",
    cue="storm",
    seen=True,
    dice=("shipping_water",),
)
tell(
    "catapults",
    lambda event: Weight.NORMAL if event["hits"] else Weight.MINOR,
    _catapults,
    "each hits on {hit_in_6} in 6",
    cue="shot",
    at="target",
    harm=("damage", "hits"),
    seen=True,
    dice=("catapult", "catapult_damage"),
)
tell("unheeded", Weight.MINOR, "In the din, {ship}'s people do not hear their orders.", dice=("respond",))
tell(
    "fought",
    Weight.MINOR,
    melee,
    "{present} are there, {pressing} press on, {warriors} of them warriors",
    cue="melee",
    at="target",
    harm=("felled",),
    seen=True,
    dice=("deck_blow",),
)
tell("gave_ground", Weight.MINOR, _gave_ground, "{feet} of {room} feet", seen=True)
tell(
    "wrecking",
    Weight.MINOR,
    lambda event: (
        f"{event['party']} of {event['ship']}'s boarders set about {event['target']}'s {_GEAR[event['what']]}."
    ),
    "giants among them: {giants}",
    at="target",
    seen=True,
)
tell("wrecked_gear", Weight.NORMAL, _wrecked, "{left} left", seen=True)
tell(
    "fell_on_deck",
    Weight.MINOR,
    "{ship} has {people} driven off her castle, {feet} feet to the deck: {killed} killed.",
    "enemies killed under them: {struck}",
    seen=True,
    dice=("ledge", "fall_strikes"),
)
tell("in_the_water", Weight.NORMAL, _in_the_water, seen=True, dice=("can_swim", "drowning"))
tell(
    "drowned_in_storm",
    Weight.MINOR,
    "The storm takes {people} of {ship}'s swimmers, and leaves {left}.",
    seen=True,
    dice=("storm_drowning",),
)
tell(
    "picked_up",
    Weight.NORMAL,
    lambda event: _PICKED_UP[event["outcome"]].format_map({**event, "swimmers": counted(event["people"], "swimmer")}),
    by="by",
    seen=True,
)
