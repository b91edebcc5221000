"""Leading a line of battle.

The line keeps the bearing on which its ships lie from one another, and its guide is the first of them who is fit to
lead. To close an enemy who is abeam of it, the ships bear down together, and at their range haul up together:

      >  >  >  >            v  v  v  v
                                                  >  >  >  >
      x  x  x  x            x  x  x  x            x  x  x  x

To reach one who is far ahead, they turn in succession, in the guide's wake.
"""

from navalsim.captains.command import Command, Doctrine
from navalsim.captains.commodore.bearings import cruising_speed, heading_to, hexes_along
from navalsim.captains.commodore.strength import give
from navalsim.captains.errands import Errand
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, fastest
from navalsim.engine.core import BattleState, Fate, Ship, angle_to, in_action, range_to
from navalsim.engine.hexes import advance, distance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, Each, Flag, ShipRecord
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.mechanics.waters.sea import Sea, Sounding, shoal_between
from navalsim.rulebook.orders import NO_HEADING, NOBODY

ON_STATION = 2  # hexes
CRAWL = 100  # hundredths of a hex a round
PACE_PERCENT, WAITING_PERCENT = 80, 40  # of the slowest ship's speed: with all on station, and while some are not
HURT_PERCENT, UNFIT_PERCENT = 90, 40  # of her hull left
CLOSEST_RANGE = 3  # hexes at which a line may choose to fight
CHARGE_ROUNDS = 2  # ships that fight hand to hand are let go so long before they meet the enemy
WAIT_ROUNDS = 2
BOWS_ON = 5
ODD_PERCENT = 87
HOLD, HOLD_SLOW, HOLD_TACK = 105, 130, 300
LIGHT_BROADSIDE = 2  # points of damage: too little to keep a line for


class Post(ShipRecord):
    """Her place in a line, as the scenario gives it."""

    astern: I16  # the next ship, or NOBODY
    spacing: I8
    leads: Flag


class Place(ShipRecord):
    """Her place in it this round."""

    first: I16  # the ship whose `Line` is hers
    ahead: I16  # the nearest ship before her who is in the line
    near: Flag
    rank: I16  # how many are before her; 0 for the guide, and for a ship that is in no line


class Line(ShipRecord):
    """Worked out afresh each round, in the record of the ship who `leads`."""

    guide: I16
    rear: I16
    ships: I16
    strays: I16  # those who are off station
    speed: I16  # the guide's, in hundredths of a hex
    axis: I8  # the heading from rear to van
    heading: I8  # the course that all are to steer; NO_HEADING if the guide's captain chooses it
    in_succession: Flag
    hurt: Flag
    broken: Flag  # every ship fights for herself


@phase
def lead_lines(
    battle: BattleState,
    sea: Sea,
    ships: Each[Ship],
    views: Each[View],
    commands: Each[Command],
    errands: Each[Errand],
    signals: Each[Signal],
    posts: Each[Post],
    places: Each[Place],
    lines: Each[Line],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
) -> None:
    for first in range(len(ships)):
        if not posts[first].leads:
            continue
        line = lines[first]
        _close_up(first, line, ships, views, posts, places)
        if line.ships < 2:
            continue
        guide, signal = ships[line.guide], signals[line.guide]
        line.axis = heading_to(guide.q - ships[line.rear].q, guide.r - ships[line.rear].r)
        line.heading, line.in_succession, line.broken = NO_HEADING, True, False
        _count_strays(line, ships, posts, places)
        has_orders = errands[line.guide].overruled or commands[line.guide].doctrine != Doctrine.LINE
        if not has_orders and (signal.duty == Duty.FREE or signal.duty == Duty.FIGHT):
            _engage(battle, sea, line, signal, commands[line.guide], ships, views, neighbours, chart)
        if not has_orders and (signal.duty == Duty.GOTO or signal.duty == Duty.COURSE):
            signal.speed = line.speed = _pace(battle, line, ships, views, posts, places)


