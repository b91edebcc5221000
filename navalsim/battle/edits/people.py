"""The referee's word on a named person."""

from typing import Any

import numpy as np

from navalsim.battle.edits.editor import RANKS, Editor
from navalsim.battle.recording import word_for
from navalsim.engine.core import (
    swims,
)
from navalsim.engine.journal import event
from navalsim.inputs.values import Choice, Whole
from navalsim.logs.types import Edit, Values
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import Lot, People, count_prowess
from navalsim.scenario.model import MOST_PEOPLE

MOVED = event("person_moved")
LOTS = tuple(map(word_for, Lot))


def edit_person(editor: Editor, number: int, edit: Edit) -> None:
    aboard = editor.batch.each(People)
    if "to" in edit:
        _move_person(editor, number, editor.place("ship", "ships", edit.pop("to")))
    index, place = _berth_of(editor, number)
    people = aboard[index]
    full = int(people.hits_full[place])

    def set_hits(value: Any) -> None:
        hits = people.hits[place] = Whole(0, full).parse(value)
        people.fate[place] = Lot.UNHURT if hits == full else Lot.WOUNDED if hits else Lot.FALLEN

    def set_fate(value: Any) -> None:
        fate = people.fate[place] = Lot[Choice("fate", LOTS).parse(value).upper()]
        people.hits[place] = 0 if fate >= Lot.FALLEN else full if fate == Lot.UNHURT else people.hits[place] or 1

    def read() -> Values:
        return {"fate": word_for(Lot(people.fate[place])), "hits": int(people.hits[place])}

    name = editor.setup.known["people"][number]
    editor.change(index, edit, {"hits": set_hits, "fate": set_fate}, read, person=name)
    count_prowess(editor.batch.each(Crew)[index], people)


def _berth_of(editor: Editor, number: int) -> tuple[int, int]:
    """A person's ship, and her place among its named people."""
    aboard = editor.batch[People][0]
    found = (aboard["who"] == number) & (np.arange(MOST_PEOPLE) < aboard["count"][:, None])
    index, place = np.argwhere(found)[0].tolist()
    return index, place


def _move_person(editor: Editor, number: int, to: int) -> None:
    """She is one of the hands, and is counted in her new ship. Her old place is kept for her."""
    (index, place), aboard = _berth_of(editor, number), editor.batch.each(People)
    old, new, name = aboard[index], aboard[to], editor.setup.known["people"][number]
    source, ship = (editor.setup.ships[each].name for each in (index, to))
    berth = next((each for each in range(new.count) if new.who[each] == ~number), int(new.count))
    if index == to:
        raise ValueError(f"{name} is aboard {ship} already")
    if old.fate[place] >= Lot.FALLEN:
        raise ValueError(f"{name} has {word_for(Lot(old.fate[place]))}; give her another fate first")
    if not swims(editor.ships[to]) or editor.ships[to].creature:
        raise ValueError(f"{ship} is not a ship that is afloat here")
    if berth == MOST_PEOPLE:
        raise ValueError(f"a ship may have at most {MOST_PEOPLE} named people")
    if old.fate[place] <= Lot.WOUNDED or (old.fate[place] == Lot.PRISONER and not editor.ships[index].prize):
        _muster(editor, index, -min(1, int(editor.ships[index].hands)))
    _muster(editor, to, 1)
    new.who[berth], new.count = number, max(new.count, berth + 1)
    for field in ("hits", "hits_full", "fights_as"):
        getattr(new, field)[berth] = getattr(old, field)[place]
    new.fate[berth] = Lot.UNHURT if new.hits[berth] == new.hits_full[berth] else Lot.WOUNDED
    old.who[place], old.fate[place] = ~number, Lot.FALLEN  # so that no rule counts her
    for each in (index, to):
        count_prowess(editor.batch.each(Crew)[each], aboard[each])
    editor.batch.notes.append((MOVED, to, {"person": name, "from": source}))


def _muster(editor: Editor, index: int, more: int) -> None:
    """One who changes ships is no casualty. She counts as a sailor, while there is one."""
    ship, crew = editor.ships[index], editor.batch.each(Crew)[index]
    crew.sailors += more if crew.sailors + more >= 0 else 0
    editor.lose(ship, int(ship.hands + more != sum(int(getattr(crew, rank)) for rank in RANKS)))
    editor.have_marked(ship)
