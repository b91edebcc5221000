"""Pilotage: keeping off the ground, finding a way round it, and using it to shake off a deeper ship."""

from navalsim.captains.course import first_step
from navalsim.captains.reckoning import pace, run
from navalsim.engine.core import Battle, Orders, Ship, in_action, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, distance, points_between, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.rulebooks.orders import FULL_SPEED, NO_HEADING, NOBODY
from navalsim.rules.command import Command, Doctrine, Intent, Skill
from navalsim.rules.grounding import Kedge
from navalsim.rules.sea import Ground, Sea, Sounding, chart_place
from navalsim.rules.view import View
from navalsim.rules.way import Held, Way

HAND = purpose("pilot_tie")
HORIZON = 48  # hexes that he looks along a course
CRAWLING_STOP = 4  # the most hexes that she carries on when heaving to from one hex a round
EITHER = -1
LEG = 6  # hexes between the places at which he thinks of turning


@inlined
def _foul(sea: Sea, chart: Each[Sounding], q: int, r: int, draft: int, keep_on: bool) -> bool:
    """He trusts no tide: what dries to less than her draft is foul. So is the map's edge, unless he means to leave."""
    place = chart_place(sea, q, r)
    if place < 0:
        return keep_on and sea.edged
    return chart[place].ground == Ground.LAND or chart[place].depth < draft


@kernel
def _room(
    sea: Sea,
    chart: Each[Sounding],
    q: int,
    r: int,
    heading: int,
    draft: int,
    keep_on: bool,
    most: int,
    zig: int = EITHER,
) -> int:
    """The hexes of safe water ahead, up to `most`. On an odd heading, `zig` is the hex side that comes first."""
    for hexes in range(1, most + 1):
        for side in range(1 + (heading & hexes & (zig == EITHER))):
            dq, dr = advance(heading, side if zig == EITHER else zig, hexes)
            if _foul(sea, chart, q + dq, r + dr, draft, keep_on):
                return hexes - 1
    return most


@kernel
def _foul_between(sea: Sea, chart: Each[Sounding], q: int, r: int, dq: int, dr: int, draft: int) -> int:
    """Roughly how many hexes of a straight line are foul."""
    hexes, foul = distance(dq, dr), 0
    for step in range(1, min(hexes - 1, 2 * HORIZON)):
        foul += _foul(
            sea,
            chart,
            q + (2 * dq * step + hexes) // (2 * hexes),
            r + (2 * dr * step + hexes) // (2 * hexes),
            draft,
            False,
        )
    return foul


@phase
def pilot_shoals(
    battle: Battle,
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
) -> None:
    """He always keeps enough water ahead to crawl through the slowest turn, and heaves to if he has not."""
    view = views[ship.index]
    kedge.kedge = in_action(ship) and way.held & Held.AGROUND != 0
    if command.skill == Skill.RANDOM or intent.tactic == Doctrine.AUTO or view.stuck or kedge.kedge:
        return
    if orders.back:
        orders.speed = min(
            orders.speed, 100 * _room(sea, chart, ship.q, ship.r, turn(ship.heading, 6), view.draft, False, 8)
        )
        return
    delay = 0 if intent.stroke else view.delay
    swing = view.oar_swing if intent.stroke else view.swing
    keep_on = intent.tactic != Doctrine.RUNNER or intent.bound
    # The longest that a turn can take, with a hex or two in hand; by degrees, the room to come right round.
    reserve = 2 * delay + CRAWLING_STOP if delay else 0 if intent.stroke else 4
    ahead = _room(sea, chart, ship.q, ship.r, ship.heading, view.draft, keep_on, HORIZON, way.zig)
    if swing:
        foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
        wanted = _safe_course(
            battle, sea, chart, ship, view, intent, orders, foe, views[foe.index], ahead, reserve, keep_on
        )
        if wanted != (ship.heading if orders.steer == NO_HEADING else orders.steer):
            wanted = _within(ship, wanted, swing) if intent.stroke else first_step(battle, ship, wanted, swing, delay)
            orders.steer, orders.speed = NO_HEADING if wanted == ship.heading else wanted, FULL_SPEED
    if orders.steer != NO_HEADING and not delay:
        ahead = _room(sea, chart, ship.q, ship.r, orders.steer, view.draft, keep_on, HORIZON, way.zig)
    wished = min(orders.speed, pace(battle, view, intent.stroke, ship.heading) + 99) // 100
    hexes = min(wished, ahead - reserve) if ahead < HORIZON else wished
    cornered = ahead <= (CRAWLING_STOP if delay else 0)
    if delay and view.turning_in:
        hexes = _run_to_turn(sea, chart, ship, view, way.zig, wished, ahead, reserve, keep_on)
        hexes = hexes or _run_to_turn(sea, chart, ship, view, way.zig, 1, ahead, CRAWLING_STOP + 1, keep_on)
        cornered = not hexes
    if view.stopping or (cornered and (not delay or ship.speed <= 100 or not ahead)):
        orders.speed = 0
    elif hexes != wished:
        # She carries her way as she heaves to, so she must be crawling first.
        orders.speed = 100 * max(1, hexes)


