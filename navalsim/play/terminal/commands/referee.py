"""The referee's word."""

import itertools
from collections.abc import Iterable, Sequence

from navalsim import grid
from navalsim.battle.edits import editable
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.loading import keys_of
from navalsim.logs.types import Document, Edit, Event
from navalsim.play.terminal.commands.registry import command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, edit_in
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.telling.words import listed
from navalsim.views import terminal

_NEEDED = ("name", "side", "at", "heading")


def _editables(table: Table, typed: list[str]) -> Iterable[str]:
    if not typed:
        return [*table.session.names, *table.setup.known["people"], "wind"]
    things = editable(table.session.recorder.simulator) | {"from": grid.COMPASS, "force": (), "hits": ()}
    return things.get(typed[-1].lower(), things)


def _settlements(table: Table, typed: list[str]) -> Iterable[str]:
    names_a_ship = not typed or typed[-1].lower() in ("takes", "repels")
    return table.session.names if names_a_ship else ["takes", "repels", "lost", "felled"]


@command("set NAME WHAT VALUE", "The referee's word on a ship, a person or the wind: `set Heron hull 20`.", _editables)
def do_set(table: Table, words: Words) -> None:
    _rule(table, edit_in(words, table.setup, editable(table.session.recorder.simulator), table.ship))


@command(
    "settle A takes B",
    "A boarding fought by hand; or `A repels B`. Add `lost N` (A's) and `felled N` (B's).",
    _settlements,
)
def do_settle(table: Table, words: Words) -> None:
    edit: Edit = {"ship": words.one_of("ship", table.session.names)}
    outcome = words.one_of("outcome", ("takes", "repels"))
    edit[outcome] = words.one_of("ship", table.session.names)
    while words:
        key = words.one_of("loss", ("lost", "felled"))
        edit[key] = words.value(key)
    _rule(table, edit)


@command(
    "play on [N]", "Set the verdict aside, and have no other for N rounds.", lambda table, typed: ["on"] * (not typed)
)
def do_play(table: Table, words: Words) -> None:
    if not words.maybe(["on"]):
        raise InputError("`play on` sets a verdict aside; `next` and `go` play rounds")
    rounds = words.whole("play on", 1, MOST_ROUNDS, 1)
    words.end()
    table.session.recorder.play_on(rounds)
    terminal.say(f"The verdict is set aside. There can be another after round {table.session.recorder.round + rounds}.")
    table.show()


def _reserves(table: Table) -> list[str]:
    return [name for name, sheet in table.session.sheets().items() if sheet.get("reserve")]


def _additions(table: Table, typed: list[str]) -> Iterable[str]:
    if not typed:
        return [*_reserves(table), *table.setup.book.types]
    return {"side": table.setup.known["sides"], "heading": grid.COMPASS}.get(typed[-1].lower(), _NEEDED)


@command("add TYPE KEYS", "Bring in a ship: `add brig name Shrike side Red at 12 -3 heading SW`.", _additions)
def do_add(table: Table, words: Words) -> None:
    table.require_play()
    if name := words.maybe(_reserves(table)):
        _rule(table, {"add": name} | _keys_in(words, ["at", "heading"], ["at", "heading"]))
        return
    book = table.setup.book
    kind = words.longest(book.type_named) or words.one_of("type", book.types)
    ship: Document = {"type": kind} | _keys_in(
        words, [*_NEEDED, "captain", "doctrine", "crew", *keys_of(book.vessel)], _NEEDED[1:]
    )
    side, at, heading = (ship.pop(key) for key in _NEEDED[1:])
    if "name" not in ship:
        stem = f"{names.find(side, table.setup.known['sides']) or side} {kind}"
        numbered = (f"{stem} {number}" for number in itertools.count(2))
        ship["name"] = next(
            name for name in itertools.chain([stem], numbered) if not names.find(name, table.session.names)
        )
    elif known := names.find(ship["name"], table.session.names):
        raise InputError(
            f"there is a {known} already" + f"; `add {known} at ...` brings her in" * (known in _reserves(table))
        )
    sides = len(table.setup.sides)
    _tell(table, table.session.add_ship(side, ship, at, heading))
    if len(table.setup.sides) > sides:
        terminal.say(f"{side} is a new side, and fights all the others.", "yellow")


def _keys_in(words: Words, keys: Sequence[str], needed: Sequence[str]) -> Document:
    """A name runs on until one of the keys that must be given."""
    given: Document = {}
    while words:
        key = words.one_of("key", keys)
        if key == "at":
            given[key] = [words.value("at"), words.value("at")]
        elif key in ("name", "side") and words:
            parts = [words.left.pop(0)]
            while words and words.left[0].lower() not in (*_NEEDED, "captain", "doctrine", "crew"):
                parts.append(words.left.pop(0))
            given[key] = " ".join(parts)
        else:
            given[key] = words.value(key)
    if missing := [f"`{key}`" for key in needed if key not in given]:
        raise InputError(f"she needs {listed(missing)}, as in `add brig name Shrike side Red at 12 -3 heading SW`")
    return given


def _passengers(table: Table, typed: list[str]) -> Iterable[str]:
    return ["to", *table.session.names] if typed else table.setup.known["people"]


@command("move PERSON to SHIP", "Put a named person aboard another ship.", _passengers)
def do_move(table: Table, words: Words) -> None:
    if not table.setup.known["people"] or Words(words.left).maybe(table.session.names):
        raise InputError("`move` is for named people; `set SHIP at COLUMN ROW` moves a ship")
    person = words.one_of("person", table.setup.known["people"])
    words.maybe(["to"])
    ship = words.one_of("ship", table.session.names)
    words.end()
    _rule(table, {"person": person, "to": ship})
    for home in table.setup.ships:
        if person in home.vessel.named_people() and home.name != ship:
            terminal.say(f"Her spells are on the sheet of {home.name}, and cannot be cast until she is back.", "yellow")


@command("note WORDS", "Write a line into the story.")
def do_note(table: Table, words: Words) -> None:
    _rule(table, {"note": " ".join(words.left)})


def _rule(table: Table, edit: Edit) -> None:
    table.require_play()
    _tell(table, table.session.rule(edit))


def _tell(table: Table, events: list[Event]) -> None:
    for event in events:
        terminal.say(table.session.story.line(0, event).text)
