"""Handling a ship: what her captain steers by, what he wants of it, and the speed that gets it."""

from navalsim.captains.command import Command, Doctrine, Intent
from navalsim.captains.course import best_heading
from navalsim.captains.reckoning import (
    BROADSIDE,
    Aims,
    Quarry,
    aims_of,
    cell_of,
    must_beat,
    pace,
    quarry_of,
    run,
    this_round,
    to_abeam,
    weights,
    worth_at,
)
from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship, in_action, range_to
from navalsim.engine.hexes import advance, distance, headings_between
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import IN_SIGHT
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import NO_HEADING, NOBODY

STATION = 3  # hexes astern of the next ahead
CLOSE = 4  # hexes: within this, a wrong guess at her speed is costly
CAUTION = 130  # percent: what a broadside taken weighs against one given, while shots are being fired


@phase_in_action
def shape_course(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    way: Way,
    ships: Each[Ship],
    views: Each[View],
) -> None:
    view = views[ship.index]
    if intent.tactic == Doctrine.AUTO or view.stuck:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    hers = views[foe.index]
    quarry = _enemy(battle, ship, foe, hers)
    aims = _aims(battle, sea, view, command, intent, hers, to_abeam(quarry.dq, quarry.dr, foe.heading) < 0)
    leader = ships[ship.index if command.leader == NOBODY else command.leader]
    following = (
        intent.tactic == Doctrine.LINE and leader.index != ship.index and in_action(leader) and leader.speed >= 100
    )
    if intent.bound or following:
        aims = aims_of(0, 0, 8 * BROADSIDE, 0, 0, 0)
        quarry = _station(ship, leader) if following else quarry_of(intent.q - ship.q, intent.r - ship.r, 0, 0, 0)
    heading, at_once = ship.heading, intent.stroke > 0 or not view.delay
    # A turn that takes rounds to tell, or is made far from the enemy, is not worth planning afresh in every one.
    if (view.oar_swing if intent.stroke else view.swing) and (
        following or battle.round % 3 == 1 or (at_once and (ship.foe_range < IN_SIGHT or not intent.stroke))
    ):
        wanted = _keep_station(battle, ship, view, leader, views[leader.index], quarry) if following else NOBODY
        if wanted == NOBODY:
            wanted = best_heading(battle, ship, view, hers, intent.stroke, aims, quarry)
        if wanted != ship.heading:
            orders.steer = wanted
            heading = wanted if at_once else heading
    if aims.pull > 0:
        best = pace(battle, view, intent.stroke, heading)
        most = (best + way.carry) // 100
        # To dawdle with her quarry astern is never to come round.
        hurried = view.needs_way and not following and to_abeam(quarry.dq, quarry.dr, heading) < -2
        holding = not (intent.stroke or view.turning_in) and orders.steer == NO_HEADING
        hurried |= (
            holding
            and (intent.bound or ship.foe_range >= IN_SIGHT)
            and must_beat(battle, heading, quarry.dq, quarry.dr)
        )
        hexes = (
            most
            if hurried
            else _best_speed(view, hers, aims, quarry, heading, way.zig, most, max(ship.reach, foe.reach))
        )
        if command.follower != NOBODY or following:
            hexes = min(hexes, _pace_in_line(ship, view, command, following, best, ships, views))
        if 100 * hexes < best and hexes < most:
            orders.speed = 100 * hexes
    intent.slowing = orders.speed < ship.speed or heading != ship.heading or ship.speed < 100


@inlined
def _aims(
    battle: BattleState, sea: Sea, view: View, command: Command, intent: Intent, hers: View, facing: bool
) -> Aims:
    """He grows bolder for as long as no shots are fired."""
    ours, theirs = view.power[Arc.BROADSIDE], max(hers.power[Arc.BROADSIDE], view.power[Arc.BROADSIDE] >> 1)
    caution = 0 if hers.stuck else max(0, CAUTION - 3 * battle.quiet)
    if intent.tactic == Doctrine.RUNNER:
        return aims_of(
            weights(view, 25, ours), weights(hers, 50, theirs), -4 * BROADSIDE, 0, -40 * BROADSIDE, sea.alongside
        )
    closing = intent.tactic == Doctrine.BOARDER or intent.tactic == Doctrine.RAMMER
    guns, caution = weights(view, 12 if closing else 100, ours), weights(hers, caution >> 3 * closing, theirs)
    if intent.tactic == Doctrine.RAMMER and hers.ram_stroke and not hers.stuck and facing and battle.quiet <= 20:
        # Steering straight for a ram invites it. He stands a little off, and turns in when she shows her side.
        return aims_of(guns, caution, 6 * BROADSIDE, 3 * sea.alongside, -40 * BROADSIDE * sea.alongside, sea.alongside)
    if closing:
        return aims_of(guns, caution, 6 * BROADSIDE, sea.alongside, 40 * BROADSIDE, sea.alongside)
    shy = hers.ram_stroke > 0 or 2 * hers.fighters >= 3 * view.fighters
    pull = 6 * BROADSIDE if command.range else BROADSIDE * (12 + min(battle.quiet, 60)) // 30
    return aims_of(guns, caution, pull, max(1, command.range), -60 * BROADSIDE if shy else 0, sea.alongside)


