"""Spells, monsters and marine raiders."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted, listed, with_rounds

STORY = Story()
tell = STORY.tell
_SNARES = {
    "missed": "{ship} try to snag {target}, and miss.",
    "hull": "{ship} snag {target} in a great net.",
    "oars": "{ship} foul {target}'s oars with a great net.",
    "rudder": "{ship} hook sea anchors onto {target}, and rip out her rudder.",
    "anchors": "{ship} hook sea anchors onto {target}.",
    "one more": "{ship} hook another sea anchor onto {target}.",
}


def _cast(event: Values) -> str:
    at = "" if event["target"] == event["ship"] else f" at {event['target']}"
    caster = f"{event['caster']}, aboard {event['ship']}," if event["caster"] else f"{event['ship']}'s caster"
    return f"{caster} looses {event['spell'].replace('-', ' ')}{at}."


def _struck(event: Values) -> str:
    helm, beast = event["aim"] == "helm" and not event["saved"], event.get("at_beast")
    harms = {
        "it finds her helm": helm,
        counted(event["damage"], "point") if beast else f"{event['damage']} to her {event['aim']}": event["damage"],
        f"a fire of {event['fire']}": event["fire"],
        f"{event['felled']} down": event["felled"] and not beast,
    }
    done = listed([harm for harm, points in harms.items() if points])
    if event["saved"]:
        return f"{event['target']} withstands it" + (f", with {done}." if done else ".")
    return f"It strikes {event['target']}: {done or 'no harm'}."


def _gripped(event: Values) -> str:
    if event["first"]:
        return f"{event['ship']} lays hold of {event['target']}."
    return f"{event['ship']} has {event['target']} by {counted(event['arms'], 'arm')}."


def _hacked(event: Values) -> str:
    if event["left"]:
        return f"{event['by']}'s people hack away {event['arms']} of {event['ship']}'s arms."
    return f"{event['by']}'s people hack her free of {event['ship']}."


STORY.gauges = {
    "submerged": Readout("Under water", of_creatures=True, status="submerged", urgency=1, seen=True),
    "spell_uses": Readout("Spells left"),
}
tell(
    "spell_cast", Weight.NORMAL, _cast, "level {level}, range {range}; {left} left", cue="spell", at="target", seen=True
)
tell(
    "spell_struck",
    Weight.NORMAL,
    _struck,
    lambda event: f"saving throw {event['roll']}" * bool(event["roll"]),
    cue="hit",
    at="target",
    harm=("damage", "felled"),
    seen=True,
    dice=("saving_throw", "spell_damage"),
)
tell(
    "gust_failed",
    Weight.NORMAL,
    "{target} keeps her sails full.",
    "the chance was {chance}%",
    at="target",
    seen=True,
    dice=("hostile_gust",),
)
tell(
    "fair_wind",
    Weight.MINOR,
    with_rounds("{ship} has a wizard's wind for {rounds}."),
    "{percent}% more speed",
    seen="{ship} has a wizard's wind.",
)
tell("caster_fell", Weight.KEY, "{ship}'s caster of level {level} falls.", dice=("caster_falls",), last_try=True)
tell(
    "wall_struck",
    Weight.KEY,
    lambda event: (
        f"{event['ship']} runs into the wall of force and bursts it"
        + (f", taking {event['damage']} to her hull." if event["damage"] else ".")
    ),
    cue="crash",
    harm=("damage",),
    seen=True,
    dice=("wall_damage",),
)
tell("surfaced", Weight.MINOR, "{ship} breaks the surface.", seen=True)
tell("sounded", Weight.KEY, "The sea closes over {ship}, and nothing comes up again.", cue="away", seen=True)
tell("monster_wounded", Weight.DETAIL, "{ship} is hurt for {points}, and has {left} left.")
tell(
    "slain",
    Weight.KEY,
    lambda event: f"{'The last of ' * bool(event['raiders'])}{event['ship']} is slain.",
    cue="sink",
    seen=True,
)
tell(
    "monster_rammed",
    Weight.KEY,
    "{ship} rams {target} below the waterline: {damage} hull.",
    cue="ram",
    at="target",
    harm=("damage",),
    seen=True,
    dice=("monster_blow",),
)
tell(
    "monster_capsized",
    Weight.KEY,
    "{target} is rolled clean over.",
    "the chance was {chance}%",
    cue="monster",
    at="target",
    seen=True,
    dice=("monster_capsize",),
)
tell(
    "monster_gripped",
    lambda event: Weight.KEY if event["first"] else Weight.MINOR,
    _gripped,
    "it needs {needed}",
    cue="monster",
    at="target",
    ties="arms",
    grip="arms",
    seen=True,
    dice=("monster_grip",),
)
tell(
    "arms_hacked",
    lambda event: Weight.MINOR if event["left"] else Weight.NORMAL,
    _hacked,
    cue="cut",
    by="by",
    grip="left",
    seen=True,
    dice=("hack_free",),
)
tell(
    "monster_crushed",
    Weight.NORMAL,
    "{ship} squeezes, and {target}'s timbers crack: {damage} hull.",
    cue="monster",
    at="target",
    harm=("damage",),
    seen=True,
    dice=("monster_blow",),
)
tell("monster_let_go", Weight.MINOR, "{ship} lets go of {target}.", at="target", unties=True, seen=True)
tell(
    "snared",
    lambda event: Weight.MINOR if event["how"] in ("missed", "one more") else Weight.KEY,
    lambda event: _SNARES[event["how"]].format_map(event),
    cue="monster",
    at="target",
    seen=True,
    dice=("snare",),
)
tell(
    "snare_cut",
    lambda event: Weight.MINOR if event["left"] else Weight.NORMAL,
    lambda event: f"{event['ship']} cuts away {'some' if event['left'] else 'the last'} of what drags at her.",
    cue="cut",
    seen=True,
    dice=("clear_snare",),
)
tell(
    "swivels",
    Weight.MINOR,
    "{by} turns her ballistas on {ship}: {felled} down.",
    "{ballistas} ballistas",
    cue="shot",
    by="by",
    harm=("felled",),
    seen=True,
    dice=("swivel",),
)
