"""What lasts from round to round and shows on a chart: fire, irons and the like, and lines between ships."""

from navalsim.logs.log import Data, Log, fate_of
from navalsim.logs.types import Sheet, ShipHeader, Values
from navalsim.views.cues import centre, cue_of, parties

_GAUGES = {
    "fire": "on fire",
    "fires": "on fire",
    "holes": "holed",
    "irons": "in irons",
    "sheared": "oars sheared",
    "submerged": "submerged",
}
_AGROUND = {"ran_aground": True, "stranded": True, "refloated": False}
_FATES = {"captured": "taken", "awaited": "to come"}


def statuses_of(log: Log) -> list[list[list[str]]]:
    """[round][ship]: her fate if she is out of the action, and otherwise all that ails her, the worst first."""
    aground: dict[str | None, bool] = {}
    plights = []
    for record in log.rounds:
        aground |= {event["ship"]: _AGROUND[event["kind"]] for event in record["events"] if event["kind"] in _AGROUND}
        ships = zip(log.header["ships"], record["ships"], strict=True)
        plights.append([_plights(ship, sheet, aground.get(ship["name"], False)) for ship, sheet in ships])
    return plights


def _plights(ship: ShipHeader, sheet: Sheet, aground: bool) -> list[str]:
    if sheet["fate"] != "afloat":
        return [_FATES.get(sheet["fate"]) or fate_of(ship, sheet)]
    ailing = [words for gauge, words in _GAUGES.items() if sheet["gauges"].get(gauge, 0) not in (0, "no")]
    return ["aground"] * aground + ailing


def holds_of(log: Log) -> list[list[Data]]:
    """For each round, who has hold of whom: `ship` and `target` (places in the log's list), `lines` and `gear`."""
    places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    thrown: dict[int, Data] = {}
    ties: dict[tuple[int, int], str] = {}
    holds = []
    for record in log.rounds:
        sheets = record["ships"]
        for event in record["events"]:
            ship, target = (places.get(name or "") for name in parties(event))
            if ship is not None and target is not None:
                if cue_of(event) == "grapple":
                    thrown[ship] = {"target": target, "gear": event.get("gear", "grapples")}
                _tie(ties, event, ship, target)
        ties = {pair: gear for pair, gear in ties.items() if gear == "tow" or sheets[pair[0]]["fate"] == "afloat"}
        lines = {place: count for place, sheet in enumerate(sheets) if (count := sheet["gauges"].get("lines"))}
        thrown = {place: thrown.get(place) or _lashed(sheets, place) for place in lines}
        holds.append([{"ship": place, "lines": count, **thrown[place]} for place, count in lines.items()])
        holds[-1] += [
            {"ship": ship, "target": target, "lines": 1, "gear": gear} for (ship, target), gear in ties.items()
        ]
    return holds


def _tie(ties: dict[tuple[int, int], str], event: Values, ship: int, target: int) -> None:
    """Tows and monsters' arms have no gauge, so only events tell of them."""
    if gear := {"tow_passed": "tow", "monster_gripped": "arms"}.get(event["kind"]):
        ties[ship, target] = gear
    elif event["kind"] in ("tow_dropped", "monster_let_go"):
        ties.pop((ship, target), None)
    elif event["kind"] == "arms_hacked" and not event.get("left"):
        ties.pop((target, ship), None)


def _lashed(sheets: list[Sheet], place: int) -> Data:
    """Lines that no event tells of were made fast before the battle, or by the referee, to a ship alongside."""
    here = centre(sheets[place]["at"])
    others = (other for other in range(len(sheets)) if other != place)
    return {"target": min(others, key=lambda other: abs(centre(sheets[other]["at"]) - here)), "gear": "grapples"}
