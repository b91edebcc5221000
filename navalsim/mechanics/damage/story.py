"""How casualties, holes and sinking are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import with_rounds

STORY = Story()
tell = STORY.tell
_LOTS = {
    "wounded": "{name} is wounded aboard {ship}.",
    "prisoner": "{name} is taken prisoner with {ship}.",
    "shipwrecked": "{name} gets clear of the wreck of {ship}.",
    "fallen": "{name} falls aboard {ship}.",
    "drowned": "{name} goes down with {ship}.",
}
_PERILS = {
    **dict.fromkeys(("wounded", "fallen"), ("named_casualty",)),
    **dict.fromkeys(("shipwrecked", "drowned"), ("named_drowning",)),
}
_SETTLING = {"broken up": "is breaking up", "flooded": "fills through the hole in her bottom", "swamped": "is swamped"}


def _sinking(event: Values) -> str:
    if event["chance"] and not event["roll"]:  # no hull is left, whether to shot, ram or fire
        return f"{event['ship']}'s hull gives way, and she starts to sink."
    return f"{event['ship']} fills and starts to sink."


def _captain_fell(event: Values) -> str:
    successor = {"an officer": "the next officer", "nobody": "one of the hands"}.get(event["successor"])
    return f"{event['ship']}'s captain falls, and {successor or event['successor']} takes command."


def _patched(event: Values) -> str:
    if not event["held"]:
        return f"{event['ship']}'s patch does not hold, and must be made again."
    return f"{event['ship']} patches " + (f"a hole, and has {event['left']} more." if event["left"] else "the hole.")


STORY.gauges = {
    "officers": Readout("Officers", until="sunk", seen=True, prompt="on request"),
    "idlers": Readout("Idlers", until="sunk", seen=True, prompt="on request"),
    "sailors": Readout("Sailors", until="sunk", seen=True, prompt="on request"),
    "rowers": Readout("Rowers", until="sunk", seen=True, prompt="on request"),
    "marines": Readout("Marines", until="sunk", seen=True, prompt="on request"),
    "petty": Readout("Petty officers", until="sunk", seen=True, prompt="on request"),
    "crew": Readout("Crew's quality", seen=True),
    "holes": Readout("Holes below water", until="sunk", status="holed", urgency=4, seen=True),
    "sinks_in": Readout("Fills in", unit="round", until="sunk"),
    "patching": Readout("Work on the patch", unit="round"),
}
tell("casualties", Weight.DETAIL, "{ship} loses {fallen} of her people; {left} are left.", dice=("casualty",))
tell("captain_fell", Weight.NORMAL, _captain_fell)
tell("command_lost", Weight.NORMAL, "{ship} has lost the last of her officers.")
tell(
    "sinking",
    Weight.KEY,
    _sinking,
    lambda event: (
        (f"rolled {event['roll']} against {event['chance']}%; " if event["roll"] else "")
        + with_rounds("she has {rounds}")(event)
    ),
    cue="sink",
    seen=True,
    dice=("sinking", "sinking_rounds"),
)
tell("sank", Weight.NORMAL, "{ship} goes down.", cue="sink", seen=True)
tell(
    "person",
    Weight.KEY,
    lambda event: _LOTS[event["fate"]].format_map(event),
    "hits left: {hits_left}",
    dice=lambda event: _PERILS.get(event["fate"], ()),
    last_try=True,
)
tell(
    "stove_in",
    Weight.KEY,
    with_rounds("{ship} is holed below the waterline, and will fill in {rounds}."),
    cue="hit",
    seen="{ship} is holed below the waterline.",
    dice=("hole_rounds",),
)
tell("hole_patched", Weight.NORMAL, _patched, dice=("patch_fails",))
tell(
    "settling",
    Weight.KEY,
    lambda event: f"{event['ship']} {_SETTLING[event['why']]}, and starts to sink.",
    cue="sink",
    seen=True,
)
