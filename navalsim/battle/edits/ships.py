"""The referee's word on a ship: her sheet, her side, her coming, and a boarding fought by hand."""

import functools
from collections.abc import Callable
from typing import Any

from navalsim import grid
from navalsim.battle.edits.editor import RANKS, Editor
from navalsim.battle.recording import sheets_of, word_for
from navalsim.engine.core import (
    BattleState,
    Cause,
    Fate,
    Orders,
    Ship,
    in_reserve,
    is_friend,
    on_the_water,
)
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import event
from navalsim.engine.loop import run_phases
from navalsim.inputs import names
from navalsim.inputs.values import Choice, Direction, Place, Whole
from navalsim.logs.types import Edit, Values
from navalsim.mechanics.combat.grappling import LINES_GAUGE, Grapples, mark_lashed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.outcome.prizes import Colours
from navalsim.mechanics.sight.disguise import Guise
from navalsim.mechanics.sight.lookout import Contact
from navalsim.scenario.aims import peace_of

SETTLED, ADDED, REVEALED = event("boarding_settled"), event("added", side="sides"), event("revealed")
FATES = tuple(word_for(fate) for fate in Fate if fate != Fate.AWAITED)


def edit_ship(editor: Editor, index: int, edit: Edit) -> None:
    ship, counters = editor.ships[index], editor.simulator.plan.counters
    if ship.fate == Fate.AWAITED or in_reserve(ship):
        raise ValueError(f"{editor.setup.ships[index].name} has not come yet")

    def read() -> Values:
        sheet = sheets_of(editor.batch, editor.simulator.plan.gauges)[index]
        values = sheet["gauges"] | sheet | {"heading": grid.COMPASS[ship.heading]}
        values["side"] = editor.setup.sides[ship.side].name
        values |= {key: counter.read(editor.batch, index) for key, counter in counters.items()}
        return {key: v[0] if isinstance(v, list) and key != "at" else v for key, v in values.items()}

    changes: dict[str, Callable[[Any], None]] = {
        "hull": lambda value: setattr(ship, "hull", Whole(0, int(ship.hull_full)).parse(value)),
        "hands": lambda value: editor.lose(ship, int(ship.hands) - Whole(0, 10_000).parse(value)),
        "at": lambda value: editor.move(ship, *Place().parse(value)),
        "heading": lambda value: setattr(ship, "heading", Direction().parse(value) // 30),
        "fate": lambda value: _set_fate(editor, ship, Fate[Choice("fate", FATES).parse(value).upper()]),
        "side": functools.partial(_change_side, editor, ship),
    }
    changes |= {key: functools.partial(counter.write, editor.batch, index) for key, counter in counters.items()}
    gauges = {gauge.name: functools.partial(_set_gauge, editor, ship, gauge) for gauge in editor.simulator.plan.gauges}
    editor.change(index, edit, gauges | changes, read)
    editor.have_marked(ship)


def _set_gauge(editor: Editor, ship: Ship, gauge: Gauge, value: Any) -> None:
    if not gauge.editable:
        raise ValueError("it cannot be changed during a battle")
    if gauge is LINES_GAUGE and value and not editor.batch.each(Grapples)[ship.index].lines:
        raise ValueError("she holds no ship, so there is nothing to make them fast to")
    gauge.write(editor.batch, ship.index, value, gauge.most)
    run_phases(editor.batch, gauge.then)
    if gauge.record is Crew and gauge.field in RANKS:
        editor.lose(ship, 0)
    elif gauge is LINES_GAUGE:
        mark_lashed(editor.batch.each(Way), editor.batch.each(Grapples))


def _set_fate(editor: Editor, ship: Ship, fate: Fate) -> None:
    if fate == Fate.AFLOAT and not (ship.hull and ship.hands):
        raise ValueError("give her some hull and hands first")
    if fate == Fate.AFLOAT or ship.fate == Fate.AFLOAT:
        ship.left, ship.cause = int(editor.batch[BattleState]["round"][0]) if fate else 0, Cause.NONE
    ship.fate = fate
    editor.check_room(ship)
    if fate != Fate.AFLOAT:
        ship.speed = 0
        editor.cast_off(ship)


def _change_side(editor: Editor, ship: Ship, value: Any) -> None:
    side = editor.place("side", "sides", value)
    if ship.fate != Fate.AFLOAT:
        raise ValueError("she is not in action; give her `fate afloat` first")
    if side == ship.side:
        return
    party, colours = editor.setup.sides[side].party, editor.batch.each(Colours)[ship.index]
    if party != ship.party:
        consorts = [other.peace for other in editor.ships if other.party == party]
        ship.peace = consorts[0] if consorts else peace_of(editor.setup)[side]
        ship.left = int(editor.batch[BattleState]["round"][0])
    ship.side, ship.party, ship.neutral, ship.prize = side, party, editor.setup.sides[side].neutral, False
    mark, home = editor.batch.each(Mark)[ship.index], party == colours.party
    mark.bound, mark.leaves = colours.bound and home, colours.leaves and home
    editor.batch.each(Orders)[ship.index].flee = False
    editor.cast_off(ship)


def add_ship(editor: Editor, index: int, edit: Edit) -> None:
    ship = editor.ships[index]
    if not in_reserve(ship):
        raise ValueError(f"{editor.setup.ships[index].name} is in the battle already")
    if edit.keys() != {"at", "heading"}:
        raise ValueError("a ship that is added needs `at` and `heading`, and nothing else")
    ship.fate, ship.left, ship.heading = Fate.AFLOAT, 0, Direction().parse(edit["heading"]) // 30
    editor.move(ship, *Place().parse(edit["at"]))
    editor.battle.quiet = 0
    editor.batch.notes.append((ADDED, index, (int(ship.side),)))


def reveal(editor: Editor, index: int) -> None:
    """Her disguise is gone for good. Everyone has her in sight for the coming round."""
    if not editor.setup.has_secrets or not on_the_water(editor.ships[index]):
        why = "is not on the water" if editor.setup.has_secrets else "is in plain sight already"
        raise ValueError(f"{editor.setup.ships[index].name} {why}")
    guise = editor.batch.each(Guise)[index]
    guise.masked, guise.feigned = False, 0
    editor.batch.each(Contact)[index].shown = editor.batch[BattleState]["round"][0]
    editor.batch.notes.append((REVEALED, index, {}))


def settle_boarding(editor: Editor, index: int, edit: Edit) -> None:
    taken = "takes" in edit
    other = editor.place("ship", "ships", edit.pop("takes" if taken else "repels"))
    winner, loser = editor.ships[index], editor.ships[other]
    if is_friend(winner, loser) or winner.fate != Fate.AFLOAT or loser.fate != Fate.AFLOAT:
        raise ValueError("a boarding is between two enemies who are both in action")
    losses = {}
    for key, ship, spared in (("lost", winner, 1), ("felled", loser, 0)):
        try:
            losses[key] = Whole(0, int(ship.hands) - spared).parse(edit.pop(key, 0))
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
        editor.lose(ship, losses[key])
        editor.have_marked(ship)
    if edit:
        raise ValueError(names.unknown("key", next(iter(edit)), losses))
    editor.cast_off(winner, loser)
    if taken:
        _set_fate(editor, loser, Fate.CAPTURED)
        loser.cause = Cause.BOARDING
    editor.battle.quiet = 0
    editor.batch.notes.append((SETTLED, index, {"target": editor.setup.ships[other].name, "taken": taken, **losses}))
