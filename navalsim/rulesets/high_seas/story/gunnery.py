"""Shooting, and what it does."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted

STORY = Story()
tell = STORY.tell


def _volley(event: Values) -> str:
    artillery = {
        "broadside": f"her {event['side']} {'broadside' if event['engines'].keys() - {'ballista'} else 'ballistas'}",
        "swivel": f"her {event['side']} ballistas",
        "ahead": "her bow chasers",
        "astern": "her stern chasers",
    }[event["arc"]]
    if sum(event["engines"].values()) == 1:
        artillery = artillery.replace("ballistas", "ballista").replace("chasers", "chaser")
    verb = "rakes" if event.get("raking_percent", 100) > 100 else "fires on"
    parts = {"hull": event["hull"], "mast": event["masts"], "rigging": event["rigging"]}
    parts["of her people"] = event.get("people", 0)
    if event.get("at_beast"):
        verb, parts = "fires on", {"point" if event["hull"] == 1 else "points": event["hull"]}
    hits = ", ".join(f"{points} {part}" for part, points in parts.items() if points) or "no harm"
    hexes = counted(event["range"], "hex", "hexes")
    return f"{event['ship']} {verb} {event['target']} with {artillery} at {hexes}: {hits}."


def _volley_working(event: Values) -> str:
    artillery = ", ".join(f"{count} {kind}" for kind, count in event["engines"].items())
    modifiers = ", ".join(f"{name} {value:+}" for name, value in event["modifiers"].items()) or "no modifiers"
    rake = f", {event['raking_percent']}% for raking" if "raking_percent" in event else ""
    return (
        f"{artillery}, worth {event['potential']}; {modifiers}: {event['chance']}% to hit{rake}, for {event['damage']}"
    )


def _volley_weight(event: Values) -> Weight:
    if not event["hull"] + event["masts"] + event["rigging"] + event.get("people", 0):
        return Weight.DETAIL
    return Weight.NORMAL if event["damage"] >= 3 else Weight.MINOR


def _mast(event: Values) -> str:
    return f"{event['ship']} loses {'a mast' if event['masts_left'] else 'her last mast'} over the side."


STORY.gauges = {
    "reloading": Readout("Gangs reloading", prompt="name only"),
}
tell(
    "volley",
    _volley_weight,
    _volley,
    _volley_working,
    cue="shot",
    at="target",
    harm=("damage",),
    seen=True,
    dice=("to_hit", "engine_damage", "location"),
)
tell(
    "mast_fell",
    Weight.NORMAL,
    _mast,
    "{rigging_lost} points of rigging go with it",
    cue="mast",
    seen=True,
    dice=("mast",),
)
tell("helmsman_fell", Weight.MINOR, "{ship}'s helmsman falls.")
