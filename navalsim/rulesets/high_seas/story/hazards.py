"""Fire, repairs, storms, boats, and the accounts."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Account, Readout, Story, Weight
from navalsim.telling.words import Teller, counted, listed, with_rounds

STORY = Story()
tell = STORY.tell
_MADE_GOOD = {
    "fother": "{ship} fothers {points} of her bottom.",
    "patch": "{ship}'s carpenters patch {points} of her hull.",
    "masts": "{ship} makes good {points} of her masts.",
    "rigging": "{ship} reeves {points} of new rigging.",
}
_STORM_LOSSES = {
    "half the rigging": "The storm blows out half of {ship}'s canvas.",
    "the rigging": "The storm carries away the other half of {ship}'s canvas.",
    "masts sprung": "The storm springs {ship}'s masts.",
    "mast": "A great sea rolls {ship} to her beam ends.",
    "rudder": "The storm tears away {ship}'s rudder.",
    "sea anchor": "{ship}'s sea anchor parts.",
    "swamped": "{ship} is swamped.",
}


def _fought(event: Values) -> str:
    means = counted(event["pumps"], "pump") if event["pumps"] else "buckets"
    result = f"beat the fire down to {event['size']}" if event["size"] else "put the fire out"
    return f"{counted(event['hands'], 'hand')} of {event['ship']}'s, with {means}, {result}."


def _doused(event: Values) -> str:
    result = f"beats the fire down to {event['size']}" if event["size"] else "puts the fire out"
    return f"The water {result} aboard {event['ship']}."


def _burned(event: Values) -> str:
    growing = f", and has grown to {event['size']}" if event["doubled"] else ""
    return f"The fire eats {event['damage']} of {event['ship']}'s hull{growing}."


def _pot(event: Values) -> str:
    if event["points"]:
        return f"{event['ship']} tips a fire pot onto {event['target']}'s deck."
    return f"{event['ship']} swings a fire pot at {event['target']}, and it falls in the sea."


def _sea_anchors(event: Values) -> str:
    if event["streamed"]:
        return f"{event['ship']} rides to {counted(event['streamed'], 'sea anchor')}."
    return f"{event['ship']} hauls in her sea anchors."


def _survivors(event: Values) -> str:
    fates = {
        f"{counted(event['in_boats'], 'gets', 'get')} away in {counted(event['boats'], 'boat')}": event["in_boats"],
        f"{counted(event['on_wreckage'], 'clings', 'cling')} to wreckage": event["on_wreckage"],
        counted(event["drowned"], "drowns", "drown"): event["drowned"],
    }
    return f"Of {event['ship']}'s people, {listed([fate for fate, count in fates.items() if count])}."


def _either(careened: str, beached: str) -> Teller:
    return lambda event: with_rounds(beached if event["beached"] else careened)({"rounds": 0, **event})


STORY.gauges = {
    "fire": Readout("Size of the fire", until="sunk", role="fire", status="on fire", urgency=5, seen=True),
    "fire_pots": Readout("Fire pots left"),
    "below_hundredths": Readout(
        "Hull lost below water", short_label="holed below", per=100, unit="point", until="sunk"
    ),
    "fothered": Readout("Hull fothered", unit="point"),
    "patched": Readout("Hull patched", unit="point"),
    "masts_mended": Readout("Masts mended", unit="point", seen=True),
    "rigging_mended": Readout("Rigging mended", unit="point", seen=True),
    "rudder": Readout("Rudder", seen=True),
    "sea_anchors": Readout("Sea anchors out", seen=True),
    "storms": Readout("Damaged by storm", unit="time"),
    "boats": Readout("Boats aboard", until="sunk", seen=True, prompt="on request"),
    "maintenance": Readout("Maintenance", seen=True),
}
tell("blaze_kindled", Weight.NORMAL, "{ship} is on fire: a blaze of {size}.", cue="fire", seen=True)
tell("blaze_fought", lambda event: Weight.MINOR if event["size"] else Weight.NORMAL, _fought, seen=True)
tell("blaze_doused", Weight.NORMAL, _doused, "{gallons} gallons", seen=True)
tell("blaze_burned", Weight.NORMAL, _burned, cue="fire", harm=("damage",), seen=True)
tell(
    "blaze_spread",
    Weight.NORMAL,
    "The flames leap from {ship} to {to}.",
    cue="fire",
    seen=True,
    pool=lambda event: "fire_spreads",
)
tell(
    "fire_pot",
    lambda event: Weight.NORMAL if event["points"] else Weight.MINOR,
    _pot,
    "{left} left",
    cue="fire",
    at="target",
    seen=True,
    dice=("fire_pot", "pot_fire"),
)
tell(
    "made_good",
    Weight.MINOR,
    lambda event: _MADE_GOOD[event["work"]].format_map({**event, "points": counted(event["points"], "point")}),
    lambda event: counted(event["hands"], "hand"),
)
tell("jury_mast", Weight.NORMAL, "{ship} steps a jury mast.", seen=True)
tell("pumps_left", Weight.NORMAL, "{ship} has too few hands for her pumps, and her fothers no longer hold.")
tell(
    "laying_up",
    Weight.NORMAL,
    _either("{ship} begins to careen, which takes {rounds}.", "{ship} runs in to be beached, which takes {rounds}."),
    seen="{ship} runs in to be laid up.",
)
tell("laid_up", Weight.MINOR, _either("{ship} lies on her side, her keel awash.", "{ship} is high and dry."), seen=True)
tell("righted", Weight.NORMAL, _either("{ship} is on an even keel again.", "{ship} is launched again."), seen=True)
tell(
    "turned_turtle",
    Weight.KEY,
    "{ship} turns turtle.",
    "the chance was {chance}%",
    cue="sink",
    seen=True,
    dice=("turn_turtle",),
)
tell("sea_anchors", Weight.NORMAL, _sea_anchors, "{to_stop} would stop her", seen=True)
tell(
    "storm_weathered",
    Weight.DETAIL,
    "{ship} weathers the gale.",
    "rolled {roll}, over her {chance}%",
    dice=("storm_damage",),
)
tell(
    "storm_struck",
    lambda event: Weight.KEY if event["loss"] in ("rudder", "swamped") else Weight.NORMAL,
    lambda event: _STORM_LOSSES[event["loss"]].format_map(event),
    "rolled {roll} against {chance}%",
    cue="storm",
    seen=True,
    dice=("storm_damage",),
)
tell("broached", Weight.KEY, "{ship} broaches to, beam on to the seas.", cue="irons", seen=True)
tell("boat_launched", Weight.MINOR, "{ship} gets a boat away.", "{left} left aboard", seen=True)
tell("survivors", Weight.NORMAL, _survivors, seen=True)
tell(
    "repairs_due",
    Weight.DETAIL,
    lambda event: f"{event['ship']} needs {counted(event['days'], 'day')} in dock, at {event['cost']:,} gp.",
    lambda event: ", ".join(f"{part} {cost:,}" for part, cost in event["parts"].items()),
    account=Account(
        "repairs", {"cost": int, "days": int, "parts": dict}, {"Repairs, gp": "{cost:,}", "Days in dock": "{days}"}
    ),
    dice=("hull_days", "masts_days", "rigging_days", "oars_days", "rudder_days"),
)
tell(
    "prize_money",
    Weight.DETAIL,
    "{ship} will fetch {price:,} gp, and {side} keeps {share:,}.",
    account=Account(
        "prize", {"side": str, "price": int, "share": int}, {"Prize money, gp": "{share:,}", "To": "{side}"}
    ),
)
tell(
    "stayed_afloat",
    Weight.DETAIL,
    "{ship} is making water, but floats.",
    "rolled {roll}, over her {chance}% to sink",
    dice=("sinking",),
)
