"""Breezes, strokes, holes, catapults and the fight on deck."""

from navalsim.logs.types import Values
from navalsim.views.story.close_action import melee
from navalsim.views.story.telling import Weight, counted, listed, tell, with_rounds

_BREEZES = {
    "calm": "It is a flat calm.",
    "light": "There is a light breeze from {source}.",
    "strong": "There is a strong breeze from {source}.",
    "storm": "A storm is blowing from {source}: no sail will stand.",
}
_STROKES = {
    "back cruise": "backs water hard",
    "back slow": "backs water",
    "rest": "rests on her oars",
    "slow": "rows slow",
    "cruise": "rows at cruising speed",
    "fast": "pulls for all she is worth",
}
_SETTLING = {"broken up": "is breaking up", "flooded": "fills through the hole in her bottom", "swamped": "is swamped"}
_GEAR = {"doors": "doors", "rigging": "rigging", "cable": "anchor rope"}
_PICKED_UP = {
    "rejoined": "{ship} gets {swimmers} back aboard.",
    "rescued": "{by} picks up {swimmers} from {ship}.",
    "prisoners": "{by} picks up {swimmers} from {ship}, as prisoners.",
    "boarded": "{ship}'s people in the water climb {by}'s side: {people} more boarders.",
}


def _swung(event: Values) -> str:
    further = f", coming round to {event['wanted']}" * (event["wanted"] != event["heading"])
    return f"{event['ship']} turns to {event['heading']}{further}."


def _patched(event: Values) -> str:
    if not event["held"]:
        return f"{event['ship']}'s patch does not hold, and must be made again."
    return f"{event['ship']} patches " + (f"a hole, and has {event['left']} more." if event["left"] else "the hole.")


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


tell("breeze", Weight.KEY, lambda event: _BREEZES[event["strength"]].format_map(event))
tell("swung", Weight.MINOR, _swung, "{degrees} degrees of her allowance")
tell(
    "rode",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {'lets go' if event['anchored'] else 'weighs'} her anchor.",
)
tell(
    "pulled",
    lambda event: Weight.MINOR if event["stroke"] in ("fast", "rest") else Weight.DETAIL,
    lambda event: f"{event['ship']} {_STROKES[event['stroke']]}.",
    "fatigue factor left: {left}",
)
tell("shipped_water", Weight.NORMAL, "{ship} ships a sea, and has lost {slowed}% of her speed.")
tell("stove_in", Weight.KEY, with_rounds("{ship} is holed below the waterline, and will fill in {rounds}."))
tell("hole_patched", Weight.NORMAL, _patched)
tell("settling", Weight.KEY, lambda event: f"{event['ship']} {_SETTLING[event['why']]}, and starts to sink.")
tell(
    "catapults",
    lambda event: Weight.NORMAL if event["hits"] else Weight.MINOR,
    _catapults,
    "each hits on {hit_in_6} in 6",
)
tell("unheeded", Weight.MINOR, "In the din, {ship}'s people do not hear their orders.")
tell("fought", Weight.MINOR, melee, "{present} are there, {pressing} press on, {warriors} of them warriors")
tell("gave_ground", Weight.MINOR, _gave_ground, "{feet} of {room} feet")
tell(
    "wrecking",
    Weight.MINOR,
    lambda event: (
        f"{event['party']} of {event['ship']}'s boarders set about {event['target']}'s {_GEAR[event['what']]}."
    ),
    "giants among them: {giants}",
)
tell("wrecked_gear", Weight.NORMAL, _wrecked, "{left} left")
tell(
    "fell_on_deck",
    Weight.MINOR,
    "{ship} has {people} driven off her castle, {feet} feet to the deck: {killed} killed.",
    "enemies killed under them: {struck}",
)
tell("in_the_water", Weight.NORMAL, _in_the_water)
tell("drowned_in_storm", Weight.MINOR, "The storm takes {people} of {ship}'s swimmers, and leaves {left}.")
tell(
    "picked_up",
    Weight.NORMAL,
    lambda event: _PICKED_UP[event["outcome"]].format_map({**event, "swimmers": counted(event["people"], "swimmer")}),
)
