"""Dice pools, sets and hit locations."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Cue, Readout, Story, Weight
from navalsim.telling.words import counted, listed

STORY = Story()
tell = STORY.tell
_POOLS = {
    "port": "port engines",
    "starboard": "starboard engines",
    "archers": "archers",
    "magic": "spells",
    "helm": "dodge",
}
_FILLED = {
    ("masts", "superficial"): "{ship}'s rigging is in tatters.",
    ("masts", "structural"): "{ship} is dismasted.",
    ("hull", "superficial"): "{ship}'s seams are opening.",
    ("hull", "structural"): "{ship}'s hull is stove in.",
    ("bridge", "superficial"): "{ship}'s bridge is a shambles.",
    ("bridge", "structural"): "{ship}'s bridge is wrecked.",
    ("deck", "superficial"): "{ship}'s {location} is choked with wreckage.",
    ("deck", "structural"): "{ship}'s {location} is wrecked.",
}
_HELM = {"manoeuvre": "answers her helm smartly", "dodge": "weaves", "flee": "crowds on sail"}
_CUES: dict[str, Cue] = {"archers": "arrows", "magic": "spell"}


def _pool(event: Values) -> str:
    return f"{event.get('pool')}_pool"


def _set(event: Values) -> str:
    return f"{event['width']}x{event['height']}" if event["width"] else "no set"


def _against_difficulty(event: Values) -> str:
    knocked = f", after {event['knocked']} knocked out" if event.get("knocked") else ""
    return f"{event['dice']}d against Difficulty {event['difficulty']}: {_set(event)}{knocked}"


def _helm(event: Values) -> str:
    if not event["width"]:
        return f"{event['ship']} fails to {event['action']}."
    return f"{event['ship']} {_HELM[event['action']]}."


def _attack(event: Values) -> str:
    hexes, miss = counted(event["range"], "hex", "hexes"), "" if event["sets"] else ", and miss"
    return f"{event['ship']}'s {_POOLS[event['pool']]} open on {event['target']} at {hexes}{miss}."


def _attack_working(event: Values) -> str:
    special = "" if event["special"] == "none" else f", one of them her {event['special']} die"
    return f"{event['dice']}d{special}: {counted(event['sets'], 'set')} used"


def _hit(event: Values) -> str:
    harm = listed([f"{event[kind]} {kind}" for kind in ("superficial", "structural") if event[kind]]) or "no harm"
    who = f"{event['ship']}'s {_POOLS[event['pool']]} hit" if event["width"] else "Flames spread to"
    return f"{who} {event['target']}'s {event['location']}: {harm}."


def _hit_weight(event: Values) -> Weight:
    return Weight.NORMAL if event["structural"] else Weight.MINOR if event["superficial"] else Weight.DETAIL


def _hit_working(event: Values) -> str:
    dice = _set(event) if event["width"] else f"area die {event['height']}"
    return f"{dice} against armour {event['armour']}"


def _dodged(event: Values) -> str:
    how = "dodges" if event["left"] < 2 else "takes the edge off"
    return f"{event['ship']} {how} {event['by']}'s {_POOLS[event['pool']]}."


def _knocked(event: Values) -> str:
    return f"The hit {'throws out' if event['left'] < 2 else 'hampers'} {event['ship']}'s {_POOLS[event['pool']]}."


def _seamanship(event: Values) -> str:
    good, bad = {
        "storm": ("rides out the seas", "broaches to"),
        "shoals": ("finds a channel through the shoals", "loses the channel"),
    }[event["peril"]]
    return f"{event['ship']} {good if event['width'] else bad}."


def _artillerist(event: Values) -> str:
    return f"{event['ship']}'s artillerist {'takes charge of' if event['helps'] else 'can do nothing for'} her engines."


STORY.gauges = {
    "masts": Readout(role="masts", seen=True),
    "masts_superficial": Readout("Superficial damage to masts", until="sunk", seen=True),
    "port_deck_superficial": Readout("Superficial damage to port deck", until="sunk", seen=True),
    "starboard_deck_superficial": Readout("Superficial damage to starboard deck", until="sunk", seen=True),
    "hull_superficial": Readout("Superficial damage to hull", until="sunk", seen=True),
    "bridge_superficial": Readout("Superficial damage to bridge", until="sunk", seen=True),
    "difficulty": Readout("Difficulty at the helm", seen=True),
    "archers": Readout("Archers", until="sunk", seen=True),
    "port_deck": Readout(seen=True),
    "starboard_deck": Readout(seen=True),
    "bridge": Readout(seen=True),
}
tell("helm_set", Weight.DETAIL, _helm, _against_difficulty, pool=lambda event: "helm_pool")
tell(
    "pool_attack",
    lambda event: Weight.DETAIL if event["sets"] else Weight.MINOR,
    _attack,
    _attack_working,
    cue=lambda event: _CUES.get(str(event.get("pool")), "shot"),
    at="target",
    harm=("sets",),
    seen=True,
    pool=_pool,
)
tell(
    "set_hit",
    _hit_weight,
    _hit,
    _hit_working,
    cue="hit",
    at="target",
    harm=("structural",),
    seen=True,
    follows="pool_attack",
    dice=("area",),
    pool=lambda event: _pool(event) if event["width"] else "",
)
tell(
    "arrows",
    Weight.MINOR,
    "{ship}'s archers bring down {felled} of {target}'s people.",
    _set,
    at="target",
    harm=("felled",),
    seen=True,
    pool=lambda event: "archers_pool",
)
tell(
    "dodged",
    Weight.MINOR,
    _dodged,
    "the attack was {width}x{height}; width left: {left}",
    by="by",
    seen=True,
    pool=lambda event: "helm_pool",
)
tell("die_knocked", Weight.MINOR, _knocked, "it was {width}x{height}; width left: {left}", seen=True, pool=_pool)
tell(
    "location_filled",
    lambda event: Weight.KEY if event["damage"] == "structural" else Weight.NORMAL,
    lambda event: _FILLED[event["location"].split()[-1], event["damage"]].format_map(event),
    "filled with {damage} damage",
    cue="hit",
    seen=True,
)
tell(
    "officer_hit",
    Weight.MINOR,
    "{ship}'s captain is hit in the {where}.",
    "waste die {waste}: {shock} shock and {killing} killing",
)
tell(
    "cargo_spoiled",
    Weight.NORMAL,
    lambda event: f"Water gets into {event['ship']}'s hold, and spoils {counted(event['tons'], 'ton')} of cargo.",
    dice=("cargo",),
)
tell(
    "crippled",
    Weight.KEY,
    lambda event: (
        f"{event['ship']} {'has no weapons left' if event['disarmed'] else 'is crippled'}, and is out of the fight."
    ),
    cue="flag",
    seen=True,
)
tell(
    "seamanship",
    lambda event: Weight.MINOR if event["width"] else Weight.NORMAL,
    _seamanship,
    _against_difficulty,
    seen=True,
    pool=lambda event: "seamanship_pool",
)
tell(
    "sea_struck",
    Weight.NORMAL,
    "A sea breaks over {ship}'s {location}: {damage} superficial and {damage} structural.",
    cue="hit",
    harm=("damage",),
    seen=True,
    dice=("heavy_seas",),
)
tell("artillerist", Weight.MINOR, _artillerist, pool=lambda event: "artillerist_pool")
