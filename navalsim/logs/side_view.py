"""A battle as one side knows it. Whatever shows a side anything gets it from here, and so has nothing to hide.

The view is a `Log`, built up from nothing: a key, a gauge or an event gets into it only if it is named here, or if its
description says that other sides may see it. It needs no engine. docs/secrets.md has its format.
"""

from collections.abc import Iterator
from typing import Any, cast

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.logs.log import UNMASKED, UNSEEN, UNSIGHTED, Log
from navalsim.logs.sides import friends_of, side_of
from navalsim.logs.types import (
    Event,
    Gauges,
    Header,
    Inputs,
    Orders,
    Result,
    Round,
    Sheet,
    ShipHeader,
    Side,
    Values,
    event_of,
)
from navalsim.telling.descriptions import FROM_OUTSIDE
from navalsim.telling.library import story_for

NO_NAME, EVERYONE = "an unseen ship", "every player"
_COMMON = ("navalsim", "format", "version", "name", "rules", "house_rules", "hex_yards", "chart")
_LOOKS = ("name", "side", "type", "shape", "length_ft", "arcs", "particulars")
_OUTWARD = ("at", "heading", "speed", "fate", "hull", "hands", "side")
_GONE = ("arrived", "escaped", "sunk")
# What befalls a disguised ship is told only if it would look the same in any ship.
_ANY_SHIPS_CUES = ("irons", "aground", "sink", "flag", "away", "crash")


def as_known_to(log: Log, side: str, round: int | None = None) -> Log:
    """The battle as a side knows it after a round, by default the last. Raises InputError for an unknown side."""
    view = SideView(log.header, side)
    last = log.last_round if round is None else round
    for record in log.rounds[: last + 1]:
        view.add(record)
    return view.log(log.result if last == log.last_round else None)


def side_named(name: str, sides: list[str]) -> str:
    if (known := names.find(name, sides)) is None:
        raise InputError(names.unknown("side", name, sides))
    return known


