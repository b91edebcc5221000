"""Leading a line of battle: its course and pace, and when to break it.

To close an enemy who is abeam of the line, its ships bear down together, and at their range haul up together:

      >  >  >  >            v  v  v  v
                                                  >  >  >  >
      x  x  x  x            x  x  x  x            x  x  x  x

To reach one who is far ahead, or to lie across the path of one who comes from there, they turn in succession.
Ships that must wait for their turns come round at different times, so they always turn together, at a crawl,
and close another line by edging down on it.
"""

from navalsim.captains.command import Command, Doctrine
from navalsim.captains.commodore.bearings import best_course, course_across, cruising_speed, heading_to, hexes_along
from navalsim.captains.commodore.line import CRAWL, ON_STATION, Line, Place, Post
from navalsim.captains.commodore.strength import Prospect, Squadron, give
from navalsim.captains.errands import Errand
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, fastest
from navalsim.engine.core import BattleState, Ship, angle_to, range_to
from navalsim.engine.hexes import advance, distance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import IN_SIGHT, Neighbour, nearest_foe
from navalsim.mechanics.waters.sea import Sea, Sounding, shoal_between
from navalsim.rulebook.orders import NO_HEADING, NOBODY

# Percent of the slowest ship's speed. Ships that could run into the next ahead within a round keep to the careful one.
PACE, CAREFUL_PACE, WAITING_PACE = 80, 55, 40
CLOSEST_RANGE = 3  # hexes at which a line chooses to fight
REACH_PARTS = 3  # or one part in so many of its reach, if that is more
WAIT_ROUNDS = 2  # it does not turn towards an enemy who will have come to it in so many
ROOM_TO_FORM = 30  # hexes from the enemy, beyond which a broken line forms again
BOWS_ON, STERN_ON = 5, 9  # in units of 15 degrees off an enemy's bow


@phase
def lead_lines(
    battle: BattleState,
    sea: Sea,
    ships: Each[Ship],
    views: Each[View],
    commands: Each[Command],
    errands: Each[Errand],
    signals: Each[Signal],
    squadrons: Each[Squadron],
    posts: Each[Post],
    places: Each[Place],
    lines: Each[Line],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
) -> None:
    """A guide who has orders or a doctrine of her own is left to them, and the rest follow in her wake."""
    for first in range(len(ships)):
        line = lines[first]
        if not posts[first].leads or line.ships < 2:
            continue
        guide, view, signal, command = ships[line.guide], views[line.guide], signals[line.guide], commands[line.guide]
        if errands[line.guide].overruled or command.doctrine != Doctrine.LINE:
            continue
        turning = _is_turning(line, ships, views, posts, places)
        leading = nearest_foe(battle, guide, ships, neighbours)
        if leading != NOBODY and (signal.duty == Duty.FREE or signal.duty == Duty.FIGHT):
            rear = ships[line.rear]
            foe, rear_foe = ships[leading], ships[nearest_foe(battle, rear, ships, neighbours)]
            wanted = command.range or max(CLOSEST_RANGE, guide.reach // REACH_PARTS)
            flies = foe.speed > 0 and abs(angle_to(foe, guide)) >= STERN_ON
            routed = flies and squadrons[foe.side].prospect == Prospect.HOPELESS
            formed = _keeps_line(foe, places, lines) or _keeps_line(rear_foe, places, lines)
            formed = formed and not views[foe.index].moored
            line.broken = routed or _is_melee(line, formed, wanted, guide, view, foe, rear, rear_foe)
            if not line.broken:
                give(signal, Duty.COURSE, NOBODY)
                _engage(battle, line, formed, wanted, command.range > 0, guide, view, foe, rear, rear_foe)
                # One turn is finished before the next is begun.
                line.heading = signal.heading = _course_of(guide, view) if turning else line.heading
                if range_to(guide, foe) > guide.reach and shoal_between(sea, chart, guide, foe, view.draft):
                    signal.duty, signal.q, signal.r, signal.within = Duty.GOTO, foe.q, foe.r, wanted
                    line.heading, line.in_succession = NO_HEADING, True
        if signal.duty == Duty.GOTO or signal.duty == Duty.COURSE:
            turning |= view.delay > 0 and line.heading != NO_HEADING and line.heading != guide.heading
            signal.speed = line.speed = CRAWL if turning else _pace(battle, line, ships, views, posts, places)


@inlined
def _course_of(ship: Ship, view: View) -> int:
    return view.turning_to if view.turning_in else ship.heading


@inlined
def _has_broadside(view: View) -> bool:
    return bool(view.power[Arc.BROADSIDE] > 0 and not (view.ram_stroke or view.grapnel))


@kernel
def _is_turning(line: Line, ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place]) -> bool:
    """Whether some ship is still waiting to come round to the guide's course."""
    index, course = int(line.guide), _course_of(ships[line.guide], views[line.guide])
    while index != NOBODY:
        if places[index].in_company and views[index].turning_in and views[index].turning_to == course:
            return True
        index = posts[index].astern
    return False


