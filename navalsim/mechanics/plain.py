"""Fitting out under the short texts, which leave a crew's grade and a ship's start to the shared rules."""

from navalsim.engine.batch import State
from navalsim.mechanics.damage.grades import ROLLED, Quality, grade_crews
from navalsim.mechanics.motion.mooring import Mooring
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.plan import Gauge
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.setup import Setup

GRADE_GAUGE = Gauge("crew", Quality, "grade", words=GRADES, then=(grade_crews,))


def grade_and_moor(template: State, setup: Setup) -> None:
    for index, given in enumerate(setup.ships):
        entry = given.entry
        template.each(Quality)[index].grade = ROLLED if entry.crew == "random" else GRADES.index(entry.crew)
        if entry.start != "under-way":
            template.each(Way)[index].held |= Held.ANCHORED
        if entry.start == "hove-to":
            template.each(Mooring)[index].rounds = setup.table("getting_under_way", "fill_rounds") + 1
