"""A current, which sets every free ship the same way before she makes her own move."""

from navalsim.engine.core import Ship, on_the_water
from navalsim.engine.hexes import advance
from navalsim.engine.journal import Referee, note
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, BattleRecord, Each, Flag, Shared
from navalsim.mechanics.motion.movement import ENTERED
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at, is_land


class Current(BattleRecord):
    speed: I16  # hundredths of a hex a round
    course: I8


class Drift(Shared):
    """Working space."""

    carried: Flag


@phase
def set_by_current(
    ref: Referee,
    sea: Sea,
    current: Current,
    ships: Each[Ship],
    ways: Each[Way],
    marks: Each[Mark],
    chart: Each[Sounding],
    drifts: Each[Drift],
) -> None:
    for step in range((ref.battle.round - 1) * current.speed // 100, ref.battle.round * current.speed // 100):
        dq, dr = advance(current.course, step & 1, 1)
        for ship in ships:
            way = ways[ship.index]
            afloat = on_the_water(ship) and hazard_at(sea, chart, ship.q, ship.r, way.draft) == Ground.SEA
            drifts[ship.index].carried = (
                afloat and not (way.held or way.stems) and not is_land(sea, chart, ship.q + dq, ship.r + dr)
            )
        if sea.alongside:
            _bring_up(ships, drifts, dq, dr)
        for ship in ships:
            if drifts[ship.index].carried:
                # Her mark drifts with her: being carried off is not running away.
                mark = marks[ship.index]
                ship.q, ship.r, mark.q, mark.r = ship.q + dq, ship.r + dr, mark.q + dq, mark.r + dr
                mark.leg_q, mark.leg_r = mark.leg_q + dq, mark.leg_r + dr
                note(ref, ENTERED, ship, ship.q, ship.r)


@kernel
def _bring_up(ships: Each[Ship], drifts: Each[Drift], dq: int, dr: int) -> None:
    """A ship that stays where she is holds up the one drifting down on her."""
    settled = False
    while not settled:
        settled = True
        for fixed in ships:
            if on_the_water(fixed) and not drifts[fixed.index].carried:
                for ship in ships:
                    if drifts[ship.index].carried and ship.q + dq == fixed.q and ship.r + dr == fixed.r:
                        drifts[ship.index].carried = settled = False
