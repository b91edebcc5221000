"""How striking, escaping, arriving, prizes and a scenario's events are told."""

from navalsim.logs.types import Values
from navalsim.telling.descriptions import Story, Weight
from navalsim.telling.words import counted

STORY = Story()
tell = STORY.tell


def _manned(event: Values) -> str:
    return "{ship} puts a prize crew of {hands} aboard {target}, who now sails for {side}.".format_map(event)


def _retaken(event: Values) -> str:
    sent = f" She sends {counted(event['hands'], 'hand')} aboard." * bool(event["hands"])
    return f"{event['ship']} retakes {event['target']}{', and frees her people' * bool(event['freed'])}.{sent}"


def _light(event: Values) -> str:
    hexes = event["hexes"]
    return f"Ships can now be seen at {hexes} hex{'es' * (hexes > 1)}." if hexes else "The horizon is clear."


tell("manned", Weight.KEY, _manned, cue="flag", at="target", seen=True)
tell("retaken", Weight.KEY, _retaken, cue="flag", at="target", seen=True)
tell(
    "provoked", Weight.KEY, "{by} has attacked {ship}: {side} will now fight {against}.", cue="flag", by="by", seen=True
)
tell("scene", Weight.KEY, "{text}", cue="referee", seen=True)
tell("visibility", Weight.KEY, _light, cue="wind", seen=True)
tell("captured", Weight.KEY, "{ship} is taken.", cue="flag", seen=True)
tell("struck", Weight.KEY, "{ship} strikes her colours.", cue="flag", seen=True)
tell("escaped", Weight.KEY, "{ship} has got clean away.", cue="away", seen=True)
tell("joined", Weight.KEY, "{ship} heaves in sight.", cue="join", seen=True)
tell("arrived", Weight.KEY, "{ship} has come safe through.", cue="away", seen=True)
tell("broke", Weight.NORMAL, "{ship} sees that the day is lost.")
