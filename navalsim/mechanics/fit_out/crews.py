"""Putting a ship's people aboard."""

from collections.abc import Mapping

from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.grades import ROLLED, Quality
from navalsim.mechanics.motion.mooring import Mooring
from navalsim.mechanics.motion.way import Held, Way
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.setup import Setup


def muster(template: State, index: int, **ranks: int) -> None:
    """Put a ship's people aboard, by the ranks of `Crew`."""
    for rank, count in ranks.items():
        setattr(template.each(Crew)[index], rank, count)
    ship = template.each(Ship)[index]
    ship.hands = ship.hands_full = sum(ranks.values())


def muster_survivors(template: State, index: int, ranks: Mapping[str, int], casualties: int) -> None:
    """Those lost before the battle are shared among the ranks in proportion."""
    left, people = {}, sum(ranks.values())
    for rank, count in ranks.items():
        share = casualties * count // max(1, people)
        left[rank], casualties, people = count - share, casualties - share, people - count
    muster(template, index, **left)


def grade_and_moor(template: State, setup: Setup) -> None:
    """For a ruleset whose text is silent on a crew's grade and on getting under way, and so plays the shared rules."""
    for index, given in enumerate(setup.ships):
        entry = given.entry
        template.each(Quality)[index].grade = ROLLED if entry.crew == "random" else GRADES.index(entry.crew)
        if entry.start != "under-way":
            template.each(Way)[index].held |= Held.ANCHORED
        if entry.start == "hove-to":
            template.each(Mooring)[index].rounds = setup.table("getting_under_way", "fill_rounds") + 1
