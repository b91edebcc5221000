"""Shoals: running aground, the tide, and kedging off."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Cause, Orders, Ship
from navalsim.engine.dice import throw, whim
from navalsim.engine.hexes import advance, headings_between, turn
from navalsim.engine.journal import DAMAGES_HER, HEADING, Referee, event, note, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I8, I16, BattleRecord, Dice, Each, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.motion.way import KEDGE, Held, Refusal, Way, be_carried, refuse
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at, is_land
from navalsim.rulebook.orders import NO_HEADING

GROUNDING, WARP, KEDGE_SIDE = map(purpose, ("grounding", "kedge", "kedge_side"))
RAN_AGROUND = event("ran_aground", DAMAGES_HER, ground=Ground, damage=int)
STRANDED, REFLOATED = event("stranded"), event("refloated")
KEDGING = event("kedging", towards=HEADING, rounds=int)
CANNOT_KEDGE = event("cannot_kedge")


class Grounding(Table):
    damage_percent: Dice
    kedge_rounds: Dice
    ground_percent: Annotated[Ints, np.int32, 4]


class Tide(BattleRecord):
    feet: I16
    rounds: I16
    start: I16  # rounds past low water when the battle begins


class Keel(ShipRecord):
    kedge_rounds: I16
    kedge_course: I8
    aground: Flag
    ashore: Flag  # against the land, in a hex where she would float
    boatless: Flag  # she has nothing to carry out a kedge


class Kedge(OrderRecord):
    kedge: Flag


@phase
def run_tide(battle: BattleState, sea: Sea, tide: Tide) -> None:
    """It rises and falls evenly. This is next round's height."""
    past_low = (tide.start + battle.round) % tide.rounds
    sea.tide = (2 * tide.feet * min(past_low, tide.rounds - past_low) + tide.rounds // 2) // tide.rounds


@phase
def run_aground(ref: Referee, ship: Ship, way: Way, keel: Keel, harm: Harm, wounds: Wounds, table: Grounding) -> None:
    if way.grounded != Ground.SEA and not keel.aground:
        percent = throw(ref, ship, GROUNDING, table.damage_percent) * table.ground_percent[way.grounded - 1]
        damage = (percent * ship.hull_full + 5_000) // 10_000
        hurt_hull(harm, wounds, damage, Cause.GROUNDING, 100)
        keel.aground, keel.ashore = True, way.grounded == Ground.LAND
        note(ref, RAN_AGROUND, ship, way.grounded, damage)


@phase_in_action
def take_soundings(ref: Referee, sea: Sea, ship: Ship, way: Way, keel: Keel, chart: Each[Sounding]) -> None:
    """She is held for as long as there is too little water under her."""
    aground = keel.ashore or hazard_at(sea, chart, ship.q, ship.r, way.draft) != Ground.SEA
    if aground != keel.aground:
        note(ref, STRANDED if aground else REFLOATED, ship)
    keel.aground = aground
    way.held = way.held | Held.AGROUND if aground else way.held & ~Held.AGROUND.value


@phase_in_action
def kedge_off(
    ref: Referee,
    sea: Sea,
    tide: Tide,
    ship: Ship,
    orders: Orders,
    kedge: Kedge,
    way: Way,
    keel: Keel,
    chart: Each[Sounding],
    table: Grounding,
) -> None:
    """After the helm. She is warped a hex towards deeper water, and ends with her head that way, or as `steer` says."""
    course = _way_off(ref.battle, sea, chart, ship, way) if keel.aground and not keel.boatless else NO_HEADING
    way.helpless |= keel.aground and course == NO_HEADING and (keel.ashore or not tide.feet)
    if not kedge.kedge or course == NO_HEADING:
        keel.kedge_rounds = 0
        if kedge.kedge and keel.aground and keel.boatless:
            refuse(ref, ship, KEDGE, Refusal.NO_BOAT)
        elif kedge.kedge and keel.aground:
            note(ref, CANNOT_KEDGE, ship)
        return
    if not keel.kedge_rounds:
        keel.kedge_rounds, keel.kedge_course = max(1, throw(ref, ship, WARP, table.kedge_rounds)), course
        note(ref, KEDGING, ship, course, keel.kedge_rounds)
    keel.kedge_rounds -= 1
    if not keel.kedge_rounds:
        be_carried(way, keel.kedge_course, 100)
        ship.heading = keel.kedge_course if orders.steer == NO_HEADING else orders.steer
        keel.ashore = False


@kernel
def _way_off(battle: BattleState, sea: Sea, chart: Each[Sounding], ship: Ship, way: Way) -> int:
    """The hex side with the shortest warp to water where she floats, astern for choice; NO_HEADING if none is near."""
    best, least = NO_HEADING, 1 << 20
    for course in range(0, 12, 2):
        for hexes in range(1, 5):
            dq, dr = advance(course, 0, hexes)
            if is_land(sea, chart, ship.q + dq, ship.r + dr):
                break
            if hazard_at(sea, chart, ship.q + dq, ship.r + dr, way.draft) == Ground.SEA:
                cost = 2 * (8 * hexes - headings_between(course, ship.heading))
                cost += (turn(course, -ship.heading) < 6) == (whim(battle, ship, KEDGE_SIDE, 2) == 1)
                if cost < least:
                    best, least = course, cost
                break
    return best
