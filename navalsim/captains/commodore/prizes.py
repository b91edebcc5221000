"""Prizes: who goes to man one, and what she does then."""

from navalsim.captains.command import Command, Skill
from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship, range_to
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import Neighbour, is_nearer, nearest_foe
from navalsim.mechanics.outcome.prizes import CarryOver, Colours, PrizeLaw, PrizeOrder, hands_to_spare, may_man
from navalsim.rulebook.orders import NOBODY


@phase_in_action
def see_to_prizes(
    battle: BattleState,
    law: PrizeLaw,
    ship: Ship,
    command: Command,
    view: View,
    crew: Crew,
    signal: Signal,
    wish: PrizeOrder,
    ships: Each[Ship],
    colours: Each[Colours],
    neighbours: Each[Neighbour],
    table: CarryOver,
) -> None:
    """Any captain retakes a ship of his own side, and with `prizes` mans an enemy's. A prize master only runs.

    A warship goes out of her way for it if the hulk is nearer than any enemy.
    """
    wish.man, best = NOBODY, NOBODY
    if ship.prize:
        give(signal, Duty.RUN, NOBODY)
    if command.skill == Skill.RANDOM or not hands_to_spare(ship, crew, table):
        return
    for hulk in ships:
        wanted = colours[ship.index].wants_prizes or colours[hulk.index].party == ship.party
        if wanted and may_man(ship, hulk) and is_nearer(battle, ship, hulk, ships, best):
            best = hulk.index
    if best == NOBODY:
        return
    hulk, apart, foe = ships[best], range_to(ship, ships[best]), nearest_foe(battle, ship, ships, neighbours)
    # To hoist her colours again under an enemy's weapons would only have her strike again.
    covered = foe != NOBODY and range_to(hulk, ships[foe]) <= max(law.hexes, ships[foe].reach)
    if covered and (colours[best].party == ship.party or hulk.party == ship.party):
        return
    if apart <= law.hexes:
        wish.man = best
    elif (foe == NOBODY or apart < range_to(ship, ships[foe])) and not view.merchant and signal.duty != Duty.RUN:
        give(signal, Duty.GOTO, NOBODY)
        signal.q, signal.r, signal.within = hulk.q, hulk.r, max(1, law.hexes - 1)
