"""Who takes whom, once the fleets are in sight of each other. Until then each ship makes for the nearest enemy.

Every enemy near a ship is given a cost, in hundredths of a hex, and she is sent against the cheapest. To the range
he adds the turn that she would need. For a ship that shoots, he takes off something for an enemy whom consorts are
already about, and adds something for one who has friends at hand, so that his ships double on a part of the enemy.
Rammers are left to spread out, as two at one ship only foul each other.
"""

from navalsim.captains.command import NEAREST, Command
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, is_consort
from navalsim.engine.core import BattleState, Ship, angle_to, in_action, is_foe, range_to
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I32, Each, ShipRecord
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.motion.neighbours import FAR, IN_SIGHT, Neighbour, prefers, ship_at, window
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


@phase_in_action
def count_company(ship: Ship, company: Company, ships: Each[Ship], neighbours: Each[Neighbour]) -> None:
    foes = friends = 0
    if ship.foe_range < IN_SIGHT:
        first, last = window(neighbours, ship, AT_HAND)
        for place in range(first, last):
            other = ship_at(ships, neighbours, place)
            foes += _nearness(ship, other) * is_foe(other, ship) * in_action(other)
            friends += _nearness(ship, other) * (is_consort(ship, other) and other.index != ship.index)
    company.foes, company.friends = foes, friends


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
    best, least = NOBODY, FAR
    first, last = window(neighbours, ship, IN_SIGHT)
    for place in range(first, last):
        foe = ship_at(ships, neighbours, place)
        apart = range_to(ship, foe)
        if apart > IN_SIGHT or not is_foe(ship, foe):
            continue
        cost = 100 * apart + TURN_COST * abs(angle_to(ship, foe))
        if not view.ram_stroke:
            hers = companies[foe.index]
            cost += SUPPORT_COST * hers.friends - DOUBLING * min(hers.foes - _nearness(ship, foe), ENOUGH)
            if cost <= least and apart <= ship.reach and not clear_line(sea, chart, ships, neighbours, ship, foe):
                cost += MASKED_COST
        if cost < least or (cost == least and prefers(battle, ship, foe, ships[best])):
            best, least = foe.index, cost
    signal.ship = best
