"""How far a ship can run before she meets the ground, a map's edge, or a hull that lies still."""

from typing import NamedTuple

from navalsim.captains.navigator.charts import MARGIN, OPEN_WATER, Offing, Sheet
from navalsim.captains.navigator.motion import MOST_HULLS, Motion
from navalsim.engine.core import BattleState, Ship, in_action, on_the_water, range_to
from navalsim.engine.hexes import advance, distance, offset, on_line
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, Each, ShipRecord
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.waters.sea import Sea

HULLS_WITHIN = 14  # hexes: he does not plan round one that is farther off
WIDE_BERTH = 2  # hexes from the ground, for a line that he would steer by


class Hulk(ShipRecord):
    """Working: the nth record is for the nth place among the neighbours. It leads to the ships that lie still."""

    here: I16  # the first such place from this one on, or the number of ships
    after: I16  # likewise, from the next


class Waters(NamedTuple):
    """The sea as one ship's navigator reads it."""

    sea: Sea
    offings: Each[Offing]
    sheet: Sheet
    motion: Motion


@inlined
def table_place(sea: Sea, q: int, r: int) -> int:
    """A hex's place in the tables of one draft, or -1 if it is beyond their margin."""
    column, row = offset(q, r)
    column, row, columns = column - sea.west + MARGIN, row - sea.north + MARGIN, sea.columns + 2 * MARGIN
    return row * columns + column if 0 <= column < columns and 0 <= row < sea.rows + 2 * MARGIN else -1


@kernel
def clearance(waters: Waters, q: int, r: int) -> int:
    """The hexes from here to the nearest ground, or to an edge that she must not cross, or fewer. 0 on either."""
    sea = waters.sea
    if not sea.rows:
        return OPEN_WATER
    column, row = offset(q, r)
    column, row = column - sea.west, row - sea.north
    inside, place = min(column, row, sea.columns - 1 - column, sea.rows - 1 - row) + 1, table_place(sea, q, r)
    clear = int(waters.offings[waters.sheet.offings + place].clear) if place >= 0 else min(1 - inside, OPEN_WATER)
    return max(0, min(clear, inside)) if waters.motion.keeps_on else clear


@kernel
def sea_room(waters: Waters, q: int, r: int, heading: int, zig: int, most: int) -> int:
    """The hexes of safe water ahead, up to `most`."""
    hexes = max(1, clearance(waters, q, r)) if waters.sea.rows else most + 1
    while hexes <= most:
        dq, dr = advance(heading, zig, hexes)
        clear = clearance(waters, q + dq, r + dr)
        if not clear:
            return hexes - 1
        hexes += clear
    return most


@kernel
def short_of_hulls(motion: Motion, q: int, r: int, heading: int, zig: int, most: int) -> int:
    """The hexes ahead, up to `most`, that no fixed hull is in."""
    for hull in range(motion.hulls):
        dq, dr = motion.hull_q[hull] - q, motion.hull_r[hull] - r
        hexes = distance(dq, dr)
        run_q, run_r = advance(heading, zig, hexes)
        if 0 < hexes <= most and run_q == dq and run_r == dr:
            most = hexes - 1
    return most


@inlined
def room(waters: Waters, q: int, r: int, heading: int, zig: int, most: int) -> int:
    """The hexes that she can run, up to `most`."""
    most = short_of_hulls(waters.motion, q, r, heading, zig, most) if waters.motion.hulls else most
    return sea_room(waters, q, r, heading, zig, most) if waters.sea.rows else most


@inlined
def cramped(waters: Waters, q: int, r: int, heading: int, zig: int) -> int:
    """The hexes that she would lack, here, of the water that he keeps in hand."""
    reserve = int(waters.motion.reserve)
    return reserve - sea_room(waters, q, r, heading, zig, reserve) if waters.sea.rows else 0


@kernel
def open_between(waters: Waters, q: int, r: int, to_q: int, to_r: int) -> bool:
    """Whether a straight line keeps off the ground, by as much as its ends do or by a wide berth."""
    hexes, clear = distance(to_q - q, to_r - r), clearance(waters, q, r)
    berth, step = max(1, min(WIDE_BERTH, clear, clearance(waters, to_q, to_r))), 0
    while True:
        step += max(1, clear - berth + 1)
        if step >= hexes:
            return True
        dq, dr = on_line(to_q - q, to_r - r, step, hexes, 1)
        clear = clearance(waters, q + dq, r + dr)
        if clear < berth:
            return False


@phase
def find_hulks(battle: BattleState, ships: Each[Ship], neighbours: Each[Neighbour], hulks: Each[Hulk]) -> None:
    """Until the first round is over, no ship has a speed yet."""
    following = len(ships)
    for place in range(len(ships) - 1, -1, -1):
        ship = ship_at(ships, neighbours, place)
        hulks[place].after = following
        still = on_the_water(ship) & ((not in_action(ship)) | ((battle.round > 1) & (not ship.speed)))
        following = hulks[place].here = place if still else following


@inlined
def note_hulls(
    ship: Ship, motion: Motion, ships: Each[Ship], neighbours: Each[Neighbour], hulks: Each[Hulk], quarry: int
) -> None:
    """Keep the nearest ships that lie still, but for the `quarry` that he means to lay alongside."""
    first, last = window(neighbours, ship, HULLS_WITHIN)
    place = hulks[first].here
    while place < last:
        other, place = ship_at(ships, neighbours, place), hulks[place].after
        if 0 < range_to(ship, other) <= HULLS_WITHIN and other.index != quarry:
            _keep_if_near(ship, motion, other.q, other.r)


@kernel
def _keep_if_near(ship: Ship, motion: Motion, q: int, r: int) -> None:
    """Of two that are as near, their places decide, and not their order in the file."""
    for hull in range(motion.hulls):
        kept_q, kept_r = int(motion.hull_q[hull]), int(motion.hull_r[hull])
        if (distance(q - ship.q, r - ship.r), q, r) < (distance(kept_q - ship.q, kept_r - ship.r), kept_q, kept_r):
            motion.hull_q[hull], motion.hull_r[hull], q, r = q, r, kept_q, kept_r
    if motion.hulls < MOST_HULLS:
        motion.hull_q[motion.hulls], motion.hull_r[motion.hulls] = q, r
        motion.hulls += 1