class SideView:
    """A side's view, a round at a time. Ships and sides are added as they are sighted, and none is ever taken out."""

    def __init__(self, header: Header, side: str, *others: str) -> None:
        """With `others`, it holds only what every one of these sides knows."""
        self.side = side_named(side, [each["name"] for each in header["sides"]])
        self._watchers = {each: friends_of(header, each) for each in (self.side, *others)}
        self.ships: list[ShipHeader] = []
        self.sides: list[Side] = []
        self.rounds: list[Round] = []  # each has a sheet for the ships that were known by then
        self.origins: list[int] = []  # each ship's place in the whole log: a secret, for the referee's code only
        self._whole, self._story = header, story_for(header["rules"], header.get("modules", ()))
        self._friends = [
            each for each in self._watchers[self.side] if all(each in its for its in self._watchers.values())
        ]
        self._first_gauges: dict[int, Gauges] = {}
        self._places: dict[str, int] = {}  # in `ships`, by name

    @property
    def header(self) -> Header:
        whole: dict[str, Any] = dict(self._whole)
        current = self._whole["scenario"].get("map", {}).get("current")
        scenario = {"rules": whole["rules"], "map": {"current": current} if current else {}}
        knower = self.side if self._friends else EVERYONE
        own = {"known_to": knower, "battle": 0, "description": "", "scenario": scenario}
        known = {"sides": list(map(self._without_the_awaited, self.sides)), "ships": list(self.ships)}
        own |= {"modules": whole["modules"]} if "modules" in whole else {}
        return cast(Header, {key: whole.get(key) for key in _COMMON} | own | known)

    def _without_the_awaited(self, side: Side) -> Side:
        if "convoy" not in (objective := side["objective"]):
            return side
        return side | {
            "objective": objective | {"convoy": [name for name in objective["convoy"] if name in self._places]}
        }

    def log(self, result: Result | None = None) -> Log:
        """All the rounds so far, with a sheet in each for every ship that is known now."""
        blanks = [_unsighted(sheet) for sheet in self._first_sheets()]
        rounds = [record | {"ships": record["ships"] + blanks[len(record["ships"]) :]} for record in self.rounds]
        return Log(self.header, rounds, result)

    def _first_sheets(self) -> list[Sheet]:
        first: list[Sheet] = []
        for record in self.rounds:
            first += record["ships"][len(first) :]
        return first

    def add(self, record: Round) -> Round:
        """Take in the whole log's next round, and give what the side knows of it."""
        before = self.rounds[-1]["ships"] if self.rounds else []
        sheets = dict(enumerate(_out_of_sight(sheet, record["round"] - 1) for sheet in before))
        shown: dict[str, str] = {}  # the name that each ship in sight goes by
        ours, masked, news = set(), set(), []
        for origin, (ship, sheet) in enumerate(zip(self._whole["ships"], record["ships"], strict=True)):
            friend = side_of(ship, sheet) in self._friends
            if sheet["fate"] == "awaited" or not (friend or self._in_sight(side_of(ship, sheet), sheet)):
                continue
            disguised = "seems" in sheet and not friend
            looks = ship["appears_as"] if disguised else ship
            place = self._place_of(looks, origin, friend, looks["side"] if disguised else side_of(ship, sheet))
            watched = place < len(before) and "last_seen" not in before[place]
            sheets[place] = _own(sheet) if friend else self._outward(sheet, disguised, watched)
            if "gauges" in looks:
                first = self._first_gauges.setdefault(place, sheets[place]["gauges"])
                sheets[place]["gauges"] = _hers(sheets[place]["gauges"], looks["gauges"], first)
            shown[ship["name"]] = looks["name"]
            ours |= {ship["name"]} if friend else set()
            masked |= {ship["name"]} if disguised else set()
            alias = self._places.get(ship["appears_as"]["name"]) if "appears_as" in ship and not disguised else None
            if alias is not None and sheets[alias]["fate"] != UNMASKED:
                sheets[alias] = sheets[alias] | {"fate": UNMASKED}
                news.append(event_of("unmasked", ship["name"], alias=self.ships[alias]["name"], type=ship["type"]))
            elif not (watched or friend) and "seen_by" in sheet and sheet["fate"] not in _GONE:
                news.append(event_of("sighted", looks["name"], type=looks["type"], again=place < len(before)))
        lost = [
            event_of("lost_sight", self.ships[place]["name"])
            for place, sheet in enumerate(before)
            if sheet["fate"] == "afloat" and sheets[place]["fate"] == UNSEEN
        ]
        # That a ship has just joined the battle is no more to a lookout than that she is sighted.
        sighted = {event["ship"] for event in news}
        seen = self._events(_without_telltale_refusals(record, self._doubtful(shown, masked)), shown, ours, masked)
        events = [
            *news,
            *(each for each in seen if self._story.telling(each).cue != "join" or each["ship"] not in sighted),
            *lost,
        ]
        known = Round(
            round=record["round"],
            inputs=self._inputs(record["inputs"], shown, ours),
            events=events,
            wind=record["wind"],
            ships=[sheets[place] for place in range(len(self.ships))],
        )
        if "visibility" in record:
            known["visibility"] = record["visibility"]
        self.rounds.append(known)
        return known

    def _doubtful(self, shown: dict[str, str], masked: set[str]) -> set[str]:
        return {ship["name"] for ship in self._whole["ships"]} - (shown.keys() - masked)

    def _in_sight(self, side: str, sheet: Sheet) -> bool:
        return all(side in friends or each in sheet.get("seen_by", [each]) for each, friends in self._watchers.items())

    def _place_of(self, looks: ShipHeader, origin: int, friend: bool, side: str) -> int:
        for name in (looks["side"], side):
            if all(each["name"] != name for each in self.sides):
                self.sides.append(self._side(name))
        if looks["name"] not in self._places:
            self._places[looks["name"]] = len(self.ships)
            outward = {key: value for key, value in looks.items() if key in _LOOKS}
            self.ships.append(cast(ShipHeader, outward | {"captain": looks["captain"] if friend else "unknown"}))
            self.origins.append(origin)
        return self._places[looks["name"]]

    def _side(self, name: str) -> Side:
        side = next((each for each in self._whole["sides"] if each["name"] == name), None)
        if side and name in self._friends:
            return side
        stranger = Side(name=name, objective={"within": 0, "ships": 1})
        return stranger | {"neutral": True} if side and side.get("neutral") else stranger

    def _outward(self, sheet: Sheet, disguised: bool, watched: bool) -> Sheet:
        """What a lookout makes of another side's ship. Her track is known only if she was `watched` along it."""
        looks = {key: value for key, value in sheet.items() if key in _OUTWARD}
        gauges = sheet["gauges"]
        if disguised:
            looks.pop("side", None)
            looks |= {key: value for key, value in sheet["seems"].items() if key in _OUTWARD}
            ailing = {
                name: value
                for name, value in gauges.items()
                if self._story.readout(name).status and value not in (0, "no")
            }
            gauges = sheet["seems"]["gauges"] | ailing
        return cast(Sheet, looks | {"gauges": self._gauges(gauges), "path": sheet.get("path", []) if watched else []})

    def _gauges(self, gauges: Gauges) -> Gauges:
        seen = {name: self._story.readout(name).seen for name in gauges}
        return {
            name: min(1, value) if seen[name] == "whether" else value for name, value in gauges.items() if seen[name]
        }

    def _inputs(self, inputs: Inputs, shown: dict[str, str], ours: set[str]) -> Inputs:
        """Only the side's own orders. A player may have typed a name in another case."""
        ships = {ship["name"]: ship for ship in self._whole["ships"]}

        def known_as(value: Any) -> Any:
            if (ship := ships.get(value) if isinstance(value, str) else None) is None or value in shown:
                return shown[value] if ship else value
            aliases = (ship["name"], ship.get("appears_as", ship)["name"])
            return next((name for name in aliases if name in self._places), False)

        def own(given: dict[str, Orders]) -> dict[str, Orders]:
            named = {name if name in ships else names.find(name, ships) or "": each for name, each in given.items()}
            return {
                name: {word: known_as(value) for word, value in hers.items()}
                for name, hers in named.items()
                if name in ours
            }

        known: Inputs = {"orders": own(inputs["orders"])} if "orders" in inputs else {}
        return known | {"errands": errands} if (errands := own(inputs.get("errands", {}))) else known

    def _events(self, events: list[Event], shown: dict[str, str], ours: set[str], masked: set[str]) -> Iterator[Event]:
        ships = {ship["name"] for ship in self._whole["ships"]}
        for whole in events:
            event: Values = whole
            subject, telling = whole["ship"], self._story.telling(event)
            named = {key: value for key, value in event.items() if isinstance(value, str) and value in ships}
            if subject not in ours and telling.poses_as:
                event = event_of(telling.poses_as, subject)
                telling = self._story.telling(event)
            involved = set(named.values())
            if subject in masked and not (telling.turns or telling.cue_of(event) in _ANY_SHIPS_CUES or involved & ours):
                continue
            if subject not in ours and not (telling.seen and (involved & ours or involved <= shown.keys())):
                continue
            if subject not in ours or involved & masked:
                event = self._from_outside(event)
            renamed = {key: shown.get(name, NO_NAME) for key, name in named.items() if key in event}
            yield cast(Event, {**event, **renamed})

    def _from_outside(self, event: Values) -> Values:
        """With only the values that its telling shows: no rolls, modifiers, odds or timers."""
        kept = {**event, FROM_OUTSIDE: True}
        telling = self._story.telling(event)

        def told(values: Values) -> object:
            line = self._story.line(0, values)
            return line.text, line.weight, line.cue, line.parties, line.harm, values.get(telling.grip)

        whole = told(kept)
        for key in [key for key in event if key not in ("kind", "ship")]:
            if told(fewer := {name: value for name, value in kept.items() if name != key}) == whole:
                kept = fewer
        return kept


