"""What lasts from round to round and shows on a chart: fire, irons and the like, and lines between ships."""

from navalsim.logs.log import Data, Log
from navalsim.views.cues import centre, cue_of, parties

_GAUGES = {"fire": "on fire", "irons": "in irons", "sheared": "oars sheared"}
_AGROUND = {"ran_aground": True, "stranded": True, "refloated": False}
_FATES = {"captured": "taken", "awaited": "to come"}


def plights_of(log: Log) -> list[list[list[str]]]:
    """[round][ship]: her fate if she is out of the action, and otherwise all that ails her, the worst first."""
    aground: dict[str, bool] = {}
    plights = []
    for record in log.rounds:
        aground |= {event["ship"]: _AGROUND[event["kind"]] for event in record["events"] if event["kind"] in _AGROUND}
        ships = zip(log.header["ships"], record["ships"], strict=True)
        plights.append([_plights(sheet, aground.get(ship["name"], False)) for ship, sheet in ships])
    return plights


def _plights(sheet: Data, aground: bool) -> list[str]:
    if sheet["fate"] != "afloat":
        return [_FATES.get(sheet["fate"], sheet["fate"])]
    readings = {words: sheet["gauges"].get(gauge, 0) for gauge, words in _GAUGES.items()}
    return ["aground"] * aground + [words for words, reading in readings.items() if reading not in (0, "no")]


def holds_of(log: Log) -> list[list[Data]]:
    """For each round, who has lines on whom: `ship` and `target` (places in the log's list), `lines` and `gear`."""
    places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    thrown: dict[int, Data] = {}
    tows: dict[int, Data] = {}
    holds = []
    for record in log.rounds:
        for event in record["events"]:
            ship, target = parties(event)
            if ship not in places or target not in places:
                continue
            if cue_of(event) == "grapple":
                thrown[places[ship]] = {"target": places[target], "gear": event.get("gear", "grapples")}
            elif event["kind"] == "tow_passed":
                tows[places[target]] = {"ship": places[ship], "target": places[target], "lines": 1, "gear": "tow"}
            elif event["kind"] == "tow_dropped":
                tows.pop(places[target], None)
        holding = {
            place: sheet["gauges"]["lines"]
            for place, sheet in enumerate(record["ships"])
            if sheet["gauges"].get("lines")
        }
        thrown = {place: thrown.get(place) or _lashed(record["ships"], place) for place in holding}
        holds.append(
            [*({"ship": place, "lines": lines, **thrown[place]} for place, lines in holding.items()), *tows.values()]
        )
    return holds


def _lashed(sheets: list[Data], place: int) -> Data:
    """Lines that no event tells of were made fast before the battle, or by the referee, to a ship alongside."""
    here = centre(sheets[place]["at"])
    others = (other for other in range(len(sheets)) if other != place)
    return {"target": min(others, key=lambda other: abs(centre(sheets[other]["at"]) - here)), "gear": "grapples"}
