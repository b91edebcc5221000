"""How shoals and kedging are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Story, Weight
from navalsim.telling.words import with_rounds

STORY = Story()
tell = STORY.tell
_GROUNDS = {"mud": "slides onto the mud", "sand": "runs onto the sand", "reef": "strikes a reef", "land": "runs ashore"}


def _aground(event: Values) -> str:
    return f"{event['ship']} {_GROUNDS[event['ground']]}" + (f": {event['damage']} hull." if event["damage"] else ".")


tell(
    "ran_aground",
    Weight.KEY,
    _aground,
    cue="aground",
    harm=("damage",),
    begins="aground",
    seen=True,
    dice=("grounding",),
)
tell("stranded", Weight.NORMAL, "{ship} takes the ground.", cue="aground", begins="aground", seen=True)
tell("refloated", Weight.NORMAL, "{ship} is afloat again.", ends="aground", seen=True)
tell(
    "kedging",
    Weight.MINOR,
    "{ship} lays out a kedge to the {towards}.",
    with_rounds("it takes {rounds}"),
    seen=True,
    dice=("kedge_side", "kedge"),
)
tell("cannot_kedge", Weight.DETAIL, "{ship} cannot kedge: there is no deeper water near.")
