"""How sightings and disguises are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Story, Weight

STORY = Story()
tell = STORY.tell
_GIVEN_AWAY = {
    "looked at": "At close quarters {alias} is seen for what she is: {ship}.",
    "fired": "{alias} has run out her guns: she is {ship}.",
    "rehoisted": "{alias} hoists her true colours: she is {ship}, and has not struck.",
}


def _sighted(event: Values) -> str:
    return f"{event['ship']} is in sight again." if event["again"] else f"Sail ho! {event['ship']} ({event['type']})."


# Only a side's view has these three.
tell("sighted", Weight.KEY, _sighted, cue="join")
tell("lost_sight", Weight.KEY, "{ship} is lost to sight.")
tell("unmasked", Weight.KEY, "{alias} is not what she seemed: she is {ship} ({type}).", cue="flag")

tell("disguise_dropped", Weight.KEY, lambda event: _GIVEN_AWAY[event["how"]].format_map(event), cue="flag")
tell("feigned", Weight.KEY, "{ship} strikes her colours, as a ruse.", cue="flag", poses_as="struck")
tell("revealed", Weight.KEY, "The referee shows {ship} to everyone.", cue="referee")
