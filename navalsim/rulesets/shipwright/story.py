"""Mounted weapons, critical hits, netting and castles."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import counted

STORY = Story()
tell = STORY.tell
_CRITICALS = {
    "hull": "Timbers give way in {ship}: {amount} more hull.",
    "casualties": "Splinters sweep {ship}'s deck: {amount} down.",
    "weapon": "One of {ship}'s weapons is smashed.",
    "holed": "{ship} is hit between wind and water.",
    "steering": "{ship}'s steering is jammed for {rounds}.",
    "fire": "A fire breaks out aboard {ship}.",
    "speed": "{ship} is cut up, and loses speed.",
    "shaken": "{ship}'s people are thrown from their weapons for {rounds}.",
}
_NETTING = {"shot": "is shot away", "burnt": "burns away", "cut": "is cut through"}


def _shot(event: Values) -> str:
    weapons = counted(event["shots"], event["weapon"]) if event["shots"] > 1 else f"a {event['weapon']}"
    parts = [counted(event["hits"], "hit")]
    parts += [] if event["stone_shot"] else [counted(event["damage"], "hit point")]
    toll = "but her people are all under cover" if event.get("exposed") == 0 else f"{event['felled']} down"
    parts += [toll] * bool(event["felled"] or event["stone_shot"])
    parts += ["and she is alight"] * (event["weapon"] == "fire projector")
    return (
        f"{event['ship']} looses {'stone shot from ' * bool(event['stone_shot'])}{weapons} at {event['target']} at "
        f"{counted(event['range'], 'hex', 'hexes')}: {', '.join(parts) if event['hits'] else 'wide'}."
    )


def _shot_working(event: Values) -> str:
    needed = event["thac0"] - event["armour"]
    return f"THAC0 {event['thac0']} less AR {event['armour']}: {needed} to hit; criticals: {event['criticals']}"


def _critical(event: Values) -> str:
    if not event["amount"]:
        return f"A telling shot strikes {event['ship']}, and does no more harm."
    return _CRITICALS[event["effect"]].format_map({**event, "rounds": counted(event["amount"], "round")})


def _burned(event: Values) -> str:
    after = f"{counted(event['left'], 'fire')} still burning" if event["left"] else "then it is put out"
    return f"Fire does {event['damage']} to {event['ship']}'s hull; {after}."


STORY.gauges = {
    "fires": Readout("Fires burning", until="sunk", status="on fire", urgency=5, seen=True),
    "slowed": Readout("Hits that slow her", seen=True),
    "emergency": Readout("Emergency move used", unit="round"),
    "steering": Readout("Steering jammed for", unit="round"),
    "shaken": Readout("Weapons unmanned for", unit="round"),
    "weapons": Readout(seen=True),
    "netting": Readout(seen=True),
}
# A castle's gangplank plays as a corvus.
STORY.reworded["grappled"] = lambda event: (
    f"{event['ship']} drops the gangplank from her castle, and its hooks hold {event['target']}."
    * (event["gear"] == "corvus")
)
STORY.reworded["refused"] = lambda event: (
    f"{event['ship']} cannot cut free: the gangplank is hooked to her deck." * (event["reason"] == "held by a corvus")
)
tell(
    "weapons_shot",
    lambda event: Weight.MINOR if event["hits"] else Weight.DETAIL,
    _shot,
    _shot_working,
    cue="shot",
    at="target",
    harm=("damage", "felled", "hits"),
    seen=True,
    dice=("attack", "weapon_damage", "stone_attack", "wound", "crew_save"),
)
tell(
    "critical_hit",
    Weight.NORMAL,
    _critical,
    cue="hit",
    seen="A telling shot strikes {ship}.",
    dice=("critical", "critical_extent", "castle_shelter", "critical_save"),
    last_try=True,
)
tell("burned", Weight.MINOR, _burned, cue="fire", harm=("damage",), seen=True, dice=("douse",))
tell(
    "driven_hard",
    Weight.MINOR,
    lambda event: f"{event['ship']} {'pulls for all she is worth' if event['rowing'] else 'crowds on sail'}.",
    "rounds of emergency move left: {left}",
    seen=True,
)
tell(
    "locked_together",
    Weight.KEY,
    "{ship}'s ram sticks fast in {target}.",
    cue="grapple",
    at="target",
    seen=True,
    dice=("ram_locks",),
)
tell(
    "sheltered",
    Weight.MINOR,
    lambda event: f"Cover saves {event['by_castles'] + event['by_netting']} of those aboard {event['ship']}.",
    "castles {by_castles}, netting {by_netting}",
    seen=True,
    dice=("castle_shelter", "net_save"),
)
tell(
    "arrows_netted",
    Weight.MINOR,
    "{target}'s netting stops the arrows from aloft in {ship}.",
    "archers: {archers}",
    at="target",
    seen=True,
)
tell(
    "hacked_at_netting",
    Weight.MINOR,
    "{ship}'s boarders hack at {target}'s netting.",
    "hit points: {damage}",
    at="target",
    harm=("damage",),
    seen=True,
    dice=("net_attack", "net_damage"),
)
tell("netting_gone", Weight.NORMAL, lambda event: f"{event['ship']}'s netting {_NETTING[event['how']]}.", seen=True)
