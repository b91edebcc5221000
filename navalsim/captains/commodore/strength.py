"""Fight or run: the whole strength of a side and its allies against that of all its enemies.

Strength is firepower times hull. Each ship both adds a weapon and shares the enemy's shot, so twice the ships are four
times as strong.
"""

from enum import IntEnum

from navalsim.captains.command import Command, Doctrine
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View
from navalsim.engine.core import Ship, in_action, is_foe, is_friend
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I8, I16, I32, I64, Each, Flag, ShipRecord
from navalsim.rulebook.orders import NOBODY

RAM_PERCENT = 10  # of her own hull: what a ram is reckoned to do in a round
HOPELESS_ODDS = 4  # to one, in strength


class Prospect(IntEnum):
    HOPELESS = 0
    DOUBTFUL = 1
    GOOD = 2


class Squadron(ShipRecord):
    """The nth record is side n's. All but `has_commodore` is worked out afresh each round."""

    firepower: I64
    hull: I32
    ships: I16  # in action
    any_ship: I16  # one of them, by whom to ask whether another side is an enemy
    prospect: I8
    has_warships: Flag
    faces_warships: Flag
    has_commodore: Flag


class Weight(ShipRecord):
    firepower: I32  # hundredths of a hull point a round; 0 if she has no part in a fight
    own_limits: Flag  # her doctrine says when she is to run or strike, and he does not overrule it


@phase
def weigh_sides(ships: Each[Ship], views: Each[View], weights: Each[Weight], squadrons: Each[Squadron]) -> None:
    sides = 0
    for ship in ships:
        sides = max(sides, ship.side + 1)
        ours = squadrons[ship.side]
        ours.firepower = ours.hull = ours.ships = 0
        ours.has_warships = ours.faces_warships = False
    for ship in ships:
        if in_action(ship):
            ours, firepower = squadrons[ship.side], _firepower(ship, views[ship.index])
            weights[ship.index].firepower = firepower
            ours.firepower += firepower
            ours.hull += ship.hull if firepower else 0
            ours.has_warships |= not views[ship.index].merchant
            ours.ships, ours.any_ship = ours.ships + 1, ship.index
    for side in range(sides):
        if squadrons[side].ships:
            _weigh_enemies(squadrons[side], sides, ships, squadrons)


@inlined
def _firepower(ship: Ship, view: View) -> int:
    """Her best arc, her ram, and a hundredth of a point for each hand who can board."""
    shot = view.heaviest * view.usual_hit // max(1, view.reload)
    weapons = shot + (RAM_PERCENT * ship.hull_full if view.ram_stroke else 0)
    return weapons + view.fighters if (weapons or not view.merchant) and not ship.prize else 0


@kernel
def _weigh_enemies(ours: Squadron, sides: int, ships: Each[Ship], squadrons: Each[Squadron]) -> None:
    firepower = hull = our_firepower = our_hull = 0
    for side in range(sides):
        theirs = squadrons[side]
        if theirs.ships and is_foe(ships[ours.any_ship], ships[theirs.any_ship]):
            firepower, hull = firepower + theirs.firepower, hull + theirs.hull
            ours.faces_warships |= theirs.has_warships
        elif theirs.ships and is_friend(ships[ours.any_ship], ships[theirs.any_ship]):
            our_firepower, our_hull = our_firepower + theirs.firepower, our_hull + theirs.hull
    strength = our_firepower * our_hull
    if strength >= firepower * hull:
        ours.prospect = Prospect.GOOD
    elif HOPELESS_ODDS * strength > firepower * hull:
        ours.prospect = Prospect.DOUBTFUL
    else:
        ours.prospect = Prospect.HOPELESS


@phase_in_action
def fight_or_run(
    ship: Ship, view: View, command: Command, weight: Weight, signal: Signal, squadrons: Each[Squadron]
) -> None:
    """Ships fight while there is hope. But merchants fight warships only as the stronger side, and with no hope run.

    A hurt ship that is told to fight keeps at it: she still shoots, and still draws fire from the rest. A captain who
    is given neither signal judges for himself, as does the last of his side.
    """
    ours = squadrons[ship.side]
    give(signal, Duty.FREE, NOBODY)
    signal.stand = False
    if not ours.has_commodore or ours.ships == 1 or ship.creature or command.doctrine == Doctrine.RUNNER:
        return
    wary = view.merchant and ours.faces_warships
    if weight.firepower and ours.prospect >= (Prospect.GOOD if wary else Prospect.DOUBTFUL):
        signal.duty, signal.stand = Duty.FIGHT, not weight.own_limits
    elif wary and ours.prospect == Prospect.HOPELESS and command.doctrine == Doctrine.AUTO:
        signal.duty = Duty.RUN


@inlined
def give(signal: Signal, duty: int, ship: int) -> None:
    """Replace a signal. Its place, heading and speed are left for the caller to add."""
    signal.duty, signal.ship = duty, ship
    signal.q = signal.r = signal.within = signal.speed = signal.heading = 0
