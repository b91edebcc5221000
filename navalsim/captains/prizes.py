"""Captains and prizes: going to man one, and sailing her off."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe, prefers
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
    intent: Intent,
    orders: Orders,
    wish: PrizeOrder,
    ships: Each[Ship],
    colours: Each[Colours],
    neighbours: Each[Neighbour],
    table: CarryOver,
) -> None:
    """Any captain retakes a ship of his own side, and with `prizes` mans an enemy's. A prize master only runs."""
    wish.man, best, foe = NOBODY, NOBODY, nearest_foe(battle, ship, ships, neighbours)
    if ship.prize:
        orders.flee, orders.grapple, orders.board = True, NOBODY, NOBODY
        intent.tactic, intent.bound = Doctrine.AUTO if foe == NOBODY else Doctrine.RUNNER, False
    if command.skill == Skill.RANDOM or orders.flee or not hands_to_spare(ship, crew, table):
        return
    for hulk in ships:
        if may_man(ship, hulk) and (colours[ship.index].wants_prizes or colours[hulk.index].party == ship.party):
            gain = 1 if best == NOBODY else range_to(ship, ships[best]) - range_to(ship, hulk)
            if gain > 0 or (gain == 0 and prefers(battle, ship, hulk, ships[best])):
                best = hulk.index
    if best == NOBODY:
        return
    hulk, apart = ships[best], range_to(ship, ships[best])
    # To rehoist her colours under an enemy's weapons would only have her strike again.
    covered = foe != NOBODY and range_to(hulk, ships[foe]) <= max(law.hexes, ships[foe].reach)
    if covered and colours[best].party == ship.party:
        return
    if apart <= law.hexes:
        wish.man = best
    elif (foe == NOBODY or apart < range_to(ship, ships[foe])) and not (view.merchant or view.lashed):
        intent.q, intent.r, intent.bound, intent.tactic = hulk.q, hulk.r, True, Doctrine.RUNNER
