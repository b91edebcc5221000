"""Sails, oars and irons."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted, with_rounds

STORY = Story()
tell = STORY.tell
_MISHAPS = {
    "maneuver": "is taken aback as she comes round, and is in irons",
    "gust": "is taken aback by the gust, and is in irons",
    "mast": "lies in irons under the wreckage",
    "captain": "falls into confusion, and is in irons",
    "helmsman": "has nobody at the helm, and is in irons",
    "oars": "fouls her oars in the turn, and is in irons",
    "spell": "is taken aback by the spell, and is in irons",
}


def _came_about(event: Values) -> str:
    return f"{event['ship']} comes round to {event['heading']}{', on the other tack' * bool(event['tacks'])}."


STORY.gauges = {
    "masts": Readout(role="masts"),
    "rigging": Readout(role="rigging"),
    "mast": Readout(role="mast"),
    "way": Readout(role="way", usual="under way"),
    "irons": Readout("Rounds in irons", role="irons", status="in irons", urgency=3),
    "maneuver": Readout("Rounds to come about", role="turn", prompt="never"),
    "next_heading": Readout(role="next_heading", prompt="never"),
}
tell(
    "turned",
    Weight.MINOR,
    "{ship} swings to {heading}.",
    with_rounds("she must hold it for {rounds}"),
    dice=("irons",),
    turns=True,
)
tell("oars_shipped", Weight.MINOR, "{ship} has her oars in.")
tell(
    "maneuver_begun",
    Weight.DETAIL,
    with_rounds("{ship} stands by to come to {heading} in {rounds}."),
    lambda event: (
        f"rolled {event['roll']}, {event['modifier']:+} for crew and upkeep"
        + ", across the wind" * bool(event["tacks"])
    ),
    dice=("maneuver",),
    private=True,
)
tell("came_about", Weight.MINOR, _came_about, dice=("irons",), turns=True)
tell(
    "heaving_to",
    Weight.MINOR,
    "{ship} backs her sails to heave to.",
    with_rounds("it takes {rounds}"),
    dice=("maneuver",),
)
tell("hove_to", Weight.MINOR, "{ship} lies hove to.")
tell(
    "in_irons",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {_MISHAPS[event['cause']]} for {counted(event['rounds'], 'round')}.",
    "the chance was {chance}%",
    cue="irons",
    dice=("irons",),
)
tell("out_of_irons", Weight.MINOR, "{ship} is out of irons.")
