"""The helm: one roll a round against her Difficulty, to manoeuvre, dodge or flee."""

from navalsim.engine.core import Orders, Ship, in_action
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I8, ShipRecord
from navalsim.mechanics.combat.ramming import Ram, aim_ram
from navalsim.mechanics.motion.putting_over import back_water, put_helm_over
from navalsim.mechanics.motion.way import STEER, Refusal, Way, go_ahead, refuse
from navalsim.rulebook.orders import NO_HEADING, NOBODY

from ..book import HELM_ACTIONS
from .effects import Helm, Trim, sound_speed
from .pools import OneRollOrders, Pool, Pools, best_set, take_up

MANOEUVRE, DODGE, FLEE = range(3)
HELM_SET = event("helm_set", action=HELM_ACTIONS, width=int, height=int, dice=int, difficulty=int, knocked=int)


class Dodge(ShipRecord):
    """Her defence this round."""

    width: I8  # 0 if she has none
    height: I8
    dice: I8  # not yet spent on an attack
    shaken: I8  # dice that hits on her bridge will knock out of her next set


@phase
def call_the_helm(ship: Ship, way: Way, trim: Trim, pools: Pools) -> None:
    take_up(pools, Pool.HELM, trim.helm_dice if in_action(ship) and not way.held else 0)


@phase_in_action
def take_the_helm(
    ref: Referee,
    ship: Ship,
    orders: Orders,
    own: OneRollOrders,
    way: Way,
    trim: Trim,
    pools: Pools,
    dodge: Dodge,
    ram: Ram,
    table: Helm,
) -> None:
    action = own.helm if own.helm >= 0 else FLEE if orders.flee else MANOEUVRE
    rolled, height = best_set(pools.tally[Pool.HELM.value], trim.difficulty)
    knocked = min(rolled, dodge.shaken)
    width = rolled - knocked if rolled - knocked > 1 else 0
    if not way.held:
        note(ref, HELM_SET, ship, action, width, height, trim.helm_dice, trim.difficulty, knocked)
    dodge.width = dodge.dice = width if action == DODGE else 0
    dodge.height, dodge.shaken = height, 0
    if orders.steer != NO_HEADING and orders.steer != ship.heading:
        swing = max(table.free_points, width * table.points_a_die if action == MANOEUVRE else 0)
        if way.held or not swing:
            refuse(ref, ship, STEER, Refusal.HELD_FAST if way.held else Refusal.UNABLE_TO_TURN)
        else:
            put_helm_over(ref, ship, orders.steer, swing)
    best = trim.speed + (100 * width * table.flee_hexes if action == FLEE and trim.speed else 0)
    go_ahead(ship, way, min(orders.speed, best), best)
    way.helpless = not best
    if orders.back or ram.buried:
        astern = min(trim.speed, 100 * table.least_hexes)
        back_water(ship, way, astern if ram.buried else min(orders.speed, astern))
    elif orders.ram != NOBODY:
        aim_ram(ref, ship, way, ram, orders.ram, way.pace >= sound_speed(trim, table) > 0 and not way.held, 0)
