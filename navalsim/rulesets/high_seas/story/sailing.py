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
    "mast_damage": Readout("Damage to standing masts", unit="point", until="sunk", seen=True),
    "mast": Readout("Mast", role="mast", seen=True),
    "way": Readout("She is", role="way", seen=True, usual="under way"),
    "irons": Readout("In irons for", unit="round", role="irons", status="in irons", urgency=3, seen="whether"),
    "maneuver": Readout("Comes about in", unit="round", role="turn", prompt="never"),
    "next_heading": Readout(role="next_heading", prompt="never"),
    "rowing_crew": Readout("Rowers' quality", seen=True),
    "resting": Readout("Rowers must rest for", unit="round"),
    "steady": Readout("May turn again in", unit="round"),
    "stroke": Readout("Rowers' stroke", seen=True),
}
tell(
    "turned",
    Weight.MINOR,
    "{ship} swings to {heading}.",
    with_rounds("she must hold it for {rounds}"),
    turns=True,
    seen=True,
    dice=("oar_maneuver",),
)
tell("oars_shipped", Weight.MINOR, "{ship} has her oars in.", seen=True, dice=("ship_oars",))
tell(
    "maneuver_begun",
    Weight.DETAIL,
    with_rounds("{ship} stands by to come to {heading} in {rounds}."),
    lambda event: (
        f"rolled {event['roll']}, {event['modifier']:+} for crew and upkeep"
        + ", across the wind" * bool(event["tacks"])
    ),
    private=True,
    dice=("maneuver",),
)
tell("came_about", Weight.MINOR, _came_about, turns=True, seen=True)
tell(
    "heaving_to",
    Weight.MINOR,
    "{ship} backs her sails to heave to.",
    with_rounds("it takes {rounds}"),
    seen=True,
    dice=("heave_to",),
    last_try=True,
)
tell("hove_to", Weight.MINOR, "{ship} lies hove to.", seen=True)
tell(
    "in_irons",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {_MISHAPS[event['cause']]} for {counted(event['rounds'], 'round')}.",
    "the chance was {chance}%",
    cue="irons",
    seen="{ship} is in irons.",
    dice=lambda event: ("irons", "irons_rounds") if event["chance"] < 100 else ("irons_rounds",),
    last_try=True,
)
tell("out_of_irons", Weight.MINOR, "{ship} is out of irons.", seen=True)
