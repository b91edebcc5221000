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
    "masts": Readout(role="masts", seen=True),
    "rigging": Readout(role="rigging", seen=True),
    "mast": Readout(role="mast", seen=True),
    "way": Readout(role="way", usual="under way", seen=True),
    "irons": Readout("Rounds in irons", role="irons", status="in irons", urgency=3, seen="whether"),
    **dict.fromkeys(("mast_damage", "stroke", "rowing_crew"), Readout(seen=True)),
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
    seen=True,
)
tell("oars_shipped", Weight.MINOR, "{ship} has her oars in.", seen=True)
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
tell("came_about", Weight.MINOR, _came_about, dice=("irons",), turns=True, seen=True)
tell(
    "heaving_to",
    Weight.MINOR,
    "{ship} backs her sails to heave to.",
    with_rounds("it takes {rounds}"),
    dice=("maneuver",),
    seen=True,
)
tell("hove_to", Weight.MINOR, "{ship} lies hove to.", seen=True)
tell(
    "in_irons",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {_MISHAPS[event['cause']]} for {counted(event['rounds'], 'round')}.",
    "the chance was {chance}%",
    cue="irons",
    dice=("irons",),
    seen="{ship} is in irons.",
)
tell("out_of_irons", Weight.MINOR, "{ship} is out of irons.", seen=True)
