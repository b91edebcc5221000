"""How rams, grapples, missiles and boarding are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted

STORY = Story()
tell = STORY.tell
_BLOWS = {"bow": "on the bow", "side": "amidships", "stern": "in the stern"}
_HOLDS = {
    "grapples": "{ship} gets her grapples into {target}.",
    "corvus": "{ship} drops her corvus, and it bites into {target}'s deck.",
    "harpax": "{ship} shoots her harpax into {target}, and mans the winch.",
}


def _throw(event: Values) -> tuple[str]:
    return ("grapple" if event["gear"] == "grapples" else event["gear"],)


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


def _missiles(event: Values) -> str:
    if event.get("at_beast"):
        return f"{event['ship']}'s marines shoot at {event['target']}."
    return f"{event['ship']}'s marines sweep {event['target']}'s deck: {event['felled']} down."


STORY.gauges = {
    "lines": Readout("Lines fast", until="sunk", role="lines", seen=True),
    "melees": Readout("Boarding fights", of_creatures=True, seen=True, prompt="never"),
    "ram": Readout("Ram fitted", role="ram", seen=True),
    "sheared": Readout("Oars sheared", until="sunk", role="sheared", status="oars sheared", urgency=2, seen=True),
}
tell(
    "rammed",
    Weight.KEY,
    _rammed,
    "rolled {percent}% of her hull",
    cue="ram",
    at="target",
    harm=("damage",),
    seen=True,
    dice=("ram",),
)
tell("backed_off", Weight.MINOR, "{ship} backs water and draws her ram clear.", seen=True)
tell("lost_ram", Weight.NORMAL, "{ship}'s ram is wrenched off.", seen=True, dice=("lost_ram",))
tell("sheared", Weight.KEY, _sheared, cue="shear", by="by", harm=("rowers",), seen=True, dice=("ship_oars_in_time",))
tell(
    "oars_saved",
    Weight.MINOR,
    "{by} runs down {ship}'s side, but finds her oars in.",
    by="by",
    seen=True,
    dice=("ship_oars_in_time",),
)
tell(
    "grappled",
    lambda event: Weight.NORMAL if event["first"] else Weight.DETAIL,
    lambda event: _HOLDS[event["gear"]].format_map(event),
    "lines fast: {lines}",
    cue="grapple",
    at="target",
    seen=True,
    dice=_throw,
)
tell(
    "grapple_missed",
    Weight.MINOR,
    "{ship} tries for {target} with her {gear}, and misses.",
    at="target",
    seen=True,
    dice=_throw,
)
tell(
    "lines_cut",
    lambda event: Weight.DETAIL if event["left"] else Weight.NORMAL,
    _cut,
    cue="cut",
    at="holder",
    seen=True,
    dice=("cut",),
    last_try=True,
)
tell("cast_off", Weight.MINOR, "{ship} casts off from {target}.", at="target", seen=True)
tell("boarded", Weight.KEY, "{ship}'s boarders swarm over to {target}.", cue="board", at="target", seen=True)
tell(
    "melee",
    Weight.MINOR,
    melee,
    "{marines} marines and {sailors} others fight, at {modifier:+} in 20",
    cue="melee",
    at="target",
    harm=("felled",),
    seen=True,
    dice=("melee",),
)
tell(
    "missiles",
    lambda event: Weight.MINOR if event["felled"] > 1 else Weight.DETAIL,
    _missiles,
    "{archers} marines at range {range}, {chance}% each",
    cue="arrows",
    at="target",
    harm=("felled",),
    seen=True,
)
tell("blocked", Weight.MINOR, "{ship} is brought up short by {other}.", at="other", seen=True)
tell(
    "collided",
    Weight.KEY,
    lambda event: (
        f"{event['ship']} runs foul of {event['other']}, taking {event['damage']} to her hull"
        + (f" and doing {event['dealt']}." if event["dealt"] else ".")
    ),
    cue="crash",
    at="other",
    harm=("damage",),
    seen=True,
    dice=("collision", "collision_dealt"),
)
