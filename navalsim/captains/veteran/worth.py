"""What it is worth to a captain to have his enemy in a given place, at the end of a round's move.

A full volley is worth `VOLLEY` for each percent of it that hits. Everything else is weighed against that.
"""

from typing import Annotated

import numpy as np

from navalsim.captains.answers import Question, given
from navalsim.captains.command import Command, Doctrine, Intent
from navalsim.captains.navigator.geometry import to_abeam
from navalsim.captains.veteran.odds import melee_odds
from navalsim.captains.veteran.zones import (
    ANGLE_OF,
    OFF_THE_BOW,
    SECTOR_AT,
    SECTOR_OF,
    SECTORS,
    SHARED_HEX,
    ZONES,
    zone_of,
)
from navalsim.captains.view import LONGEST_RANGE, View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import distance
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I32, Ints, Shared
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.strokes import SPRINT

VOLLEY = 100
CAUTION = 130  # what a volley taken weighs, while shots are being fired
EMBOLDENED = 3  # less for each round in which none is
CLOSING_GUNS, CLOSING_CAUTION = 30, 25  # percent of those weights, for a captain who means to board or ram
PULL, EAGER_PULL, FIRM_PULL = 40, 240, 600  # against each hex from the range that he wants
ALONGSIDE = 4_000  # for a boarder; against it for one who would lose by being boarded or rammed
UNDER_HER_RAM = 1_500
OUTMANNED = 130  # her odds in a melee
AT_HAND = 2  # hexes
CLEAR_LEAD = 140  # odds with engines
RUN_UP = 3  # hexes from her at which a rammer waits his moment
PATIENCE = 20  # silent rounds, after which a rammer stops standing off
PROMISE = 50  # percent of a volley, for being placed to fire one next round
FADES = 12  # percent of that lost for each 15 degrees that he must still turn


def _promise(arc: int, lacking: int) -> Ints:
    """By zone, the percent of `PROMISE` for a ship whose best arc is this one, on the sides that she does not lack."""
    serves = (arc == SECTOR_AT % 4) | (arc == Arc.SWIVEL)
    apart = (ANGLE_OF[:, None] - np.flatnonzero(serves & (lacking >> (SECTOR_AT >> 2) & 1 == 0))) % 24
    promise: Ints = (100 - FADES * np.minimum(apart, 24 - apart).min(1, initial=24)).clip(0)
    return promise


_PROMISES = np.array([_promise(arc, lacking) for arc in Arc for lacking in range(4)], np.int8)


class Aims(Shared):
    """Working space: what the captain in hand wants, as weights. Only the first is used."""

    ours: Annotated[Ints, np.int16, ZONES]  # for his weapons, by the zone that she is in
    hers: Annotated[Ints, np.int16, ZONES]  # against hers
    by_range: Annotated[Ints, np.int32, LONGEST_RANGE + 1]  # whatever bears
    guns: I32  # for a full volley of his
    caution: I32  # against one of hers
    pull: I32
    range: I32
    contact: I32  # for lying alongside; negative to keep off
    her_ram: I32  # the hexes that it reaches; 0 if he need not fear it


@inlined
def before_her_bow(ship: Ship, foe: Ship) -> bool:
    """She is under way, and pointing within about 40 degrees of him."""
    dq, dr = ship.q - foe.q, ship.r - foe.r
    return foe.speed > 0 and 4 * to_abeam(dq, dr, foe.heading) >= 3 * distance(dq, dr)


@inlined
def shows_her_heels(ship: Ship, foe: Ship, hers: View) -> bool:
    """She makes most of her best speed, and he is within about 40 degrees of dead astern of her."""
    dq, dr = ship.q - foe.q, ship.r - foe.r
    return 4 * foe.speed > 3 * hers.top and 4 * to_abeam(dq, dr, foe.heading) <= -3 * distance(dq, dr)


@inlined
def fears_her_ram(battle: BattleState, hers: View) -> bool:
    return hers.ram_stroke > 0 and not (hers.stuck or hers.moored or hers.winded) and battle.quiet <= PATIENCE


