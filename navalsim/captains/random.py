"""The random captain: a floor to measure others against. He fires at will, and otherwise lets the dice decide."""

from navalsim.captains.command import Captains, Command, Skill, clear_orders, overwhelmed
from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.dice import whim
from navalsim.engine.hexes import turn
from navalsim.engine.journal import purpose
from navalsim.engine.phase import phase_in_action
from navalsim.rulebook.orders import ANYONE, NO_HEADING, NOBODY

WHIM = purpose("random_captain")


@phase_in_action
def give_random_orders(
    battle: BattleState, ship: Ship, command: Command, view: View, orders: Orders, table: Captains
) -> None:
    if command.skill != Skill.RANDOM:
        return
    clear_orders(orders)
    dice = whim(battle, ship, WHIM, 1 << 24) - 1
    rowing = view.strokes[1] > 0
    swing = view.oar_swing if rowing else view.swing
    heading = turn(ship.heading, ((dice & 255) * (2 * swing + 1) >> 8) - swing)
    # Without branches: the processor cannot foresee dice.
    steers = (swing > 0) & (dice >> 8 & 3 == 0) & (rowing | (sail_speed(battle, view, heading) > 0))
    orders.steer = heading if steers else NO_HEADING
    if rowing:
        orders.row = 1 + ((dice >> 10 & 63) * 3 >> 6)
        orders.back = view.must_back
        if view.ram_stroke and orders.row >= view.ram_stroke:
            orders.ram = ANYONE
    else:
        orders.speed = 100 + 100 * ((dice >> 10 & 63) * (view.top // 100 + 1) >> 6)
    orders.grapple = orders.board = ANYONE if dice >> 16 & 1 else NOBODY
    orders.strike = overwhelmed(ship, view.boarders, table)
