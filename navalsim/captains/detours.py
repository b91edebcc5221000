"""Choosing a course among shoals: round them to an enemy, through them to a goal, or over them from a pursuer."""

from navalsim.captains.command import Command, Intent, is_running
from navalsim.captains.passage import NO_PASSAGE, Passage, left_to_go
from navalsim.captains.reckoning import pace, run
from navalsim.captains.searoom import EITHER, HORIZON, Waters, foul_between, reserve_for, room
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import distance, headings_between, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.weather.wind import changes_tack

HAND = purpose("pilot_tie")
LEG = 6  # hexes between the places at which he thinks of turning
LOOK = 16  # hexes along a course by which he judges it, on passage
FEELING_HER_WAY = 2  # hexes in the round that he orders a turn, before he knows how long it will take
CRAMPED = 40  # the cost of each hex of sea room that a course lacks


@inlined
def on_passage(command: Command, intent: Intent) -> bool:
    return intent.bound and command.passage != NO_PASSAGE and intent.q == command.goal_q and intent.r == command.goal_r


@kernel
def safe_course(
    battle: BattleState,
    waters: Waters,
    passages: Each[Passage],
    ship: Ship,
    view: View,
    command: Command,
    intent: Intent,
    chosen: int,
    speed: int,
    foe: Ship,
    hers: View,
) -> int:
    """The course to order: the one chosen, if it has room and nothing lies in his way. Costs are in hexes."""
    delay, running, passing = 0 if intent.stroke else view.delay, is_running(intent), on_passage(command, intent)
    aim_q, aim_r = (intent.q, intent.r) if intent.bound else (foe.q, foe.r)
    reserve = reserve_for(delay, intent.stroke > 0, command.crawling_stop)
    needed = reserve + 2 + (0 if passing else 2 * delay)
    # By crawling or pressing on he can have the turn find him about here, however long it takes.
    lead = room(
        waters, ship.q, ship.r, ship.heading, min(2 * delay, max(1, ship.speed // 100 + delay), view.top // 100), EITHER
    )
    dq, dr = run(ship.heading, lead)
    q, r = ship.q + dq, ship.r + dr
    holding = chosen == ship.heading
    roomy = room(waters, ship.q if holding else q, ship.r if holding else r, chosen, needed, EITHER) >= needed
    roomy &= holding or not _hazard_in_turning(
        waters, ship, chosen, min(speed, view.top + 99) // 100, delay, command.crawling_stop
    )
    refuge = running and hers.draft > view.draft and range_to(ship, foe) < HORIZON
    # Across a shoal he can still shoot.
    parted = intent.bound or range_to(ship, foe) > ship.reach // 2 or battle.quiet > 10
    barred = (
        not (running or passing) and parted and foul_between(waters, ship.q, ship.r, aim_q - ship.q, aim_r - ship.r) > 0
    )
    if roomy and not (refuge or barred or passing):
        return chosen
    hand, downwind = 2 * whim(battle, ship, HAND, 2) - 3, turn(battle.wind, 6)
    # Wearing is quicker and safer than tacking, but needs water to leeward and loses ground.
    wearing = 2 * delay + CRAMPED * (needed - room(waters, q, r, downwind, needed, EITHER))
    tacking = 4 * delay if ship.speed else 0
    wearing += 2 * delay * (passing and headings_between(ship.heading, battle.wind) <= 3) + 1
    best, least = ship.heading, 1 << 60
    for points in range(-5, 7):
        heading = turn(ship.heading, hand * points)
        if not pace(battle, view, intent.stroke, heading):
            continue
        from_q, from_r, run_up = (q, r, lead) if points else (ship.q, ship.r, 0)
        clear = room(waters, from_q, from_r, heading, HORIZON, EITHER)
        other_tack = delay > 0 and changes_tack(ship.heading, heading, battle.wind)
        cost = (points != 0) * (2 + delay // 2) + other_tack * min(wearing, tacking)
        if passing and _fetches_goal(command, from_q, from_r, heading, clear):
            cost += run_up + distance(aim_q - from_q, aim_r - from_r) - 4 * HORIZON
            clear = needed
        elif passing:
            look = LOOK + lead - run_up
            end_q, end_r = run(heading, min(look, clear))
            cost += left_to_go(
                battle,
                waters.sea,
                passages,
                command,
                from_q + end_q,
                from_r + end_r,
                not (intent.stroke or view.polar[0]),
            )
        elif running:
            end_q, end_r = run(heading, clear)
            cost -= distance(from_q + end_q - foe.q, from_r + end_r - foe.r) - (lead - run_up)
            pursuer = Waters(waters.sea, waters.chart, hers.draft, waters.keep_on)
            cost -= 30 * (refuge and room(pursuer, from_q, from_r, heading, clear, EITHER) < clear - reserve)
        elif barred:
            cost += run_up + _way_round(waters, from_q, from_r, heading, clear - reserve, aim_q, aim_r)
        else:
            cost += 6 * headings_between(heading, chosen)
        cost += CRAMPED * max(0, needed - clear)
        first = downwind if other_tack and wearing <= tacking else heading
        if cost < least and points and ship.speed:
            cost += (
                100 * CRAMPED * _hazard_in_turning(waters, ship, first, FEELING_HER_WAY, delay, command.crawling_stop)
            )
        if cost < least:
            best, least = first, cost
    return best


@kernel
def _hazard_in_turning(waters: Waters, ship: Ship, heading: int, first_run: int, delay: int, stop: int) -> int:
    """The hexes that she would lack to stop in, at worst: the turn may come at once, or only after a long crawl."""
    lacking = 0
    for hexes in range(first_run, first_run + 2 * delay):
        dq, dr = run(ship.heading, hexes)
        lacking = max(lacking, stop + 1 - room(waters, ship.q + dq, ship.r + dr, heading, stop + 1, EITHER))
    return lacking


@kernel
def _fetches_goal(command: Command, q: int, r: int, heading: int, clear: int) -> bool:
    if distance(command.goal_q - q, command.goal_r - r) <= clear + command.goal_within:
        for hexes in range(1, clear + 1):
            dq, dr = run(heading, hexes)
            if distance(command.goal_q - q - dq, command.goal_r - r - dr) < max(1, command.goal_within):
                return True
    return False


@kernel
def _way_round(waters: Waters, q: int, r: int, heading: int, clear: int, aim_q: int, aim_r: int) -> int:
    """The shortest way in two legs that starts on this heading. Foul ground on the second counts heavily."""
    least = 1 << 20
    for leg in range(min(LEG, max(1, clear)), max(1, clear) + 1, LEG):
        dq, dr = run(heading, leg)
        left_q, left_r = aim_q - q - dq, aim_r - r - dr
        if leg + distance(left_q, left_r) < least:
            foul = foul_between(waters, q + dq, r + dr, left_q, left_r)
            least = min(least, leg + distance(left_q, left_r) + (60 + 3 * foul if foul else 0))
    return least
