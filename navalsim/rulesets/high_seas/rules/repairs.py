"""Repairs at sea: fothers, patches, jury masts and spare rigging.

Each kind of work has one gang. It takes on as many points as it has hands for, and finishes them together. A gang
that is called away takes up where it left off; one that is thinned drops the points that it can no longer manage.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship, in_action, swims
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.damage.sinking import Leaks

from .rigging import Rig


class Job(IntEnum):
    """In the order in which they get their hands."""

    FOTHER = 0
    PATCH = 1
    MASTS = 2
    RIGGING = 3


JOBS = len(Job)
MENDED = event("made_good", work=Job, points=int, hands=int)
JURY_MAST = event("jury_mast", masts=int)
PUMPS_LEFT = event("pumps_left", fothers=int)


class Repairs(Table):
    hands: Annotated[Ints, np.int32, JOBS]
    rounds: Annotated[Ints, np.int32, JOBS]
    pump_hands: I32
    jury_percent: I32
    spare_rigging_percent: I32


class Duties(OrderRecord):
    fight_fire: I16
    fother: I16
    patch: I16
    mend_masts: I16
    mend_rigging: I16
    sea_anchors: I8
    careen: Flag
    beach: Flag


class Work(ShipRecord):
    amount: Annotated[Ints, np.int16, JOBS]  # that each gang has in hand
    rounds: Annotated[Ints, np.int16, JOBS]  # that it has spent on them
    fothered: I16
    patched: I16
    masts_mended: I16
    rigging_mended: I16
    jury: I16  # mast points put toward the next jury mast
    carpenters: I8
    bottom_dry: Flag  # she is careened or beached
    pumps_idle: Flag


@inlined
def free_hands(ship: Ship, crew: Crew) -> int:
    """With boarders about, nobody is spared from the fight."""
    return 0 if crew.melees else max(0, spare_hands(ship, crew) - crew.busy)


@inlined
def holes_below(leaks: Leaks) -> int:
    return leaks.below // 100


@inlined
def spare_spars(work: Work, rig: Rig, table: Repairs) -> int:
    return max(0, rig.masts_full * rig.each_mast * table.jury_percent // 100 - work.masts_mended)


@inlined
def spare_cordage(work: Work, rig: Rig, table: Repairs) -> int:
    return max(0, rig.rigging_full * table.spare_rigging_percent // 100 - work.rigging_mended)


@inlined
def outstanding(job: int, ship: Ship, work: Work, leaks: Leaks, rig: Rig, table: Repairs) -> int:
    """The points of one kind that could be made good now."""
    if job == Job.FOTHER:
        return max(0, holes_below(leaks) - work.fothered)
    if job == Job.PATCH:
        return max(0, ship.hull_full - ship.hull - work.patched - (0 if work.bottom_dry else holes_below(leaks)))
    if job == Job.MASTS:
        if not rig.mast_damage and rig.masts == rig.masts_full:
            return 0
        spars = spare_spars(work, rig, table)
        gone = (rig.masts_full - rig.masts) * rig.each_mast - work.jury
        # It is no use starting on a jury mast without the spars to finish it.
        stepped = (spars - rig.mast_damage + work.jury) // rig.each_mast * rig.each_mast - work.jury
        return max(0, min(spars, rig.mast_damage + max(0, min(gone, stepped))))
    carried = rig.rigging_full if rig.masts == rig.masts_full else rig.rigging_full * rig.masts // rig.masts_full
    return max(0, min(spare_cordage(work, rig, table), carried - rig.rigging))


@phase
def control_damage(
    ref: Referee, ship: Ship, orders: Duties, work: Work, leaks: Leaks, rig: Rig, crew: Crew, table: Repairs
) -> None:
    """After the fire has had its hands, and before the artillery gets its own."""
    if work.fothered and swims(ship):
        work.fothered = min(int(work.fothered), holes_below(leaks))
        pumping = spare_hands(ship, crew) - crew.busy >= table.pump_hands
        if pumping:
            crew.busy += table.pump_hands
        elif not work.pumps_idle:
            note(ref, PUMPS_LEFT, ship, work.fothered)
        work.pumps_idle = not pumping
    if orders.fother | orders.patch | orders.mend_masts | orders.mend_rigging and in_action(ship):
        carpenters = min(orders.patch, work.carpenters, crew.idlers)
        for job in range(JOBS):
            ordered = (int(orders.fother), carpenters, int(orders.mend_masts), int(orders.mend_rigging))[job]
            if ordered:
                _work_on(ref, job, min(ordered, free_hands(ship, crew)), ship, work, leaks, rig, crew, table)
    leaks.stopped = work.patched + (0 if work.pumps_idle else work.fothered)


@inlined
def _work_on(
    ref: Referee, job: int, hands: int, ship: Ship, work: Work, leaks: Leaks, rig: Rig, crew: Crew, table: Repairs
) -> None:
    if hands < table.hands[job]:
        return
    amount, last = int(work.amount[job]), work.rounds[job] + 1 >= table.rounds[job]
    if last or not work.rounds[job]:
        due = outstanding(job, ship, work, leaks, rig, table)
        amount = min(amount, due) if work.rounds[job] else due
    if amount * table.hands[job] > hands:
        amount = hands // table.hands[job]
    work.amount[job], work.rounds[job] = amount, work.rounds[job] + 1 if amount and not last else 0
    crew.busy += amount * table.hands[job]
    if last and amount:
        note(ref, MENDED, ship, job, amount, amount * table.hands[job])
        _make_good(ref, job, amount, ship, work, leaks, rig)


@kernel
def _make_good(ref: Referee, job: int, amount: int, ship: Ship, work: Work, leaks: Leaks, rig: Rig) -> None:
    if job == Job.FOTHER:
        work.fothered += amount
    elif job == Job.PATCH:
        # While her bottom is dry the carpenters go to it first, and a patch takes the place of a fother.
        leaks.below -= 100 * min(amount, holes_below(leaks)) if work.bottom_dry else 0
        work.patched, work.fothered = work.patched + amount, min(work.fothered, holes_below(leaks))
    elif job == Job.RIGGING:
        rig.rigging, work.rigging_mended = rig.rigging + amount, work.rigging_mended + amount
    else:
        fished = min(amount, rig.mast_damage)
        rig.mast_damage, work.masts_mended = rig.mast_damage - fished, work.masts_mended + amount
        stepped, work.jury = divmod(work.jury + amount - fished, rig.each_mast)
        if stepped:
            rig.masts += stepped
            note(ref, JURY_MAST, ship, rig.masts)
