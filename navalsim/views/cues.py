"""What an event looks like on a chart, and whom it concerns."""

from collections.abc import Iterable

from navalsim.logs.log import Log
from navalsim.logs.types import Values
from navalsim.views.story.telling import Line, Weight

# Each look, and the kinds of event that have it. An event that is not here is told, but not drawn.
KINDS = {
    "shot": "volley cannonade catapults weapons_shot pool_attack swivels",
    "hit": "set_hit location_filled spell_struck critical_hit stove_in sea_struck",
    "arrows": "missiles",
    "ram": "rammed monster_rammed",
    "crash": "collided wall_struck",
    "shear": "sheared",
    "grapple": "grappled locked_together",
    "cut": "lines_cut arms_hacked snare_cut",
    "board": "boarded",
    "melee": "melee fought",
    "fire": "blaze_kindled blaze_spread blaze_burned fire_pot burned",
    "spell": "spell_cast",
    "monster": "monster_gripped monster_crushed monster_capsized snared",
    "mast": "mast_fell",
    "irons": "in_irons broached",
    "storm": "storm_struck shipped_water",
    "aground": "ran_aground stranded",
    "sink": "sinking settling sank turned_turtle slain",
    "flag": "struck captured crippled",
    "away": "escaped arrived sounded",
    "join": "joined",
    "wind": "wind_changed wind_swung breeze gust",
    "referee": "ruling boarding_settled",
}
_POOLS = {"archers": "arrows", "magic": "spell"}  # a pool of dice may be any weapon
_CUES = {kind: cue for cue, kinds in KINDS.items() for kind in kinds.split()}
# Fates in which a ship is not on the chart, and in which she is lost to her side.
ABSENT = ("awaited", "arrived", "escaped", "sunk")
LOST = ("crippled", "struck", "captured", "sinking", "sunk")


def cue_of(event: Values) -> str | None:
    cue = _CUES.get(event["kind"])
    return _POOLS.get(str(event.get("pool")), cue) if cue == "shot" else cue


def parties(event: Values) -> tuple[str | None, str | None]:
    """The ship that acts, and the one that she acts on."""
    if isinstance(event.get("by"), str):
        return event["by"], event.get("ship")
    others = (event.get(key) for key in ("target", "other", "holder"))
    return event.get("ship"), next((other for other in others if isinstance(other, str)), None)


def harm_of(event: Values) -> int:
    """How hard a blow it was, in the ruleset's own points."""
    amounts = (event.get(key) for key in ("damage", "structural", "felled", "rowers", "hits", "sets"))
    return next((amount for amount in amounts if type(amount) is int and amount > 0), 0)


def is_aside(event: Values) -> bool:
    """Dice and refused orders are told, but are never the news of a round."""
    return event["kind"] in ("roll", "refused")


def weightiest(log: Log, lines: Iterable[Line]) -> Line | None:
    """The line that best stands for some: by its weight, then the harm done, then the size of the ship."""
    hulls = {
        ship["name"]: sheet["hull"][1] for ship, sheet in zip(log.header["ships"], log.rounds[0]["ships"], strict=True)
    }
    news = (line for line in lines if line.weight > Weight.DETAIL and not is_aside(line.event))
    return max(
        news, key=lambda line: (line.weight, harm_of(line.event), hulls.get(line.event["ship"], 0)), default=None
    )


def centre(at: list[int]) -> complex:
    """The middle of a hex: east + south * 1j, with neighbours one apart."""
    return complex(at[0] * 3**0.5 / 2, at[1] + (at[0] & 1) / 2)