@kernel
def _is_melee(
    line: Line, formed: bool, wanted: int, guide: Ship, view: View, foe: Ship, rear: Ship, rear_foe: Ship
) -> bool:
    """A line is for trading broadsides with an enemy who is `formed` too. Once hurt by any other, it is let go.

    So it is when it is hurt and half astray; on coming up with an enemy who lies still; and when rammers charge.
    """
    gap = min(range_to(guide, foe), range_to(rear, rear_foe))
    gap = min(gap, line.foe_range) if line.foe_range < IN_SIGHT else gap
    if line.hurt and 2 * line.strays >= line.ships and gap <= ROOM_TO_FORM:
        return True
    if not _has_broadside(view):
        return gap <= CLOSEST_RANGE + (fastest(view) + foe.speed) // 100 or (line.hurt and gap <= foe.reach)
    if not (foe.speed or rear_foe.speed or formed) and gap <= wanted + ON_STATION:
        return True
    return line.hurt and gap <= max(guide.reach, foe.reach) and not (formed and gap > 1)


@inlined
def _keeps_line(ship: Ship, places: Each[Place], lines: Each[Line]) -> bool:
    """As anyone can see from how she and her consorts lie."""
    line = lines[places[ship.index].first]
    return places[ship.index].in_company and line.ships > 1 and 2 * line.strays < line.ships


@kernel
def _engage(
    battle: BattleState,
    line: Line,
    formed: bool,
    wanted: int,
    insists: bool,
    guide: Ship,
    view: View,
    foe: Ship,
    rear: Ship,
    rear_foe: Ship,
) -> None:
    """Set the course and the most speed that lay the line alongside the enemy, at the `wanted` range.

    Where every turn risks irons, any range within reach will do, unless the doctrine `insists` on one; and a line with
    a slow helm does not turn towards a crowd that is coming to it.
    """
    # Where the enemy lies from the line, taking its two ends together.
    dq, dr = (foe.q + rear_foe.q - guide.q - rear.q) // 2, (foe.r + rear_foe.r - guide.r - rear.r) // 2
    along, across = hexes_along(dq, dr, line.axis), hexes_along(dq, dr, turn(line.axis, 3))
    course, near_side = _course_of(guide, view), turn(line.axis, 9 if across >= 0 else 3)
    off_the_van = 2 * along > abs(across) and not view.delay
    line.in_succession = off_the_van and along > 2 * abs(across) and range_to(guide, foe) > 2 * guide.reach
    her_q, her_r = advance(foe.heading, 0, foe.speed // 100)
    closing = max(0, hexes_along(her_q, her_r, near_side)) * (view.delay + WAIT_ROUNDS)
    near_enough = wanted + ON_STATION + view.delay * CRAWL // 100 + closing
    if view.risk and not insists:
        near_enough = max(near_enough, guide.reach)
    comes = abs(angle_to(foe, guide)) <= BOWS_ON and (foe.speed > 0 or battle.round == 1)
    awaits = view.delay > 0 and comes and not formed
    if not _has_broadside(view):
        line.heading, line.speed = best_course(battle, view, dq, dr, course), fastest(view)
    elif off_the_van and not formed and _is_coming(foe, guide, range_to(guide, rear), view):
        line.heading = course_across(battle, view, heading_to(dq, dr), course, course)
        line.in_succession, line.speed = True, fastest(view)
    elif awaits or (abs(across) <= near_enough and abs(along) <= guide.reach + closing):
        line.heading = course_across(battle, view, near_side, course, foe.heading)
        line.speed = 100 * hexes_along(her_q, her_r, line.heading) + 100 * hexes_along(dq, dr, line.heading) // 2
    elif view.delay and formed and abs(along) <= abs(across) + guide.reach:
        # The less the turn, the less it scatters ships that come round at different times.
        abeam = course_across(battle, view, near_side, course, foe.heading)
        edging = turn(abeam, 1 if headings_between(turn(abeam, 1), near_side) > 3 else -1)
        line.heading = edging if cruising_speed(battle, view, edging) else abeam
        line.speed = fastest(view) + 100 * hexes_along(dq, dr, abeam) // 2
    else:
        off_q, off_r = advance(near_side, 0, wanted)
        line.heading = best_course(battle, view, dq + off_q, dr + off_r, course)
        line.speed = min(fastest(view), 100 * distance(dq + off_q, dr + off_r) - view.delay * CRAWL)


@inlined
def _is_coming(foe: Ship, guide: Ship, length: int, view: View) -> bool:
    """She stands towards the line, and will be in range by the time that it can have turned across her path."""
    run = (length + ON_STATION) * foe.speed // max(CRAWL, fastest(view) * PACE // 100)
    return abs(angle_to(foe, guide)) <= BOWS_ON and range_to(guide, foe) <= foe.reach + run


@kernel
def _pace(
    battle: BattleState, line: Line, ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place]
) -> int:
    """The guide leaves the slowest ship something in hand, and more while some are off station."""
    view = views[line.guide]
    heading = ships[line.guide].heading if line.heading == NO_HEADING else line.heading
    slowest, swinging, index = fastest(view), False, int(line.guide)
    while index != NOBODY:
        if places[index].in_company or places[index].rank:
            slowest = min(slowest, cruising_speed(battle, views[index], heading) or slowest)
            swinging |= places[index].in_company and headings_between(ships[index].heading, heading) > 1
        index = posts[index].astern
    if swinging and line.heading != NO_HEADING and not (line.in_succession or view.sail_arc or view.oar_arc):
        return CRAWL  # they may not all come round as fast, and need no way on for it
    in_column = line.in_succession or headings_between(heading, line.axis) % 6 == 0
    careful = view.delay > 0 or (in_column and slowest * PACE // 100 >= 100 * posts[line.guide].spacing)
    pace = slowest * (WAITING_PACE if line.strays else CAREFUL_PACE if careful else PACE) // 100
    return max(CRAWL, (pace if line.heading == NO_HEADING else min(pace, line.speed)) // 100 * 100)
