"""Pilotage: he always keeps enough water ahead to crawl through the slowest turn, and heaves to if he has not."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill, is_running
from navalsim.captains.course import first_step
from navalsim.captains.detours import FEELING_HER_WAY, LOOK, on_passage, safe_course
from navalsim.captains.passage import Passage, left_to_go
from navalsim.captains.reckoning import pace
from navalsim.captains.searoom import EITHER, HORIZON, Waters, reserve_for, room
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, in_action
from navalsim.engine.hexes import advance, turn
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.motion.putting_over import towards
from navalsim.mechanics.motion.strokes import NORMAL, RAISE
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.grounding import Kedge
from navalsim.mechanics.waters.sea import Sea, Sounding, chart_place
from navalsim.rulebook.orders import FULL_SPEED, NO_HEADING, NOBODY


@phase
def pilot_shoals(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    kedge: Kedge,
    way: Way,
    ships: Each[Ship],
    views: Each[View],
    chart: Each[Sounding],
    passages: Each[Passage],
) -> None:
    view = views[ship.index]
    kedge.kedge = in_action(ship) and way.held & Held.AGROUND != 0
    if (
        not in_action(ship)
        or command.skill == Skill.RANDOM
        or intent.tactic == Doctrine.AUTO
        or view.stuck
        or kedge.kedge
    ):
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    # Once he or his enemy has been carried over the edge, the fight goes on in the open sea beyond it.
    on_the_map = chart_place(sea, ship.q, ship.r) >= 0 and (intent.bound or chart_place(sea, foe.q, foe.r) >= 0)
    waters = Waters(sea, chart, view.draft, on_the_map and not is_running(intent))
    if orders.mast == RAISE and view.strokes[NORMAL]:
        # Under sail she could neither stop nor turn at once, so he rows clear of a shoal before he raises his mast.
        needed = reserve_for(max(1, view.delay), False, command.crawling_stop) + 1
        if room(waters, ship.q, ship.r, ship.heading, needed, EITHER) < needed:
            orders.mast = -1
    if orders.back:
        orders.speed = min(orders.speed, 100 * room(waters, ship.q, ship.r, turn(ship.heading, 6), 8, EITHER))
        return
    delay, swing = (0, view.oar_swing) if intent.stroke else (view.delay, view.swing)
    if swing:
        chosen = ship.heading if orders.steer == NO_HEADING else orders.steer
        wanted = safe_course(
            battle, waters, passages, ship, view, command, intent, chosen, orders.speed, foe, views[foe.index]
        )
        if wanted != chosen or on_passage(command, intent):
            if not delay:
                by_the_wind = not (intent.stroke or view.polar[0])
                wanted = (
                    first_step(battle, ship, wanted, swing, 0) if by_the_wind else towards(ship.heading, wanted, swing)
                )
            orders.steer = NO_HEADING if wanted == ship.heading else wanted
            orders.speed = 100 * FEELING_HER_WAY if delay and wanted != ship.heading else FULL_SPEED
    heading = orders.steer if orders.steer != NO_HEADING and not delay else ship.heading
    ahead, reserve = (
        room(waters, ship.q, ship.r, heading, HORIZON, way.zig),
        reserve_for(delay, intent.stroke > 0, command.crawling_stop),
    )
    wished = min(orders.speed, pace(battle, view, intent.stroke, heading) + 99) // 100
    hexes = min(wished, ahead - reserve) if ahead < HORIZON else wished
    cornered = ahead <= (command.crawling_stop if delay else 0)
    if delay and view.turning_in:
        hexes = _run_to_turn(battle, waters, passages, ship, view, command, intent, way.zig, wished, ahead, reserve)
        hexes = hexes or _run_to_turn(
            battle, waters, passages, ship, view, command, intent, way.zig, 1, ahead, command.crawling_stop + 1
        )
        cornered = not hexes
    if view.stopping or (cornered and (not delay or ship.speed <= 100 or not ahead)):
        orders.speed = 0
    elif hexes != wished:
        # She carries her way as she heaves to, so she must be crawling first.
        orders.speed = 100 * max(1, hexes)
    intent.slowing |= orders.speed < ship.speed or heading != ship.heading


@kernel
def _run_to_turn(
    battle: BattleState,
    waters: Waters,
    passages: Each[Passage],
    ship: Ship,
    view: View,
    command: Command,
    intent: Intent,
    zig: int,
    wished: int,
    ahead: int,
    reserve: int,
) -> int:
    """This round's run, nearest his wish, after which she can still come about with sea room. 0 if there is none."""
    later, top, passing = view.turning_in - 1, max(1, view.top // 100), on_passage(command, intent)
    best, least = 0, 1 << 60
    for total in range(view.turning_in, min(ahead, view.turning_in * top) + 1):
        hexes = min(max(top if passing else wished, total - later * top, 1), total - later, top)
        dq, dr = advance(ship.heading, zig, total)
        q, r, then = ship.q + dq, ship.r + dr, zig ^ (total & 1)
        cost = abs(hexes - wished)
        if passing or cost < least:
            clear = room(waters, q, r, view.turning_to, max(reserve, LOOK * passing), then)
            if passing:
                dq, dr = advance(view.turning_to, then, min(LOOK, clear))
                cost = 3 * total + 4 * left_to_go(battle, waters.sea, passages, command, q + dq, r + dr, True)
            if clear >= reserve and cost < least:
                best, least = hexes, cost
    return best
