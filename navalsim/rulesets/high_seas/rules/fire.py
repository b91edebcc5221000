"""Fire aboard: fighting it, what it does, how it spreads, and fire pots."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Cause, Fate, Orders, Ship, in_action, on_the_water, range_to, swims
from navalsim.engine.dice import chance, throw
from navalsim.engine.journal import DAMAGES_HER, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.rulebook.orders import NOBODY

from .quarry import foe_within
from .repairs import Duties, free_hands

GREATEST_FIRE = 10_000
SPREAD, POT, POT_FIRE = map(purpose, ("fire_spreads", "fire_pot", "pot_fire"))
CAUGHT_FIRE = event("blaze_kindled", points=int, size=int)
FIRE_FOUGHT = event("blaze_fought", hands=int, pumps=int, points=int, size=int)
DOUSED = event("blaze_doused", gallons=int, size=int)
BURNED = event("blaze_burned", DAMAGES_HER, damage=int, size=int, doubled=bool)
FIRE_SPREAD = event("blaze_spread", to=SHIP)
POT_SWUNG = event("fire_pot", target=SHIP, points=int, left=int)


class Fire(Table):
    gallons: I32
    pump_hands: Annotated[Ints, np.int32, 3]
    pump_points: Annotated[Ints, np.int32, 3]
    bucket_hands: I32
    burn_rounds: I32
    spread_percent: I32
    pot_percent: I32
    pot_fire: Dice


class Blaze(ShipRecord):
    kindled: I32  # points of fire set this round
    gallons: I32  # water conjured on her this round
    size: I16
    age: I16  # rounds since it was set, or last did damage
    pumps: I8
    pots: I8
    fought: Flag  # in those rounds
    fireproof: Flag


@phase
def fight_fires(ref: Referee, ship: Ship, blaze: Blaze, crew: Crew, orders: Duties, table: Fire) -> None:
    """A crew that has given up needs no order to save its own skin."""
    if not (blaze.size and swims(ship)):
        return
    hands = free_hands(ship, crew)
    hands, pumps, amount = _water(blaze, min(hands, orders.fight_fire) if in_action(ship) else hands, table)
    if amount:
        crew.busy += hands
        _quench(blaze, amount)
        note(ref, FIRE_FOUGHT, ship, hands, pumps, amount, blaze.size)


@inlined
def _quench(blaze: Blaze, amount: int) -> None:
    blaze.size = max(0, blaze.size - amount)
    blaze.age, blaze.fought = blaze.age if blaze.size else 0, blaze.size > 0


@kernel
def _water(blaze: Blaze, hands: int, table: Fire) -> tuple[int, int, int]:
    """The hands and pumps used, and the points put out. Each pump takes the least gang that will finish the work."""
    used, pumps, burning = 0, 0, int(blaze.size)
    while pumps < blaze.pumps and burning > 0 and hands - used >= table.pump_hands[0]:
        gang = 0
        while gang < 2 and table.pump_points[gang] < burning and table.pump_hands[gang + 1] <= hands - used:
            gang += 1
        used, pumps, burning = used + table.pump_hands[gang], pumps + 1, max(0, burning - table.pump_points[gang])
    buckets = min(burning, (hands - used) // table.bucket_hands)
    return used + buckets * table.bucket_hands, pumps, blaze.size - burning + buckets


@phase_if("touching")
def swing_fire_pots(
    ref: Referee,
    ship: Ship,
    orders: Orders,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    blazes: Each[Blaze],
    table: Fire,
) -> None:
    """Nobody sets fire to a ship that he means to board."""
    ours = blazes[ship.index]
    if not (ours.pots and in_action(ship)) or orders.board != NOBODY:
        return
    target = foe_within(ref.battle, ship, orders.fire, ships, neighbours, 1)
    if target != NOBODY and not blazes[target].fireproof:
        amount = throw(ref, ship, POT_FIRE, table.pot_fire) if chance(ref, ship, POT, table.pot_percent) else 0
        ours.pots -= 1
        blazes[target].kindled += amount
        ref.battle.quiet = 0
        note(ref, POT_SWUNG, ship, target, amount, ours.pots)


@phase
def burn(
    ref: Referee,
    ship: Ship,
    harm: Harm,
    wounds: Wounds,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    blazes: Each[Blaze],
    table: Fire,
) -> None:
    blaze = blazes[ship.index]
    if blaze.gallons and blaze.size:
        _quench(blaze, blaze.gallons // table.gallons)
        note(ref, DOUSED, ship, blaze.gallons, blaze.size)
    blaze.gallons = 0
    if not (blaze.size and on_the_water(ship)):
        return
    blaze.age += 1
    if blaze.age >= table.burn_rounds:
        damage = min(blaze.size, ship.hull)
        hurt_hull(harm, wounds, damage, Cause.FIRE, 0)
        spreading, doubles = (blaze.size + 1) // 2, not blaze.fought
        blaze.size = min(GREATEST_FIRE, 2 * blaze.size) if doubles else blaze.size
        blaze.age, blaze.fought = 0, False
        if damage:
            note(ref, BURNED, ship, damage, blaze.size, doubles)
        _spread(ref, ship, spreading, ships, neighbours, blazes, table)


@inlined
def _spread(
    ref: Referee,
    ship: Ship,
    amount: int,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    blazes: Each[Blaze],
    table: Fire,
) -> None:
    """One roll says whether the sparks fly, for all who lie alongside."""
    first, last = window(neighbours, ship, 1)
    rolled = sparks = False
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        if range_to(ship, other) == 1 and on_the_water(other) and not blazes[other.index].fireproof:
            if not rolled:
                rolled, sparks = True, chance(ref, ship, SPREAD, table.spread_percent)
            if sparks:
                blazes[other.index].kindled += amount
                note(ref, FIRE_SPREAD, ship, other.index)


@phase
def catch_fire(ref: Referee, ship: Ship, blaze: Blaze) -> None:
    if ship.fate == Fate.SUNK:
        blaze.size = 0
    elif blaze.kindled and not blaze.fireproof:
        blaze.size = min(GREATEST_FIRE, blaze.size + blaze.kindled)
        note(ref, CAUGHT_FIRE, ship, blaze.kindled, blaze.size)
    blaze.kindled = 0
