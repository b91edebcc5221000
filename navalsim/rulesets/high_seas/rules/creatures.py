"""What monsters and marine raiders have in common: how they move, when they can be hit, and how they die."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Cause, Fate, Orders, Ship, in_action
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew, lose_people
from navalsim.mechanics.damage.harm import Harm, Wounds, cause_of_losses, clear, put_out, worst_cause
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.way import Way, go_ahead
from navalsim.rulebook.orders import ANYONE, NO_HEADING, NOBODY

from .quarry import foe_within


class Attack(IntEnum):
    NONE = 0  # a ship
    RAM = 1
    CRUSH = 2
    NET = 3
    SEA_ANCHORS = 4


NEVER_AT_SPEED = 32_000  # as a creature's best speed: it hurts nothing that it merely meets
SURFACED, SOUNDED = event("surfaced"), event("sounded")
WOUNDED = event("monster_wounded", points=int, left=int)
SLAIN = event("slain", raiders=bool)


class Monsters(Table):
    capsize_percent: Annotated[Ints, np.int32, 5]
    recover_rounds: I32
    surface_range: I32
    grip_percent: I32
    hack_percent: I32
    wound_percent: I32


class CreatureOrders(OrderRecord):
    attack: I16


class Creature(ShipRecord):
    blow: Dice
    speed: I16  # in hundredths of a hex
    recovering: I16  # rounds before it can attack again
    prey: I16  # the ship that it has hold of, or has snared
    gripped_rounds: I16
    attack: I8
    capsize_percent: I8
    arms: I8
    arms_needed: I8
    squeeze_rounds: I8
    holding: I8  # arms
    wound: I8  # hundredths of a point, from arrows and blades
    has_rammed: Flag
    has_snared: Flag


@inlined
def is_raider(creature: Creature) -> bool:
    return creature.attack >= Attack.NET


@phase
def swim(ship: Ship, creature: Creature, orders: Orders, own: CreatureOrders, way: Way) -> None:
    """A creature turns at once, whatever the wind. Its attack stops it and its prey when they meet, as a ram does."""
    if not (creature.attack and in_action(ship)):
        return
    orders.fire = orders.grapple = orders.board = NOBODY
    if orders.steer != NO_HEADING:
        ship.heading = orders.steer
    go_ahead(ship, way, 0 if creature.holding else min(orders.speed, creature.speed), NEVER_AT_SPEED)
    way.stopped = way.brought_up = False  # it needs no run at its prey
    if not (creature.recovering or orders.flee):
        way.ramming = own.attack


@phase
def break_surface(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    crew: Crew,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    table: Monsters,
) -> None:
    """Before anyone shoots. Raiders come up only to board."""
    if not (creature.attack and in_action(ship)):
        return
    if is_raider(creature):
        crew.submerged = not crew.melees
        return
    deep = foe_within(ref.battle, ship, ANYONE, ships, neighbours, table.surface_range) == NOBODY
    if crew.submerged and not deep:
        note(ref, SURFACED, ship)
    crew.submerged = deep


@phase
def wound_creatures(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    orders: Orders,
    harm: Harm,
    wounds: Wounds,
    crew: Crew,
    table: Monsters,
) -> None:
    """Before ships mark their damage. One that flees and lives through the round dives, and is gone."""
    if not creature.attack:
        return
    if harm.pending and in_action(ship):
        wounds.by_cause[Cause.GUNFIRE.value] += harm.shot
        damage, people = harm.hull + harm.shot, harm.people + harm.fighters + harm.deck_hands
        cause = worst_cause(wounds) if damage else cause_of_losses(harm, wounds)
        if is_raider(creature):
            harm.people += damage
            lose_people(ref, ship, crew, harm)
        else:
            cuts, creature.wound = divmod(creature.wound + people * table.wound_percent, 100)
            _bleed(ref, ship, crew, min(damage + cuts, ship.hull))
        if not ship.hands:
            put_out(ref, ship, Fate.SUNK, Cause.BOARDING.value if crew.melees else cause)
            note(ref, SLAIN, ship, is_raider(creature))
    clear(harm)
    crew.captain_fell = crew.helmsman_fell = False
    if in_action(ship) and orders.flee:
        put_out(ref, ship, Fate.ESCAPED, Cause.NONE)
        note(ref, SOUNDED, ship)


@inlined
def _bleed(ref: Referee, ship: Ship, crew: Crew, damage: int) -> None:
    ship.hull -= damage
    if damage:
        note(ref, WOUNDED, ship, damage, ship.hull)
    if not ship.hull:
        crew.fallen, ship.hands = crew.fallen + ship.hands, 0
        crew.officers = crew.petty = crew.idlers = crew.sailors = crew.marines = 0
