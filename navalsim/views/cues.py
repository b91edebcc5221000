"""What an event looks like on a chart, and whom it concerns."""

from navalsim.logs.log import Data, Log

# An event that is not here is still told, and its ship is ringed if it is a key event.
_KINDS = {
    "shot": "volley",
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
    "away": "escaped",
    "wind": "wind_changed gust",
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


def holds_of(log: Log) -> list[list[Data]]:
    """For each round, who has lines on whom: `ship` and `target` (places in the log's list), `lines` and `gear`."""
    places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    thrown: dict[int, Data] = {}
    holds = []
    for record in log.rounds:
        for event in record["events"]:
            ship, target = parties(event)
            if cue_of(event) == "grapple" and ship in places and target in places:
                thrown[places[ship]] = {"target": places[target], "gear": event.get("gear", "grapples")}
        holding = {
            place: lines for place, sheet in enumerate(record["ships"]) if (lines := sheet["gauges"].get("lines"))
        }
        for place in holding.keys() - thrown.keys():
            thrown[place] = {"target": _lashed_to(record, place, places), "gear": "grapples"}
        holds.append([{"ship": place, "lines": lines, **thrown[place]} for place, lines in holding.items()])
    return holds


def _lashed_to(record: Data, place: int, places: dict[str, int]) -> int:
    """Lines that no event tells of were made fast before the battle, or by the referee, to a ship alongside."""
    here = centre(record["ships"][place]["at"])
    others = (other for other in places.values() if other != place)
    return min(others, key=lambda other: round(abs(centre(record["ships"][other]["at"]) - here), 3))


def centre(at: list[int]) -> complex:
    """The middle of a hex: east + south * 1j, with neighbours one apart."""
    return complex(at[0] * 3**0.5 / 2, at[1] + (at[0] & 1) / 2)
