"""Named people, the referee's word, and a change of rules in the middle of a battle."""

from navalsim.logs.types import Values
from navalsim.views.story.telling import Weight, tell

_LOTS = {
    "wounded": "{name} is wounded aboard {ship}.",
    "prisoner": "{name} is taken prisoner with {ship}.",
    "shipwrecked": "{name} gets clear of the wreck of {ship}.",
    "fallen": "{name} falls aboard {ship}.",
    "drowned": "{name} goes down with {ship}.",
}


def _ruling(event: Values) -> str:
    whose = event.get("person") or event["ship"] or "the wind"
    what = "direction" if event["what"] == "from" else event["what"].replace("_", " ")
    what = "place" if what == "at" else what
    return f"The referee rules: {whose}'s {what} goes from {event['was']} to {event['now']}."


def _settled(event: Values) -> str:
    outcome = "{ship} takes {target} by boarding" if event["taken"] else "{ship} beats off {target}, and they part"
    return f"The referee rules: {outcome}. {{ship}} has lost {{lost}}, and {{target}} {{felled}}.".format_map(event)


tell("person", Weight.KEY, lambda event: _LOTS[event["fate"]].format_map(event), "hits left: {hits_left}")
tell("ruling", Weight.KEY, _ruling)
tell("boarding_settled", Weight.KEY, _settled)
tell(
    "rules_changed",
    Weight.KEY,
    "The rounds so far were played under the rules of navalsim {was}. From here on they are those of {now}.",
)
