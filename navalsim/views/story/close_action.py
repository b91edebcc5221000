"""Oars, rams, grapples and boarding."""

from navalsim.logs.types import Values
from navalsim.views.story.telling import Weight, counted, tell, with_rounds

_STROKES = {"rest": "rests on her oars", "normal": "rows easy", "battle": "pulls at battle speed", "sprint": "sprints"}
_BLOWS = {"bow": "on the bow", "side": "amidships", "stern": "in the stern"}
_HOLDS = {
    "grapples": "{ship} gets her grapples into {target}.",
    "corvus": "{ship} drops her corvus, and it bites into {target}'s deck.",
    "harpax": "{ship} shoots her harpax into {target}, and mans the winch.",
}


def _grappled(event: Values) -> str:
    if event["gear"] == "corvus" and event.get("from_castle"):
        return f"{event['ship']} drops the gangplank from her castle, and its hooks hold {event['target']}."
    return _HOLDS[event["gear"]].format_map(event)


def _cut(event: Values) -> str:
    if event["left"]:
        return f"{event['ship']} cuts one of {event['holder']}'s lines."
    return f"{event['ship']} cuts free of {event['holder']}."


def melee(event: Values) -> str:
    who = "boarders" if event["boarding"] else "people"
    if not event["felled"]:
        return f"{event['ship']}'s {who} are held at bay by {event['target']}'s."
    return f"{event['ship']}'s {who} cut down {event['felled']} of {event['target']}'s."


def _rammed(event: Values) -> str:
    return f"{event['ship']} rams {event['target']} {_BLOWS[event['where']]}: {event['damage']} hull."


def _sheared(event: Values) -> str:
    rowers = counted(event["rowers"], "rower")
    return f"{event['by']} shears away {event['ship']}'s {event['side']} oars: {rowers} down."


tell("turned", Weight.MINOR, "{ship} swings to {heading}.", with_rounds("she must hold it for {rounds}"))
tell(
    "stroke",
    Weight.DETAIL,
    lambda event: f"{event['ship']} {'backs water' if event['backing'] else _STROKES[event['stroke']]}.",
)
tell("rowers_spent", Weight.NORMAL, with_rounds("{ship}'s rowers are spent, and must rest for {rounds}."))
tell("rowers_rested", Weight.MINOR, "{ship}'s rowers are rested.")
tell("oars_shipped", Weight.MINOR, "{ship} has her oars in.")
tell(
    "mast_shifted",
    Weight.MINOR,
    lambda event: f"{event['ship']} {'steps her mast and makes sail' if event['raised'] else 'lowers her mast'}.",
)
tell("rammed", Weight.KEY, _rammed, "rolled {percent}% of her hull")
tell("backed_off", Weight.MINOR, "{ship} backs water and draws her ram clear.")
tell("lost_ram", Weight.NORMAL, "{ship}'s ram is wrenched off.")
tell("sheared", Weight.KEY, _sheared)
tell("oars_saved", Weight.MINOR, "{by} runs down {ship}'s side, but finds her oars in.")
tell(
    "grappled",
    lambda event: Weight.NORMAL if event["first"] else Weight.DETAIL,
    _grappled,
    "lines fast: {lines}",
)
tell("grapple_missed", Weight.MINOR, "{ship} tries for {target} with her {gear}, and misses.")
tell("lines_cut", lambda event: Weight.DETAIL if event["left"] else Weight.NORMAL, _cut)
tell("cast_off", Weight.MINOR, "{ship} casts off from {target}.")
tell("boarded", Weight.KEY, "{ship}'s boarders swarm over to {target}.")
tell("melee", Weight.MINOR, melee, "{marines} marines and {sailors} others fight, at {modifier:+} in 20")
tell("captured", Weight.KEY, "{ship} is taken.")