@inlined
def set_aims(
    battle: BattleState,
    alongside: int,
    ship: Ship,
    view: View,
    command: Command,
    intent: Intent,
    foe: Ship,
    hers: View,
    aims: Aims,
) -> None:
    """All but the zones, which `load` weighs."""
    odds, guns = int(intent.odds), VOLLEY
    caution = 0 if hers.stuck else max(0, CAUTION - EMBOLDENED * battle.quiet)
    caution = caution * 200 // odds if odds > 200 else caution
    aims.her_ram = hers.strokes[SPRINT] // 100 + alongside if fears_her_ram(battle, hers) else 0
    if intent.tactic == Doctrine.GUNNER:
        her_odds = melee_odds(hers, view)
        shy = hers.ram_stroke > 0 or (her_odds > OUTMANNED and her_odds * max(1, odds) > 10_000)
        outranges = foe.reach < ship.reach - 1 and view.hit[min(foe.reach + 1, LONGEST_RANGE)] >= view.usual_hit
        # Where it costs no hits and he has nothing to fear, he stays near enough to board if the fight goes badly.
        keeps_near = (not shy) & (odds < CLEAR_LEAD) & (view.hit[AT_HAND] >= view.hit[view.best_range] > 0)
        best = min(AT_HAND, view.best_range) if keeps_near else view.best_range
        wanted = command.range or max(1, best, (foe.reach + 1) * outranges)
        pull = FIRM_PULL if command.range else min(PULL + PULL * battle.quiet // 12, EAGER_PULL)
        contact = -ALONGSIDE if shy and battle.quiet <= PATIENCE else 0
        if odds >= CLEAR_LEAD and not outranges and shows_her_heels(ship, foe, hers):
            # Only by passing through the fire of her stern chasers can he bring his broadside to bear.
            pull, caution = max(pull, EAGER_PULL), caution * CLOSING_CAUTION // 100
    else:
        boards = intent.tactic == Doctrine.BOARDER
        wanted = alongside if boards else min(RUN_UP, max(1, view.strokes[SPRINT] // 100 - 1))
        pull, contact = FIRM_PULL, ALONGSIDE if boards else -ALONGSIDE
        guns, caution = VOLLEY * CLOSING_GUNS // 100, caution * CLOSING_CAUTION // 100
    aims.guns, aims.caution, aims.range, aims.pull, aims.contact = guns, caution, wanted, pull, contact
    for apart in range(LONGEST_RANGE + 1):
        aims.by_range[apart] = -pull * abs(apart - wanted)
    aims.by_range[0] += contact
    aims.by_range[1] += contact * alongside


@inlined
def about_the_fight(question: Question, aims: Aims, view: View, hers: View) -> Question:
    """With all that `load`, `look_a_round_ahead` and `worth` read."""
    question = given(question, aims.guns, aims.caution, aims.pull, aims.range)
    question = given(question, aims.contact, aims.by_range[1], aims.her_ram, view.ease << 8 | view.slow)
    return _about_her_weapons(_about_her_weapons(question, view), hers)


@inlined
def _about_her_weapons(question: Question, view: View) -> Question:
    power, hit = view.power, view.hit
    question = given(question, power[0] | power[1] << 16, power[2] | power[3] << 16, view.lacking, view.unready)
    return given(question, _four_of(hit, 0), _four_of(hit, 4), _four_of(hit, 8), _four_of(hit, 12))


@inlined
def _four_of(percents: Ints, first: int) -> int:
    """As one number, which the processor fetches at once."""
    packed = 0
    for place in range(4):
        packed |= (percents[first + place] & 255) << 8 * place
    return packed


@inlined
def load(aims: Aims, view: View, hers: View, this_round: bool) -> None:
    """Weigh each sector. For `this_round` a side counts only if it will be loaded, and otherwise if it is of use."""
    _weigh_sectors(aims.ours, view, aims.guns, view.lacking | view.unready * this_round)
    _weigh_sectors(aims.hers, hers, aims.caution, hers.lacking | hers.unready * this_round)


@inlined
def _weigh_sectors(zones: Ints, view: View, weight: int, idle: int) -> None:
    scale = (weight << 16) // max(1, view.heaviest) + 1
    for arc in range(4):
        power = scale * view.power[arc] >> 16
        zones[arc], zones[4 + arc] = power * (not idle & 1), power * (not idle & 2)
    zones[SHARED_HEX] = max(zones[Arc.BROADSIDE], zones[4 + Arc.BROADSIDE])


@inlined
def look_a_round_ahead(aims: Aims, view: View, hers: View) -> None:
    """For ships that turn at once: also weigh how far each is from bringing her best arc to bear."""
    _weigh_angles(aims.ours, view, aims.guns)
    _weigh_angles(aims.hers, hers, aims.caution)


@inlined
def _weigh_angles(zones: Ints, view: View, weight: int) -> None:
    promise, row = np.int16(weight * PROMISE // 100), 4 * view.best_arc + view.lacking
    for zone in range(SECTORS, ZONES):
        zones[zone] = zones[SECTOR_OF[zone]]
    for zone in range(SECTORS, ZONES):
        zones[zone] += promise * _PROMISES[row, zone] >> 7


@inlined
def worth(
    aims: Aims, view: View, hers: View, dq: int, dr: int, heading: int, her_heading: int, slow: bool, ahead: bool
) -> int:
    """With the enemy at (dq, dr). A ship that is `slow` is easier to hit. `ahead` needs `look_a_round_ahead`."""
    apart = distance(dq, dr)
    if apart > LONGEST_RANGE:
        return int(-aims.pull * abs(apart - aims.range))
    dealt, taken = aims.ours[zone_of(dq, dr, heading, ahead)], aims.hers[zone_of(-dq, -dr, her_heading, ahead)]
    her_hit = int(hers.hit[apart])
    value = aims.by_range[apart] + dealt * view.hit[apart] - taken * (her_hit + view.ease * (slow & (her_hit > 0)))
    if apart <= aims.her_ram:
        value -= UNDER_HER_RAM * (OFF_THE_BOW[zone_of(-dq, -dr, her_heading, True)] <= 4)
    return int(value)