@kernel
def _close_up(
    first: int, line: Line, ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place]
) -> None:
    """Ships that cannot keep their place leave the line, and those astern move up."""
    line.ships, line.rear, line.hurt = 0, NOBODY, False
    index = first
    while index != NOBODY:
        ship, view, place = ships[index], views[index], places[index]
        place.first, place.ahead, place.rank = first, line.rear, 0
        line.hurt |= ship.fate >= Fate.CRIPPLED or view.lashed or 100 * ship.hull <= HURT_PERCENT * ship.hull_full
        handles = not (view.stuck or view.lashed) and fastest(view) >= CRAWL
        if in_action(ship) and handles and 100 * ship.hull > UNFIT_PERCENT * ship.hull_full:
            line.guide = line.guide if line.ships else index
            place.rank, line.rear, line.ships = line.ships, index, line.ships + 1
        index = posts[index].astern


@kernel
def _count_strays(line: Line, ships: Each[Ship], posts: Each[Post], places: Each[Place]) -> None:
    line.strays, index = 0, int(line.guide)
    while index != NOBODY:
        if places[index].rank:
            error = abs(range_to(ships[index], ships[places[index].ahead]) - posts[index].spacing)
            line.strays, places[index].near = line.strays + (error > ON_STATION), error <= 2 * ON_STATION
        index = posts[index].astern