def _without_telltale_refusals(record: Round, doubtful: set[str]) -> list[Event]:
    """Why an order against a ship was refused may tell what she is or how she fares, if she is not in plain sight."""
    orders = record["inputs"].get("orders", {})

    def telltale(event: Values) -> bool:
        return event["kind"] == "refused" and str(orders.get(event["ship"], {}).get(event.get("order", ""))) in doubtful

    return [event for event in record["events"] if not telltale(event)]


def _own(sheet: Sheet) -> Sheet:
    """All of it, but not who has seen her."""
    return cast(Sheet, {key: value for key, value in sheet.items() if key != "seen_by"})


def _hers(gauges: Gauges, own: list[str], first: Gauges) -> Gauges:
    """A gauge that is there only because of some other ship would tell of that ship, so it waits until it moves."""
    return {name: value for name, value in gauges.items() if name in own or value != first.get(name)}


def _out_of_sight(sheet: Sheet, round: int) -> Sheet:
    """Her sheet for the next round, unless she is seen in it."""
    if "last_seen" in sheet:
        return sheet
    return sheet | {"fate": UNSEEN if sheet["fate"] == "afloat" else sheet["fate"], "last_seen": round, "path": []}


def _unsighted(first: Sheet) -> Sheet:
    """What stands for a ship in the rounds before she was first seen."""
    return first | {"fate": UNSIGHTED, "speed": 0, "path": []}