@inlined
def _within(ship: Ship, heading: int, swing: int) -> int:
    points = min(swing, points_between(ship.heading, heading))
    return turn(ship.heading, points if turn(heading, -ship.heading) < 6 else -points)


@kernel
def _run_to_turn(
    sea: Sea,
    chart: Each[Sounding],
    ship: Ship,
    view: View,
    zig: int,
    wished: int,
    ahead: int,
    reserve: int,
    keep_on: bool,
) -> int:
    """This round's run, nearest his wish, after which she can still come about with sea room. 0 if there is none."""
    later = view.turning_in - 1
    best, least = 0, 1 << 30
    top = max(1, view.top // 100)
    for total in range(view.turning_in, min(ahead, view.turning_in * top) + 1):
        hexes = min(max(wished, total - later * top, 1), total - later, top)
        if abs(hexes - wished) < least:
            dq, dr = advance(ship.heading, zig, total)
            q, r, then = ship.q + dq, ship.r + dr, zig ^ (total & 1)
            if _room(sea, chart, q, r, view.turning_to, view.draft, keep_on, reserve, then) >= reserve:
                best, least = hexes, abs(hexes - wished)
    return best


@kernel
def _safe_course(
    battle: Battle,
    sea: Sea,
    chart: Each[Sounding],
    ship: Ship,
    view: View,
    intent: Intent,
    orders: Orders,
    foe: Ship,
    hers: View,
    ahead: int,
    reserve: int,
    keep_on: bool,
) -> int:
    """The course that he had chosen, if it has room and nothing lies between him and his aim; else a better one."""
    chosen = ship.heading if orders.steer == NO_HEADING else orders.steer
    delay = 0 if intent.stroke else view.delay
    running = not keep_on
    aim_q, aim_r = (intent.q, intent.r) if intent.bound else (foe.q, foe.r)
    # By crawling or pressing on he can have the turn find him about here, however long it takes.
    lead = min(2 * delay, max(1, view.top // 100), ahead)
    dq, dr = run(ship.heading, lead)
    q, r = ship.q + dq, ship.r + dr
    needed = reserve + 2 + 2 * delay
    roomy = (
        ahead if chosen == ship.heading else _room(sea, chart, q, r, chosen, view.draft, keep_on, needed)
    ) >= needed
    refuge = running and hers.draft > view.draft and range_to(ship, foe) < HORIZON
    barred = not running and _foul_between(sea, chart, ship.q, ship.r, aim_q - ship.q, aim_r - ship.r, view.draft) > 0
    # Across a shoal he can still shoot.
    barred &= intent.bound or range_to(ship, foe) > ship.reach // 2 or battle.quiet > 10
    arriving = intent.bound and chosen == ship.heading and distance(aim_q - ship.q, aim_r - ship.r) <= ahead
    if (roomy or arriving) and not (refuge or barred):
        return chosen
    hand = 2 * whim(battle, ship, HAND, 2) - 3
    best, least = ship.heading, 1 << 60
    for points in range(-5, 7):
        heading = turn(ship.heading, hand * points)
        if not pace(battle, view, intent.stroke, heading):
            continue
        from_q, from_r = (q, r) if points else (ship.q, ship.r)
        room = _room(sea, chart, from_q, from_r, heading, view.draft, keep_on, HORIZON)
        cost = 40 * max(0, needed - room) + (points != 0) * (2 + delay)
        if delay and first_step(battle, ship, heading, 6, delay) != heading:
            wearing = _room(sea, chart, q, r, turn(battle.wind, 6), view.draft, keep_on, needed)
            cost += 4 * delay + 40 * (needed - wearing)
        if running:
            end_q, end_r = run(heading, room)
            cost -= distance(from_q + end_q - foe.q, from_r + end_r - foe.r) - (lead if not points else 0)
            cost -= 30 * (
                refuge and _room(sea, chart, from_q, from_r, heading, hers.draft, False, room) < room - reserve
            )
        elif barred:
            cost += (lead if points else 0) + _way_round(
                sea, chart, from_q, from_r, heading, room - reserve, aim_q, aim_r, view.draft
            )
        else:
            cost += 6 * points_between(heading, chosen)
        if cost < least:
            best, least = heading, cost
    return best


@kernel
def _way_round(
    sea: Sea, chart: Each[Sounding], q: int, r: int, heading: int, room: int, aim_q: int, aim_r: int, draft: int
) -> int:
    """The shortest passage in two legs that starts on this heading. Foul ground on the second counts heavily."""
    least = 1 << 20
    for leg in range(min(LEG, max(1, room)), max(1, room) + 1, LEG):
        dq, dr = run(heading, leg)
        left_q, left_r = aim_q - q - dq, aim_r - r - dr
        if leg + distance(left_q, left_r) < least:
            foul = _foul_between(sea, chart, q + dq, r + dr, left_q, left_r, draft)
            least = min(least, leg + distance(left_q, left_r) + (60 + 3 * foul if foul else 0))
    return least