@kernel
def _engage(
    battle: BattleState,
    sea: Sea,
    line: Line,
    signal: Signal,
    command: Command,
    ships: Each[Ship],
    views: Each[View],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
) -> None:
    """Give the guide a course that lays the line alongside the enemy, or else break it."""
    guide, rear, view = ships[line.guide], ships[line.rear], views[line.guide]
    leading = nearest_foe(battle, guide, ships, neighbours)
    if leading == NOBODY:
        return
    foe, rear_foe = ships[leading], ships[nearest_foe(battle, rear, ships, neighbours)]
    wanted = command.range or max(CLOSEST_RANGE, guide.reach // 3)
    line.broken = _is_melee(line, wanted, guide, view, foe, rear, rear_foe)
    if line.broken:
        return
    # Where the enemy lies from the line, taking its two ends together.
    dq, dr = (foe.q + rear_foe.q - guide.q - rear.q) // 2, (foe.r + rear_foe.r - guide.r - rear.r) // 2
    along, across = hexes_along(dq, dr, line.axis), hexes_along(dq, dr, turn(line.axis, 3))
    off_the_van = 2 * along > abs(across) and not view.delay
    line.in_succession = off_the_van and along > 2 * abs(across) and range_to(guide, foe) > 2 * guide.reach
    give(signal, Duty.COURSE, NOBODY)
    if off_the_van and _has_broadside(view) and _is_coming(foe, guide, range_to(guide, rear), view):
        line.in_succession, line.speed = True, fastest(view)
        line.heading = signal.heading = _across(battle, heading_to(dq, dr), guide, view, guide.heading)
        return
    run = view.delay * CRAWL // 100  # before a turn takes effect
    her_q, her_r = advance(foe.heading, 0, foe.speed // 100)
    closing = max(0, hexes_along(her_q, her_r, turn(line.axis, 9 if across > 0 else 3))) * (view.delay + WAIT_ROUNDS)
    if not _has_broadside(view):
        wanted = 0
    elif abs(across) <= wanted + ON_STATION + run + closing and abs(along) <= guide.reach + closing:
        line.heading = signal.heading = _across(battle, turn(line.axis, 3), guide, view, foe.heading)
        hers = hexes_along(her_q, her_r, line.heading)
        line.speed = max(CRAWL, 100 * hers + 50 * hexes_along(dq, dr, line.heading))
        return
    off_q, off_r = advance(turn(line.axis, 3 if across < 0 else 9), 0, wanted)
    dq, dr = dq + off_q, dr + off_r
    if shoal_between(sea, chart, guide, foe, view.draft):
        signal.duty, signal.q, signal.r, signal.within = Duty.GOTO, guide.q + dq, guide.r + dr, ON_STATION
        line.in_succession = True
    else:
        line.heading = signal.heading = _best_course(battle, dq, dr, guide, view)
        line.speed = max(CRAWL, 100 * (distance(dq, dr) - run))


@kernel
def _best_course(battle: BattleState, dq: int, dr: int, guide: Ship, view: View) -> int:
    """The heading that gains most towards a place. A whole line is slow to turn, so it holds a fair one."""
    best, most, held = int(guide.heading), -1, _course_of(guide, view)
    for heading in range(12):
        gain = cruising_speed(battle, view, heading) * hexes_along(100 * dq, 100 * dr, heading)
        gain = gain * (ODD_PERCENT if heading % 2 else 100)
        beating = not cruising_speed(battle, view, heading_to(dq, dr))
        if heading == held:
            gain = gain * (HOLD_TACK if beating else HOLD_SLOW if view.delay else HOLD) // 100
        if gain > most:
            best, most = heading, gain
    return best


@inlined
def _is_coming(foe: Ship, guide: Ship, length: int, view: View) -> bool:
    """She stands towards the line, and will be in range by the time that it can have turned across her path."""
    run = (length + ON_STATION) * foe.speed // max(CRAWL, fastest(view) * PACE_PERCENT // 100)
    return abs(angle_to(foe, guide)) <= BOWS_ON and range_to(guide, foe) <= foe.reach + run


@inlined
def _has_broadside(view: View) -> bool:
    return bool(view.power[Arc.BROADSIDE] > LIGHT_BROADSIDE and not (view.ram_stroke or view.grapnel))


@inlined
def _course_of(ship: Ship, view: View) -> int:
    return view.turning_to if view.turning_in else ship.heading


@kernel
def _is_melee(line: Line, wanted: int, guide: Ship, view: View, foe: Ship, rear: Ship, rear_foe: Ship) -> bool:
    """A line is for trading broadsides with another. Once it is hurt by any other enemy, it is every ship for herself.

    So it is, too, on coming up with an enemy who lies still; and for ships that ram or board, when they charge.
    """
    gap = min(range_to(guide, foe), range_to(rear, rear_foe))
    if not _has_broadside(view):
        return gap <= CLOSEST_RANGE + (fastest(view) + foe.speed) // 100 or (line.hurt and gap <= foe.reach)
    if not (foe.speed or rear_foe.speed) and gap <= wanted + ON_STATION:
        return True
    parallel = _lies_along(foe, line.axis) and _lies_along(rear_foe, line.axis)
    in_order = 2 * line.strays < line.ships and gap > 1
    return line.hurt and gap <= 2 * max(guide.reach, foe.reach) and not (parallel and in_order)


@inlined
def _lies_along(ship: Ship, axis: int) -> bool:
    points = headings_between(ship.heading, axis)
    return min(points, 6 - points) <= 1


@kernel
def _across(battle: BattleState, direction: int, guide: Ship, view: View, favoured: int) -> int:
    """The course that brings a direction abeam by the lesser turn; with little to choose, the one nearer `favoured`."""
    best, least = guide.heading, 1 << 30
    for heading in range(12):
        if cruising_speed(battle, view, heading) >= CRAWL:
            cost = 16 * abs(headings_between(heading, direction) - 3) + 2 * headings_between(
                heading, _course_of(guide, view)
            )
            cost += headings_between(heading, favoured)
            if cost < least:
                best, least = heading, cost
    return best


@kernel
def _pace(
    battle: BattleState, line: Line, ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place]
) -> int:
    """The guide leaves the slowest ship something in hand. Where ships come round one by one, she crawls meanwhile."""
    guide = ships[line.guide]
    heading = _course_of(guide, views[line.guide]) if line.heading == NO_HEADING else line.heading
    slowest, turning, index = fastest(views[line.guide]), False, int(line.guide)
    while index != NOBODY:
        if places[index].rank or index == line.guide:
            slowest = min(slowest, cruising_speed(battle, views[index], heading) or slowest)
            turning |= ships[index].heading != heading and (index == line.guide or places[index].near)
        index = posts[index].astern
    if turning and views[line.guide].delay:
        return CRAWL
    pace = slowest * (WAITING_PERCENT if line.strays else 55 if views[line.guide].delay else PACE_PERCENT) // 100
    if line.heading != NO_HEADING:
        pace = min(pace, line.speed)
    return max(CRAWL, pace // 100 * 100)
