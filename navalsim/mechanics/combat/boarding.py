"""Boarding: the fight on the decks of grappled ships."""

import numpy as np

from navalsim.engine.core import Orders, Ship, in_action, is_foe, is_meant, range_to
from navalsim.engine.dice import roll
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import FELLS, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import in_one_pass, phase_if
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.grappling import LINES_GAUGE, Grapples, cut_and_grapple, holds
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.motion.way import BOARD, Refusal, refuse
from navalsim.mechanics.waters.sea import Sea

BLOW = purpose("melee")
BOARDED = event("boarded", target=SHIP)
MELEE = event("melee", FELLS, target=SHIP, boarding=bool, marines=int, sailors=int, modifier=int, felled=int)
_DIE = 60  # holds sixths and twentieths alike


class Boarding(Table):
    feet_each: I32
    open_deck_percent: I32
    marine_in_6: I32
    sailor_in_6: I32
    high_side_in_20: I32
    nets_percent: I32


class Deck(ShipRecord):
    enemies: I32  # the people on the ships that she is fighting hand to hand
    feet: I16
    skill: I8  # twentieths added to her people's blows
    galley: Flag
    high_sided: Flag  # two decks or more
    decked: Flag
    nets: Flag
    boarding: Flag  # her people are on the attack


@inlined
def boards(sea: Sea, ship: Ship, other: Ship, orders: Each[Orders], grapples: Each[Grapples]) -> bool:
    lashed = holds(grapples, ship, other) or holds(grapples, other, ship)
    meant = in_action(ship) and is_meant(orders[ship.index].board, ship, other)
    return lashed and meant and range_to(ship, other) <= sea.alongside


@phase_if("touching")
def join_melees(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    crew: Crew,
    deck: Deck,
    ships: Each[Ship],
    orders: Each[Orders],
    grapples: Each[Grapples],
    neighbours: Each[Neighbour],
) -> None:
    """Count each ship's fights, so that her people can be shared among them."""
    before, deck.boarding, crew.melees, deck.enemies = deck.boarding, False, 0, 0
    first, last = window(neighbours, ship, 1) if ship.foe_range <= 1 else (0, 0)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        if not grapples[ship.index].lines | grapples[other.index].lines:
            continue
        attacking = boards(sea, ship, other, orders, grapples)
        if attacking or boards(sea, other, ship, orders, grapples):
            crew.melees += 1
            deck.enemies += other.hands
            ref.battle.quiet = 0
            deck.boarding |= attacking
            if attacking and not before:
                note(ref, BOARDED, ship, other.index)
    crew.cowed = crew.leaderless and deck.enemies > ship.hands
    named = orders[ship.index].board
    if named >= 0 and in_action(ship) and not boards(sea, ship, ships[named], orders, grapples):
        refuse(ref, ship, BOARD, _hindrance(ship, ships[named], grapples))


@inlined
def _hindrance(ship: Ship, target: Ship, grapples: Each[Grapples]) -> int:
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    lashed = holds(grapples, ship, target) or holds(grapples, target, ship)
    return Refusal.NOT_ALONGSIDE.value if lashed else Refusal.NOT_GRAPPLED.value


@phase_if("touching")
def fight_melees(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    crew: Crew,
    ships: Each[Ship],
    orders: Each[Orders],
    grapples: Each[Grapples],
    decks: Each[Deck],
    harms: Each[Harm],
    neighbours: Each[Neighbour],
    table: Boarding,
) -> None:
    if not crew.melees:
        return
    first, last = window(neighbours, ship, 1)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        attacking, defending = boards(sea, ship, other, orders, grapples), boards(sea, other, ship, orders, grapples)
        if attacking or defending:
            strike_blows(ref, ship, other, crew, decks, harms[other.index], attacking, defending, 0, table)


@kernel
def strike_blows(
    ref: Referee,
    ship: Ship,
    other: Ship,
    crew: Crew,
    decks: Each[Deck],
    harm: Harm,
    attacking: bool,
    defending: bool,
    extra: int,
    table: Boarding,
) -> None:
    """Her half of one melee, added to the other's `harm`. As many fight as the front allows, and `extra` more."""
    ours, theirs = decks[ship.index], decks[other.index]
    front = max(1, min(ours.feet, theirs.feet) // table.feet_each)
    if theirs.nets and not defending:
        front = max(1, front * table.nets_percent // 100)
    front += extra
    climb = (defending and theirs.galley and ours.high_sided) - (attacking and ours.galley and theirs.high_sided)
    modifier = ours.skill + climb * table.high_side_in_20
    marines = min(front, crew.marines // crew.melees)
    sailors = min(front, max(1, ship.hands // crew.melees)) - marines + crew.prowess // crew.melees
    first_die = int(np.int64(other.key >> np.uint64(48))) << 14
    felled = 0
    for fighter in range(marines + sailors):
        sixths = table.marine_in_6 if fighter < marines else table.sailor_in_6
        felled += roll(ref, ship, BLOW, _DIE, first_die + fighter) <= 10 * sixths + 3 * modifier
    note(ref, MELEE, ship, other.index, attacking, marines, sailors, modifier, felled)
    ours.enemies -= min(felled, other.hands)
    harm.fighters, harm.pending = harm.fighters + felled, True


BOARDING = in_one_pass(cut_and_grapple, join_melees, fight_melees)
CLOSE_GAUGES = (LINES_GAUGE, Gauge("melees", Crew, "melees", most=6, editable=False))
