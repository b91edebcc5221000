"""A round's journal and a ship's state, written out as the events and the sheet that a log holds."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from navalsim import grid
from navalsim.engine.batch import Note, State
from navalsim.engine.core import Battle, Fate, Ship
from navalsim.engine.dice import ROLLED
from navalsim.engine.journal import EVENTS, HEADING, HEXES, PURPOSES, Shown
from navalsim.rulebooks.orders import Known
from navalsim.rules.movement import ENTERED
from navalsim.rules.people import Lot, People
from navalsim.rulesets.plan import Gauge
from navalsim.scenario.setup import Setup

Data = dict[str, Any]


def word_for(member: IntEnum) -> str:
    return member.name.lower().replace("_", " ")


def wind_of(state: State) -> Data:
    battle = state.one(Battle)
    return {"from": grid.COMPASS[battle.wind], "force": int(battle.force)}


def sheet_of(state: State, gauges: Iterable[Gauge], index: int) -> Data:
    ship = state[Ship][0, index]
    return {
        "at": list(grid.offset(int(ship["q"]), int(ship["r"]))),
        "heading": 30 * int(ship["heading"]),
        "speed": int(ship["speed"]) / 100,
        "fate": word_for(Fate(ship["fate"])),
        "hull": [int(ship["hull"]), int(ship["hull_full"])],
        "hands": [int(ship["hands"]), int(ship["hands_full"])],
        "gauges": {gauge.name: _reading(gauge, state[gauge.record][0, index]) for gauge in gauges},
    }


def _reading(gauge: Gauge, record: Any) -> Any:
    value = int(record[gauge.field])
    return gauge.words[value] if gauge.words else [value, int(record[gauge.full])] if gauge.full else value


def people_of(state: State, setup: Setup, index: int) -> list[Data]:
    people = state[People][0, index]
    return [
        {"name": person.name, "fate": word_for(Lot(people.fate[place])), "hits": [int(people.hits[place]), person.hits]}
        for place, person in enumerate(setup.ships[index].people)
    ]


def events_of(notes: Iterable[Note], known: Known) -> tuple[list[Data], dict[int, list[list[int]]]]:
    """The events in order, dice among them; and the hexes that each ship entered."""
    events: list[Data] = []
    paths: dict[int, list[list[int]]] = {}
    for kind, ship, values in notes:
        name, fields = EVENTS[kind]
        named = values if isinstance(values, dict) else dict(zip(fields, values, strict=False))
        event = {"kind": name, "ship": known["ships"][ship] if ship >= 0 else None}
        if kind == ENTERED:
            paths.setdefault(ship, []).append(list(grid.offset(named["q"], named["r"])))
        elif kind == ROLLED:
            _add_roll(events, event, named)
        else:
            events.append(event | {key: _shown(value, fields.get(key), known) for key, value in named.items()})
    return events, paths


def _add_roll(events: list[Data], event: Data, roll: Data) -> None:
    """A run of like dice is one event, with the `index` of its first."""
    die = f"{roll['dice'] if roll['dice'] > 1 else ''}d{roll['sides']}"
    event |= {"roll": PURPOSES[roll["purpose"]], "die": die, "given": bool(roll["given"])}
    last = events[-1] if events else {}
    if event.items() <= last.items() and last["index"] + len(last["faces"]) == roll["index"]:
        last["faces"].append(roll["face"])
    else:
        events.append(event | {"index": roll["index"], "faces": [roll["face"]]})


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
