"""Who takes whom, once the fleets are in sight of each other. Until then each ship makes for the nearest enemy.

Every enemy near a ship is given a cost, in hundredths of a hex, and she is sent against the cheapest. To the range
he adds the turn that she would need. For a ship that shoots, he takes off something for an enemy whom consorts are
already about, and adds something for one who has friends at hand, so that his ships double on a part of the enemy.
Rammers are left to spread out, as two at one ship only foul each other.
"""

from navalsim.captains.command import NEAREST, Command
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship, angle_to, at_war, in_action, is_foe, is_friend, range_to
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I32, Each, ShipRecord
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.motion.neighbours import FAR, IN_SIGHT, Neighbour, past, prefers, ship_at, window
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY

AT_HAND = 12  # hexes. A ship counts for as many as she is nearer than this
TURN_COST = 80  # for each 15 degrees off her bow
DOUBLING, ENOUGH = 12, 20  # off the cost for each count of consorts about an enemy, up to so many
SUPPORT_COST = 8  # for each count of that enemy's own friends
MASKED_COST = 300  # for an enemy in range, with a hull or land in the line of fire


class Company(ShipRecord):
    """The ships `AT_HAND` to her, counted by their nearness."""

    foes: I32
    friends: I32


@phase
def count_company(ships: Each[Ship], companies: Each[Company], neighbours: Each[Neighbour]) -> None:
    """Each pair is measured once. A ship with no enemy in sight counts none."""
    for company in companies:
        company.foes = company.friends = 0
    for place in range(len(ships)):
        ship = ship_at(ships, neighbours, place)
        foes, friends = companies[ship.index].foes, companies[ship.index].friends
        for later in range(place + 1, past(neighbours, place, AT_HAND) if in_action(ship) else 0):
            other = ship_at(ships, neighbours, later)
            nearness, hers = _nearness(ship, other) * in_action(other), companies[other.index]
            if is_friend(ship, other):
                friends, hers.friends = friends + nearness, hers.friends + nearness
            else:
                foes, hers.foes = foes + nearness * at_war(other, ship), hers.foes + nearness * at_war(ship, other)
        sighted = ship.foe_range < IN_SIGHT
        companies[ship.index].foes, companies[ship.index].friends = foes * sighted, friends * sighted


@inlined
def _nearness(ship: Ship, other: Ship) -> int:
    return max(0, AT_HAND - range_to(ship, other))


@phase_in_action
def choose_targets(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    view: View,
    command: Command,
    signal: Signal,
    ships: Each[Ship],
    companies: Each[Company],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
) -> None:
    """A ship whose doctrine names a target is left to it."""
    if signal.duty != Duty.FIGHT or command.target != NEAREST or ship.foe_range >= IN_SIGHT:
        return
    # A line of fire is dear to check, and the cheapest enemy's is usually clear. If so, no other can be cheaper.
    best = _cheapest(battle, sea, ship, view, ships, companies, neighbours, chart, False)
    if best != NOBODY and _is_masked(sea, ship, view, ships[best], ships, neighbours, chart):
        best = _cheapest(battle, sea, ship, view, ships, companies, neighbours, chart, True)
    signal.ship = best


@inlined
def _cheapest(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    view: View,
    ships: Each[Ship],
    companies: Each[Company],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    checks_lines: bool,
) -> int:
    best, least = NOBODY, FAR
    first, last = window(neighbours, ship, IN_SIGHT)
    for place in range(first, last):
        foe = ship_at(ships, neighbours, place)
        if is_friend(ship, foe):
            continue
        apart = range_to(ship, foe)
        if (apart > IN_SIGHT) | (not is_foe(ship, foe)):
            continue
        cost = 100 * apart + TURN_COST * abs(angle_to(ship, foe))
        if not view.ram_stroke:
            hers = companies[foe.index]
            cost += SUPPORT_COST * hers.friends - DOUBLING * min(hers.foes - _nearness(ship, foe), ENOUGH)
        if checks_lines and cost <= least and _is_masked(sea, ship, view, foe, ships, neighbours, chart):
            cost += MASKED_COST
        if cost == least and prefers(battle, ship, foe, ships[best]):
            best = foe.index
        best, least = foe.index if cost < least else best, min(cost, least)
    return best


@inlined
def _is_masked(
    sea: Sea, ship: Ship, view: View, foe: Ship, ships: Each[Ship], neighbours: Each[Neighbour], chart: Each[Sounding]
) -> bool:
    in_range = not view.ram_stroke and range_to(ship, foe) <= ship.reach
    return in_range and not clear_line(sea, chart, ships, neighbours, ship, foe)
