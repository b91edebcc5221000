"""A line of battle: which ships are in it, how it lies, and whether it is in order."""

from navalsim.captains.commodore.bearings import heading_to
from navalsim.captains.view import View, fastest
from navalsim.engine.core import Fate, Ship, in_action, range_to
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord
from navalsim.rulebook.orders import NO_HEADING, NOBODY

ON_STATION = 2  # hexes
ASTRAY = 4  # hexes from her station, beyond which a ship steers for it and not with the line
CRAWL = 100  # hundredths of a hex a round
HURT_PERCENT, UNFIT_PERCENT = 80, 40  # of her hull left


class Post(ShipRecord):
    """Her place in a line, as the scenario gives it."""

    astern: I16  # the next ship, or NOBODY
    spacing: I8
    leads: Flag


class Place(ShipRecord):
    """Her place in it this round."""

    first: I16  # the ship whose `Line` is hers
    ahead: I16  # the nearest ship before her who is in the line
    rank: I16  # how many are before her; 0 for the guide, and for a ship that is in no line
    in_company: Flag  # she is the guide, or is not `ASTRAY`


class Line(ShipRecord):
    """Worked out afresh each round, in the record of the ship who `leads`."""

    guide: I16  # the first ship who is fit to be in it
    rear: I16
    ships: I16
    strays: I16  # those who are off station
    speed: I32  # the guide's, in hundredths of a hex
    foe_range: I8  # the least `Ship.foe_range` among them
    axis: I8  # the heading from rear to van
    heading: I8  # the course that all are to steer; NO_HEADING if the guide's captain chooses it
    in_succession: Flag
    hurt: Flag
    broken: Flag  # every ship fights for herself


@phase
def dress_lines(
    ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place], lines: Each[Line]
) -> None:
    for first in range(len(ships)):
        if posts[first].leads:
            line = lines[first]
            _close_up(first, line, ships, views, posts, places)
            line.heading, line.in_succession, line.broken = NO_HEADING, True, False
            if line.ships > 1:
                guide, rear = ships[line.guide], ships[line.rear]
                line.axis = heading_to(guide.q - rear.q, guide.r - rear.r)


@kernel
def _close_up(
    first: int, line: Line, ships: Each[Ship], views: Each[View], posts: Each[Post], places: Each[Place]
) -> None:
    """Ships that cannot keep their place leave the line, and those astern move up."""
    line.ships, line.strays, line.rear, line.hurt = 0, 0, NOBODY, False
    index = first
    while index != NOBODY:
        ship, view, place = ships[index], views[index], places[index]
        place.first, place.ahead, place.rank, place.in_company = first, line.rear, 0, False
        line.hurt |= ship.fate >= Fate.CRIPPLED or view.lashed or 100 * ship.hull <= HURT_PERCENT * ship.hull_full
        if _is_fit(ship, view):
            error = abs(range_to(ship, ships[line.rear]) - posts[index].spacing) if line.ships else 0
            line.foe_range = min(line.foe_range, ship.foe_range) if line.ships else ship.foe_range
            line.guide, line.strays = line.guide if line.ships else index, line.strays + (error > ON_STATION)
            place.rank, place.in_company = line.ships, error <= ASTRAY
            line.rear, line.ships = index, line.ships + 1
        index = posts[index].astern


@inlined
def _is_fit(ship: Ship, view: View) -> bool:
    handles = not (view.stuck or view.lashed) and fastest(view) >= CRAWL
    return in_action(ship) and not ship.prize and handles and 100 * ship.hull > UNFIT_PERCENT * ship.hull_full
