"""The referee's word: changes to a battle between two rounds. Each is noted as an event, so the story shows it.

{"ship": "Heron", "hull": 20, "marines": 12}                     anything on her sheet
{"reveal": "Jackal"}                                             she is seen by all, for what she is
{"person": "Mira", "fate": "fallen"}
{"from": "NE", "force": 6}                                       the wind
{"ship": "Valiant", "takes": "Heron", "lost": 3, "felled": 20}   a boarding; or "repels"
{"ship": "Heron", "side": "Red"}
{"person": "Mira", "to": "Valiant"}
{"add": "Shrike", "at": [4, 2], "heading": "SE"}                 a ship that is in reserve
{"note": "The captain orders the rum locked up."}
{"play_on": 10}                                                  the first edit after a verdict; see `Recorder.play_on`
"""

import functools
from typing import Any

from navalsim import grid
from navalsim.battle.edits.editor import Editor
from navalsim.battle.edits.people import edit_person
from navalsim.battle.edits.ships import FATES, add_ship, edit_ship, reveal, settle_boarding
from navalsim.battle.recording import wind_of
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.core import (
    NO_SIDE,
    BattleState,
    Cause,
    Reason,
)
from navalsim.engine.journal import event
from navalsim.engine.loop import end_round, run_phases
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import Direction, Whole, shown
from navalsim.logs.types import Edit
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.sight.round import LOOK_AGAIN
from navalsim.mechanics.weather.wind import Sky
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.scenario.setup import Setup

NOTED, PLAYED_ON = event("note"), event("played_on")
MOST_NOTE_LENGTH = 2_000
_BY_OBJECTIVES = ("objective", "objective failed", "both met", "both beaten")


def editable(simulator: Simulator) -> dict[str, tuple[str, ...]]:
    """What a referee may change on a ship's sheet, and the words that each takes, if it takes words."""
    core = {"hull": (), "hands": (), "at": (), "heading": grid.COMPASS, "fate": FATES}
    core["side"] = tuple(simulator.setup.known["sides"])
    gauges = {gauge.name: gauge.words for gauge in simulator.plan.gauges if gauge.editable}
    return core | gauges | dict.fromkeys(simulator.plan.counters, ())


def apply_edits(simulator: Simulator, batch: Batch, edits: Any) -> None:
    """Raises InputError, and may by then have made some of them."""
    if not isinstance(edits, list) or not all(isinstance(edit, dict) for edit in edits):
        raise InputError(f"expected a list of the referee's edits, not {shown(edits)}")
    for edit in edits:
        try:
            _apply(Editor(simulator, batch), dict(edit))
        except ValueError as error:
            raise InputError(str(error)) from None
    if edits:
        run_phases(batch, [index_neighbours, *(LOOK_AGAIN if simulator.setup.has_secrets else ())])


def play_on(batch: Batch, setup: Setup, reason: str, rounds: Any) -> None:
    """Open the round after a verdict that was given for this reason. Raises InputError, and then changes nothing."""
    try:
        rounds = Whole(1, MOST_ROUNDS).parse(rounds)
    except ValueError as error:
        raise InputError(f"play on: {error}") from None
    battle, last = batch.one(BattleState), int(batch[BattleState]["round"][0])
    battle.first_verdict = last + rounds
    more = setup.max_rounds if last >= battle.max_rounds else 0
    battle.max_rounds = max(battle.max_rounds + more, battle.first_verdict)
    if reason in _BY_OBJECTIVES:
        battle.aims_set_aside, battle.has_objectives = True, False
    battle.winner, battle.reason, battle.cause, battle.quiet = NO_SIDE, Reason.NONE, Cause.NONE, 0
    battle.decided = battle.over = battle.becalmed = battle.parted = False
    run_phases(batch, [end_round])


def _apply(editor: Editor, edit: Edit) -> None:
    if "play_on" in edit:
        raise ValueError("play_on must be the first edit after a verdict, and stand alone")
    if "note" in edit:
        _note(editor, edit.pop("note"), edit)
    elif "add" in edit:
        add_ship(editor, editor.place("ship", "ships", edit.pop("add")), edit)
    elif "person" in edit:
        edit_person(editor, editor.place("person", "people", edit.pop("person")), edit)
    elif edit.keys() == {"reveal"}:
        reveal(editor, editor.place("ship", "ships", edit["reveal"]))
    elif "ship" not in edit:
        changes = {"from": functools.partial(_wind_from, editor), "force": functools.partial(_wind_force, editor)}
        editor.change(-1, edit, changes, lambda: wind_of(editor.batch))
    elif edit.keys() & {"takes", "repels"}:
        settle_boarding(editor, editor.place("ship", "ships", edit.pop("ship")), edit)
    else:
        edit_ship(editor, editor.place("ship", "ships", edit.pop("ship")), edit)


def _note(editor: Editor, text: Any, rest: Edit) -> None:
    if rest:
        raise ValueError(names.unknown("key", next(iter(rest)), ["note"]))
    if not (isinstance(text, str) and 0 < len(text.strip()) <= MOST_NOTE_LENGTH):
        raise ValueError(f"a note needs some words, and may have {MOST_NOTE_LENGTH:,} characters")
    editor.batch.notes.append((NOTED, -1, {"text": text.strip()}))


def _wind_from(editor: Editor, value: Any) -> None:
    editor.battle.wind = editor.battle.first_wind = Direction().parse(value) // 30


def _wind_force(editor: Editor, value: Any) -> None:
    editor.battle.force = Whole(*editor.setup.book.forces).parse(value)
    if Sky in editor.batch:
        sky = editor.batch.one(Sky)
        sky.usual_force = sky.steady_force = editor.battle.force
