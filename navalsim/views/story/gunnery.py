"""Shooting, and what it does."""

from navalsim.logs.types import Values
from navalsim.views.story.telling import Weight, counted, tell, with_rounds


def _volley(event: Values) -> str:
    engines = {
        "broadside": f"her {event['side']} {'broadside' if event['engines'].keys() - {'ballista'} else 'ballistas'}",
        "swivel": f"her {event['side']} ballistas",
        "ahead": "her bow chasers",
        "astern": "her stern chasers",
    }[event["arc"]]
    if sum(event["engines"].values()) == 1:
        engines = engines.replace("ballistas", "ballista").replace("chasers", "chaser")
    verb = "rakes" if event.get("raking_percent", 100) > 100 else "fires on"
    parts = {"hull": event["hull"], "mast": event["masts"], "rigging": event["rigging"]}
    if event.get("at_beast"):
        verb, parts = "fires on", {"point" if event["hull"] == 1 else "points": event["hull"]}
    hits = ", ".join(f"{points} {part}" for part, points in parts.items() if points) or "no harm"
    return (
        f"{event['ship']} {verb} {event['target']} with {engines} at {counted(event['range'], 'hex', 'hexes')}: {hits}."
    )


def _volley_working(event: Values) -> str:
    engines = ", ".join(f"{count} {kind}" for kind, count in event["engines"].items())
    modifiers = ", ".join(f"{name} {value:+}" for name, value in event["modifiers"].items()) or "no modifiers"
    rake = f", {event['raking_percent']}% for raking" if "raking_percent" in event else ""
    return f"{engines}, worth {event['potential']}; {modifiers}: {event['chance']}% to hit{rake}, for {event['damage']}"


def _volley_weight(event: Values) -> Weight:
    if not event["hull"] + event["masts"] + event["rigging"]:
        return Weight.DETAIL
    return Weight.NORMAL if event["damage"] >= 3 else Weight.MINOR


def _missiles(event: Values) -> str:
    if event.get("at_beast"):
        return f"{event['ship']}'s marines shoot at {event['target']}."
    return f"{event['ship']}'s marines sweep {event['target']}'s deck: {event['felled']} down."


def _sinking(event: Values) -> str:
    if event["chance"] and not event["roll"]:  # no hull is left, whether to shot, ram or fire
        return f"{event['ship']}'s hull gives way, and she starts to sink."
    return f"{event['ship']} fills and starts to sink."


def _captain_fell(event: Values) -> str:
    successor = {"an officer": "the next officer", "nobody": "one of the hands"}.get(event["successor"])
    return f"{event['ship']}'s captain falls, and {successor or event['successor']} takes command."


def _mast(event: Values) -> str:
    return f"{event['ship']} loses {'a mast' if event['masts_left'] else 'her last mast'} over the side."


tell("volley", _volley_weight, _volley, _volley_working)
tell(
    "missiles",
    lambda event: Weight.MINOR if event["felled"] > 1 else Weight.DETAIL,
    _missiles,
    "{archers} marines at range {range}, {chance}% each",
)
tell("casualties", Weight.DETAIL, "{ship} loses {fallen} of her people; {left} are left.")
tell("mast_fell", Weight.NORMAL, _mast, "{rigging_lost} points of rigging go with it")
tell("captain_fell", Weight.NORMAL, _captain_fell)
tell("helmsman_fell", Weight.MINOR, "{ship}'s helmsman falls.")
tell("command_lost", Weight.NORMAL, "{ship} has lost the last of her officers.")
tell("stayed_afloat", Weight.DETAIL, "{ship} is making water, but floats.", "rolled {roll}, over her {chance}% to sink")
tell(
    "sinking",
    Weight.KEY,
    _sinking,
    lambda event: (
        (f"rolled {event['roll']} against {event['chance']}%; " if event["roll"] else "")
        + with_rounds("she has {rounds}")(event)
    ),
)
tell("sank", Weight.NORMAL, "{ship} goes down.")
tell("struck", Weight.KEY, "{ship} strikes her colours.")
