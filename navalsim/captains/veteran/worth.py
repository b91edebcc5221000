"""What it is worth to a captain to have his enemy in a given place, at the end of a round's move.

A full volley is worth `VOLLEY` for each percent of it that hits. Everything else is weighed against that.
"""

from typing import Annotated

import numpy as np

from navalsim import grid
from navalsim.captains.command import Command, Doctrine, Intent
from navalsim.captains.navigator.geometry import AT, to_abeam
from navalsim.captains.veteran.odds import melee_odds, shooting_odds
from navalsim.captains.view import LONGEST_RANGE, View, heaviest
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import distance
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Ints, Shared
from navalsim.mechanics.combat.arcs import ARCS, Arc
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

_SPAN = 32
_NEARBY = [(dq, dr) for dq in range(-_SPAN // 2, _SPAN // 2) for dr in range(-_SPAN // 2, _SPAN // 2)]
_BEARINGS = np.array([grid.bearing(*at) for at in _NEARBY])
# [heading, place]: the angle off the bow, 0 to 23 clockwise in units of 15 degrees.
_ANGLES = ((_BEARINGS - 2 * np.arange(grid.HEADINGS)[:, None]) % 24).astype(np.int8)
_OFF_THE_BOW = np.minimum(np.arange(24), 24 - np.arange(24)).astype(np.int8)
# By angle: the arc, plus 4 to starboard.
_SECTORS = (ARCS[_OFF_THE_BOW] + 4 * ((np.arange(24) > 0) & (np.arange(24) <= 12))).astype(np.int8)


def _promise(arc: int, lacking: int) -> Ints:
    """By angle, the percent of `PROMISE` for a ship whose best arc is this one, on the sides that she does not lack."""
    serves = (ARCS[_OFF_THE_BOW] == arc) | (arc == Arc.SWIVEL)
    angles = np.flatnonzero(serves & (lacking >> (_SECTORS >> 2) & 1 == 0))
    to_turn = _OFF_THE_BOW[(np.arange(24)[:, None] - angles) % 24].min(1, initial=24).astype(int)
    promise: Ints = (100 - FADES * to_turn).clip(0)
    return promise


_PROMISES = np.array([_promise(arc, lacking) for arc in Arc for lacking in range(4)], np.int8)


class Aims(Shared):
    """Working space: what the captain in hand wants, as weights. Only the first is used."""

    ours: Annotated[Ints, np.int32, 8]  # for his weapons that bear, by sector
    hers: Annotated[Ints, np.int32, 8]  # against hers
    our_promise: I32
    her_promise: I32
    our_arcs: I32  # a row of `_PROMISES`
    her_arcs: I32
    pull: I32
    range: I32
    contact: I32  # for lying alongside; negative to keep off
    alongside: I32  # the range that counts as that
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
) -> tuple[int, int]:
    """All but the weapons. Gives the weights of his volley and of hers, for `load`."""
    odds = shooting_odds(ship, view, foe, hers)
    caution = 0 if hers.stuck else max(0, CAUTION - EMBOLDENED * battle.quiet) * 200 // max(200, odds)
    fears_ram = fears_her_ram(battle, hers)
    aims.alongside, aims.her_ram = alongside, hers.strokes[SPRINT] // 100 + alongside if fears_ram else 0
    if intent.tactic == Doctrine.GUNNER:
        shy = hers.ram_stroke > 0 or melee_odds(hers, view) > max(OUTMANNED, 10_000 // max(1, odds))
        outranges = foe.reach < ship.reach - 1 and view.hit[min(foe.reach + 1, LONGEST_RANGE)] >= view.usual_hit
        # Where it costs no hits and he has nothing to fear, he stays near enough to board if the fight goes badly.
        keeps_near = not shy and odds < CLEAR_LEAD and view.hit[AT_HAND] >= view.hit[view.best_range] > 0
        best = min(AT_HAND, view.best_range) if keeps_near else view.best_range
        aims.range = command.range or max(1, best, (foe.reach + 1) * outranges)
        aims.pull = FIRM_PULL if command.range else min(PULL + PULL * battle.quiet // 12, EAGER_PULL)
        aims.contact = -ALONGSIDE if shy and battle.quiet <= PATIENCE else 0
        if odds >= CLEAR_LEAD and not outranges and shows_her_heels(ship, foe, hers):
            # Only by passing through the fire of her stern chasers can he bring his broadside to bear.
            aims.pull = max(aims.pull, EAGER_PULL)
            return VOLLEY, caution * CLOSING_CAUTION // 100
        return VOLLEY, caution
    boards = intent.tactic == Doctrine.BOARDER
    aims.range = alongside if boards else min(RUN_UP, max(1, view.strokes[SPRINT] // 100 - 1))
    aims.pull, aims.contact = FIRM_PULL, ALONGSIDE if boards else -ALONGSIDE
    return VOLLEY * CLOSING_GUNS // 100, caution * CLOSING_CAUTION // 100


@kernel
def load(aims: Aims, view: View, hers: View, guns: int, caution: int, this_round: bool) -> None:
    """Weigh each sector. For `this_round` a side counts only if it will be loaded, and otherwise if it is of use."""
    ours, theirs = (guns << 16) // max(1, heaviest(view)) + 1, (caution << 16) // max(1, heaviest(hers)) + 1
    our_idle, her_idle = view.lacking | view.unready * this_round, hers.lacking | hers.unready * this_round
    for sector in range(8):
        aims.ours[sector] = 0 if our_idle >> (sector >> 2) & 1 else ours * view.power[sector & 3] >> 16
        aims.hers[sector] = 0 if her_idle >> (sector >> 2) & 1 else theirs * hers.power[sector & 3] >> 16
    aims.our_promise = aims.her_promise = aims.our_arcs = aims.her_arcs = 0


@inlined
def look_a_round_ahead(aims: Aims, view: View, hers: View, guns: int, caution: int) -> None:
    """For ships that turn at once: also weigh how far each is from bringing her best arc to bear."""
    aims.our_promise, aims.her_promise = guns * PROMISE // 100, caution * PROMISE // 100
    aims.our_arcs, aims.her_arcs = 4 * _best_arc(view) + view.lacking, 4 * _best_arc(hers) + hers.lacking


@kernel
def _best_arc(view: View) -> int:
    """SWIVEL stands for weapons that bear all round."""
    most = heaviest(view)
    if min(view.power[Arc.AHEAD], view.power[Arc.BROADSIDE], view.power[Arc.ASTERN]) == most:
        return Arc.SWIVEL.value
    if view.power[Arc.BROADSIDE] == most:
        return Arc.BROADSIDE.value
    return Arc.AHEAD.value if view.power[Arc.AHEAD] == most else Arc.ASTERN.value


@inlined
def angle_of(dq: int, dr: int, heading: int) -> int:
    """The angle off the bow, 0 to 23 clockwise, of a place within weapons' range."""
    return int(_ANGLES[AT(heading), AT(_SPAN * (dq + _SPAN // 2) + dr + _SPAN // 2)])


@inlined
def worth(aims: Aims, view: View, hers: View, dq: int, dr: int, heading: int, her_heading: int, slow: bool) -> int:
    """With the enemy at (dq, dr). A ship that is `slow` is easier to hit."""
    apart = distance(dq, dr)
    value = -aims.pull * abs(apart - aims.range)
    if apart > LONGEST_RANGE:
        return int(value)
    angle, her_angle = angle_of(dq, dr, heading), angle_of(-dq, -dr, her_heading)
    if apart:
        given, taken = int(aims.ours[AT(_SECTORS[AT(angle)])]), int(aims.hers[AT(_SECTORS[AT(her_angle)])])
    else:  # in her own hex either broadside bears
        given = int(max(aims.ours[Arc.BROADSIDE], aims.ours[4 + Arc.BROADSIDE]))
        taken = int(max(aims.hers[Arc.BROADSIDE], aims.hers[4 + Arc.BROADSIDE]))
    if aims.our_promise:
        given += aims.our_promise * _PROMISES[AT(aims.our_arcs), AT(angle)] >> 7
        taken += aims.her_promise * _PROMISES[AT(aims.her_arcs), AT(her_angle)] >> 7
    her_hit = int(hers.hit[AT(apart)])
    value += given * view.hit[AT(apart)] - taken * (her_hit + view.ease * (slow & (her_hit > 0)))
    if apart <= aims.her_ram and _OFF_THE_BOW[AT(her_angle)] <= 4:
        value -= UNDER_HER_RAM
    return int(value + aims.contact * (apart <= aims.alongside))
