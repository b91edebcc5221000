"""How dice, the referee's word and a change of rules are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Story, Weight

STORY = Story()
tell = STORY.tell


def _ruling(event: Values) -> str:
    whose = event.get("person") or event["ship"] or "the wind"
    what = "direction" if event["what"] == "from" else event["what"].replace("_", " ")
    what = "place" if what == "at" else what
    return f"The referee rules: {whose}'s {what} goes from {event['was']} to {event['now']}."


def _settled(event: Values) -> str:
    outcome = "{ship} takes {target} by boarding" if event["taken"] else "{ship} beats off {target}, and they part"
    return f"The referee rules: {outcome}. {{ship}} has lost {{lost}}, and {{target}} {{felled}}.".format_map(event)


def _roll(event: Values) -> str:
    faces, who = " ".join(map(str, event["faces"])), event["ship"] or "The referee"
    by_hand = " (by hand)" if event["given"] else ""
    return f"{who} rolls {event['die']} for {event['roll'].replace('_', ' ')}: {faces}{by_hand}"


def _played_on(event: Values) -> str:
    at_least = f" for at least {event['rounds']} rounds" * (event["rounds"] > 1)
    return f"The referee sets the verdict aside, and play goes on{at_least}."


tell("played_on", Weight.KEY, _played_on, cue="referee", seen=True)
tell("added", Weight.KEY, "The referee brings {ship} into the battle, for {side}.", cue="join", seen=True)
tell("person_moved", Weight.KEY, "The referee rules: {person} goes from {from} to {ship}.", cue="referee")
tell("note", Weight.KEY, "{text}", cue="referee", seen=True)
tell("ruling", Weight.KEY, _ruling, cue="referee")
tell("boarding_settled", Weight.KEY, _settled, cue="referee", at="target", harm=("felled",), seen=True)
tell(
    "rules_changed",
    Weight.KEY,
    "The rounds so far were played under the rules of navalsim {was}. From here on they are those of {now}.",
)
tell("roll", lambda event: Weight.KEY if event["given"] else Weight.DETAIL, _roll, aside=True)
