"""The referee's word."""

from collections.abc import Iterable

from navalsim import grid
from navalsim.battle.edits import editable
from navalsim.logs.types import Edit
from navalsim.play.terminal.commands.registry import command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, edit_in
from navalsim.views import terminal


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


def _rule(table: Table, edit: Edit) -> None:
    table.require_play()
    for event in table.session.rule(edit):
        terminal.say(table.session.story.line(0, event).text)
