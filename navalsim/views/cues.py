"""What an event looks like on a chart, and whom it concerns."""

from navalsim.logs.log import Data

# Each look, and the kinds of event that have it. An event that is not here is told, but not drawn.
_KINDS = {
    "shot": "volley cannonade",
    "arrows": "missiles",
    "ram": "rammed",
    "crash": "collided",
    "shear": "sheared",
    "grapple": "grappled",
    "cut": "lines_cut",
    "board": "boarded",
    "melee": "melee",
    "mast": "mast_fell",
    "irons": "in_irons",
    "sink": "sinking sank",
    "flag": "struck captured",
    "away": "escaped arrived",
    "join": "joined",
    "aground": "ran_aground stranded",
    "wind": "wind_changed wind_swung gust",
    "referee": "ruling boarding_settled",
}
_CUES = {kind: cue for cue, kinds in _KINDS.items() for kind in kinds.split()}
# Fates in which a ship is not on the chart, and in which she is lost to her side.
ABSENT = ("awaited", "arrived", "escaped", "sunk")
LOST = ("crippled", "struck", "captured", "sinking", "sunk")


def cue_of(event: Data) -> str | None:
    return _CUES.get(event["kind"])


def parties(event: Data) -> tuple[str | None, str | None]:
    """The ship that acts, and the one that she acts on."""
    if isinstance(event.get("by"), str):
        return event["by"], event.get("ship")
    others = (event.get(key) for key in ("target", "other", "holder"))
    return event.get("ship"), next((other for other in others if isinstance(other, str)), None)


def harm_of(event: Data) -> int:
    """How hard a blow it was, in the ruleset's own points."""
    amounts = (event.get(key) for key in ("damage", "hull", "felled", "rowers"))
    return next((amount for amount in amounts if type(amount) is int), 0)


def centre(at: list[int]) -> complex:
    """The middle of a hex: east + south * 1j, with neighbours one apart."""
    return complex(at[0] * 3**0.5 / 2, at[1] + (at[0] & 1) / 2)
