"""A round's journal and a ship's state, written out as the events and the sheet that a log holds."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, cast

from navalsim import grid
from navalsim.engine.batch import Note, State
from navalsim.engine.core import IN_RESERVE, BattleState, Fate, Ship
from navalsim.engine.dice import ROLLED
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import DECLARED_AT, EVENTS, HEADING, HEXES, PURPOSES, Shown
from navalsim.engine.records import Ints
from navalsim.inputs.code import mistake_at
from navalsim.logs.types import Event, Person, Rolled, Sheet, Values, Wind, event_of
from navalsim.mechanics.damage.people import Lot, People
from navalsim.mechanics.motion.movement import ENTERED
from navalsim.rulebook.orders import Known
from navalsim.scenario.setup import Setup


def word_for(member: IntEnum) -> str:
    return member.name.lower().replace("_", " ")


def wind_of(state: State) -> Wind:
    battle = state.one(BattleState)
    return {"from": grid.COMPASS[battle.wind], "force": int(battle.force)}


def sheets_of(state: State, gauges: Sequence[Gauge]) -> list[Sheet]:
    """Every ship's. It goes by columns, because numpy is slow to read one field at a time."""
    ships = state[Ship][0][["q", "r", "heading", "speed", "fate", "hull", "hull_full", "hands", "hands_full"]].tolist()
    names = [gauge.name for gauge in gauges]
    columns = [_readings(gauge, state[gauge.record][0]) for gauge in gauges]
    return [
        {
            "at": list(grid.offset(q, r)),
            "heading": 30 * heading,
            "speed": speed / 100,
            "fate": word_for(Fate(fate)),
            "hull": [hull, hull_full],
            "hands": [hands, hands_full],
            "gauges": dict(zip(names, readings, strict=True)),
        }
        for (q, r, heading, speed, fate, hull, hull_full, hands, hands_full), *readings in zip(
            ships, *columns, strict=True
        )
    ]


def _readings(gauge: Gauge, records: Ints) -> list[Any]:
    values = list(map(int, records[gauge.field].tolist()))
    if gauge.words:
        return [gauge.words[value] for value in values]
    return list(map(list, zip(values, records[gauge.full].tolist(), strict=True))) if gauge.full else values


def people_of(state: State, setup: Setup, index: int) -> list[Person]:
    people = state[People][0, index]
    return [
        {
            "name": setup.known["people"][people.who[place]],
            "fate": word_for(Lot(people.fate[place])),
            "hits": [int(people.hits[place]), int(people.hits_full[place])],
        }
        for place in range(people.count)
        if people.who[place] >= 0
    ]


def add_colours(sheets: list[Sheet], state: State, setup: Setup) -> None:
    """Mark the sheets of ships that have changed sides, or are in reserve."""
    for sheet, given, (side, left) in zip(sheets, setup.ships, state[Ship][0][["side", "left"]].tolist(), strict=True):
        if side != given.side:
            sheet["side"] = setup.sides[side].name
        if left == IN_RESERVE:
            sheet["fate"], sheet["reserve"] = word_for(Fate.AWAITED), True


def events_of(notes: Iterable[Note], known: Known) -> tuple[list[Event], dict[int, list[list[int]]]]:
    """The events in order, dice among them; and the hexes that each ship entered."""
    events: list[Event] = []
    paths: dict[int, list[list[int]]] = {}
    for kind, ship, values in notes:
        name, fields = EVENTS[kind]
        named = values if isinstance(values, dict) else dict(zip(fields, values, strict=False))
        whose = known["ships"][ship] if ship >= 0 else None
        if kind == ENTERED:
            paths.setdefault(ship, []).append(list(grid.offset(named["q"], named["r"])))
        elif kind == ROLLED:
            _add_roll(events, whose, named)
        else:
            try:
                shown = {key: _shown(value, fields.get(key), known) for key, value in named.items()}
            except LookupError:
                if kind not in DECLARED_AT:
                    raise
                raise mistake_at(*DECLARED_AT[kind], f"it was noted with a value out of range: {named}") from None
            events.append(event_of(name, whose, **shown))
    return events, paths


def _add_roll(events: list[Event], ship: str | None, roll: Values) -> None:
    """A run of like dice is one event, with the `index` of its first."""
    die = f"{roll['dice'] if roll['dice'] > 1 else ''}d{roll['sides']}"
    event = event_of("roll", ship, roll=PURPOSES[roll["purpose"]], die=die, given=bool(roll["given"]))
    last: Values = events[-1] if events else {}
    if event.items() <= last.items() and last["index"] + len(last["faces"]) == roll["index"]:
        last["faces"].append(roll["face"])
    else:
        events.append(cast(Rolled, {**event, "index": roll["index"], "faces": [roll["face"]]}))


def _shown(value: Any, how: Shown | None, known: Known) -> Any:
    if how is None or how is int:
        return value
    if how is bool:
        return bool(value)
    if isinstance(how, str):
        return (
            grid.COMPASS[value]
            if how == HEADING
            else value / 100
            if how == HEXES
            else known[how][value]
            if value >= 0
            else None
        )
    return word_for(how(value)) if isinstance(how, type) else how[value]  # type: ignore[arg-type]