@inlined
def _enemy(battle: BattleState, ship: Ship, foe: Ship, hers: View) -> Quarry:
    """An enemy who fights will spill wind to keep him abeam."""
    dq, dr = foe.q - ship.q, foe.r - ship.r
    best = 0 if hers.stuck or hers.lashed else max(sail_speed(battle, hers, foe.heading), hers.strokes[2]) // 100
    made = best if battle.round == 1 else min((foe.speed + 50) // 100, best)
    if hers.merchant or not made or to_abeam(-dq, -dr, foe.heading) < -2 * best:
        return quarry_of(dq, dr, foe.heading, made, made)
    return quarry_of(dq, dr, foe.heading, 1, (made + best + 1) >> 1)


@inlined
def _pace_in_line(
    ship: Ship, view: View, command: Command, following: bool, best: int, ships: Each[Ship], views: Each[View]
) -> int:
    """Each ship's turn takes its own time, so the line crawls until all are round and closed up."""
    waiting = view.turning_in > 0
    if command.follower != NOBODY:
        astern, hers = ships[command.follower], views[command.follower]
        lagging = hers.turning_in > 0 or astern.heading != ship.heading or range_to(ship, astern) > 2 * STATION
        waiting |= lagging and in_action(astern) and hers.top >= 200 and not (hers.stuck or hers.lashed)
    return 1 if waiting else best // 100 + 1 if following else max(1, 2 * best // 300)


@inlined
def _station(ship: Ship, leader: Ship) -> Quarry:
    astern_q, astern_r = run(leader.heading, -STATION)
    made = (leader.speed + 50) // 100
    return quarry_of(leader.q + astern_q - ship.q, leader.r + astern_r - ship.r, leader.heading, made, made)


@inlined
def _keep_station(battle: BattleState, ship: Ship, view: View, leader: Ship, hers: View, station: Quarry) -> int:
    """Near her station she steers as her leader does, and turns on the leader's signal. NOBODY if she is not near."""
    heading = hers.turning_to if hers.turning_in else leader.heading
    in_reach = view.delay > 0 or headings_between(heading, ship.heading) <= max(view.swing, view.oar_swing)
    return (
        heading
        if distance(station.dq, station.dr) <= 2 * STATION and in_reach and pace(battle, view, 0, heading)
        else NOBODY
    )


@inlined
def _best_speed(
    view: View, hers: View, aims: Aims, quarry: Quarry, heading: int, zig: int, most: int, reach: int
) -> int:
    """The run that is best at the end of this round. Close in, he allows for her doing the opposite of his guess."""
    her_run = min(max(to_abeam(-quarry.dq, -quarry.dr, quarry.heading), quarry.least), quarry.most)
    her_q, her_r = run(quarry.heading, her_run)
    at_q, at_r = quarry.dq + her_q, quarry.dr + her_r
    abeam = min(max(to_abeam(at_q, at_r, heading), 1), max(1, most))
    our_q, our_r = run(heading, abeam)
    closest = distance(at_q - our_q, at_r - our_r)
    if most <= 1 or closest > max(reach, CLOSE) or not (aims.guns or aims.caution):
        return abeam
    other_q, other_r = run(quarry.heading, (quarry.least + quarry.most - 2 * her_run) * (closest <= CLOSE))
    now, other, fastest = this_round(aims, view, hers), cell_of(other_q, other_r), min(most, abeam + 10)
    our_q, our_r = advance(heading, zig, fastest)
    cell = cell_of(at_q - our_q, at_r - our_r)
    # Working back along his track, whose two hex sides take turns.
    step, next_step = (
        cell_of(*advance(heading, (zig + fastest + 1) & 1, 1)),
        cell_of(*advance(heading, (zig + fastest) & 1, 1)),
    )
    best, greatest = fastest, -(1 << 62)
    for hexes in range(fastest, max(0, abeam - 10), -1):
        slow = hexes <= view.slow
        value = worth_at(now, view, hers, cell, heading, quarry.heading, slow)
        if other:
            value = 2 * value + worth_at(now, view, hers, cell + other, heading, quarry.heading, slow)
        best, greatest = hexes if value > greatest else best, max(value, greatest)
        cell, step, next_step = cell + step, next_step, step
    return best
