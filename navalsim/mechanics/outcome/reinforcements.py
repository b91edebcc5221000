"""Ships that join a battle after it has begun."""

from navalsim.engine.core import BattleState, Fate, Ship, on_the_water, range_to
from navalsim.engine.dice import lot, whim
from navalsim.engine.hexes import advance
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, Each, Flag, ShipRecord
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, chart_place, hazard_at
from navalsim.rulebook.orders import NOBODY

JOINING = purpose("joining")
JOINED = event("joined")
FARTHEST = 40  # hexes from her own that are searched: room for the greatest fleet


class Arrival(ShipRecord):
    round: I32  # the first in which she moves
    now: Flag
    displaced: Flag  # her own hex is taken


@phase
def bring_reinforcements(
    ref: Referee, sea: Sea, ships: Each[Ship], arrivals: Each[Arrival], ways: Each[Way], chart: Each[Sounding]
) -> None:
    """She appears at the end of the round before: in her own hex, or else the nearest free one that floats her."""
    battle = ref.battle
    for ship in ships:
        arrivals[ship.index].now = ship.fate == Fate.AWAITED and arrivals[ship.index].round <= battle.round + 1
    for ship in ships:
        arrival = arrivals[ship.index]
        arrival.displaced = arrival.now and sea.alongside > 0 and _hex_is_taken(battle, ship, ships, arrivals)
    for ship in ships:
        if arrivals[ship.index].now and not arrivals[ship.index].displaced:
            _join(ref, ship)
    index = _next_displaced(battle, ships, arrivals)
    while index != NOBODY:
        arrivals[index].displaced = False
        if _shift_berth(battle, sea, chart, ships[index], ways[index].draft, ships):
            _join(ref, ships[index])
        index = _next_displaced(battle, ships, arrivals)


@kernel
def _join(ref: Referee, ship: Ship) -> None:
    ship.fate, ref.battle.quiet = Fate.AFLOAT, 0
    note(ref, JOINED, ship)


@kernel
def _goes_first(battle: BattleState, ship: Ship, other: Ship) -> bool:
    return lot(battle, ship, ship, JOINING) > lot(battle, other, other, JOINING)


@kernel
def _hex_is_taken(battle: BattleState, ship: Ship, ships: Each[Ship], arrivals: Each[Arrival]) -> bool:
    taken = False
    for other in ships:
        if not range_to(ship, other):
            taken |= on_the_water(other) or (arrivals[other.index].now and _goes_first(battle, other, ship))
    return taken


@kernel
def _next_displaced(battle: BattleState, ships: Each[Ship], arrivals: Each[Arrival]) -> int:
    first = NOBODY
    for ship in ships:
        if arrivals[ship.index].displaced and (first == NOBODY or _goes_first(battle, ship, ships[first])):
            first = ship.index
    return first


@kernel
def _shift_berth(
    battle: BattleState, sea: Sea, chart: Each[Sounding], ship: Ship, draft: int, ships: Each[Ship]
) -> bool:
    """Search ring by ring, from a point of each that a die gives. False if there is no room."""
    for ring in range(1, FARTHEST + 1):
        start = whim(battle, ship, JOINING, 6 * ring, ring)
        for place in range(start, start + 6 * ring):
            corner = 2 * (place // ring % 6)
            out_q, out_r = advance(corner, 0, ring)
            along_q, along_r = advance((corner + 4) % 12, 0, place % ring)
            q, r = ship.q + out_q + along_q, ship.r + out_r + along_r
            on_the_map = not sea.edged or chart_place(sea, q, r) >= 0
            if on_the_map and hazard_at(sea, chart, q, r, draft) == Ground.SEA and _is_free(ships, q, r):
                ship.q, ship.r = q, r
                return True
    return False


@kernel
def _is_free(ships: Each[Ship], q: int, r: int) -> bool:
    for other in ships:
        if other.q == q and other.r == r and on_the_water(other):
            return False
    return True
