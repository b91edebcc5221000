"""Netting and castles: what they do against missiles, and in a boarding."""

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import Orders, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import array_phase, phase, phase_if
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, ShipRecord, Table
from navalsim.rules.boarding import Boarding, Deck, boards, strike_blows
from navalsim.rules.crew import Crew
from navalsim.rules.grappling import Grapples, Grappling
from navalsim.rules.harm import Harm
from navalsim.rules.missiles import Flight
from navalsim.rules.ranks import Rank, ship_at, window
from navalsim.rules.sea import Sea

SHELTER, NET_SAVE, HACK, NET_CUT = map(purpose, ("castle_shelter", "net_save", "net_attack", "net_damage"))
SHELTERED = event("sheltered", by_castles=int, by_netting=int)
HACKED_AT_NETTING = event("hacked_at_netting", target=SHIP, damage=int)
NETTING_GONE = event("netting_gone", how=("shot", "burnt", "cut"))
SHOT, BURNT, CUT = range(3)


class Netting(Table):
    hits: I32
    burn_rounds: I32
    save_bonus: I32
    hit_points: I32
    armour_class: I32
    boarders_thac0: I32
    cut: Dice


class Nets(ShipRecord):
    cut: I32  # this round
    hits: I32  # from catapults
    hit_points: I8  # 0 if she has none
    hit_points_full: I8
    burning: I8  # rounds
    alight: Flag


class Castles(ShipRecord):
    shelters: I16
    archers: I16


@array_phase(Flight, Castles)
def man_the_platforms(batch: Batch) -> None:
    """Between drawing bows and loosing: archers who shoot down from a castle count double."""
    drawn = batch.shared(Flight)
    flights = drawn[1 : drawn["ship"][0] + 1]
    flights["archers"] += np.minimum(flights["archers"], batch.flat(Castles)["archers"][flights["ship"]])


@phase
def take_shelter(ref: Referee, ship: Ship, harm: Harm, castles: Castles, nets: Nets, table: Netting) -> None:
    """Straight after the archery. Netting's bonus to a saving throw saves that many in twenty."""
    walled = netted = 0
    for person in range(harm.people):
        if castles.shelters and roll(ref, ship, SHELTER, max(1, ship.hands), person) <= castles.shelters:
            walled += 1
        elif nets.hit_points and roll(ref, ship, NET_SAVE, 20, person) > 20 - table.save_bonus:
            netted += 1
    if walled + netted:
        harm.people -= walled + netted
        note(ref, SHELTERED, ship, walled, netted)


@phase_if("touching")
def fight_through_netting(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    crew: Crew,
    castles: Castles,
    ships: Each[Ship],
    orders: Each[Orders],
    grapples: Each[Grapples],
    decks: Each[Deck],
    nets: Each[Nets],
    harms: Each[Harm],
    ranks: Each[Rank],
    table: Boarding,
    grappling: Grappling,
    netting: Netting,
) -> None:
    """A melee in which boarders must cut through netting, and those in castles cross by their gangplanks as well."""
    if not crew.melees:
        return
    first, last = window(ranks, ship, 1)
    for place in range(first, last):
        other = ship_at(ships, ranks, place)
        attacking, defending = boards(sea, ship, other, orders, grapples), boards(sea, other, ship, orders, grapples)
        if attacking and not defending and nets[other.index].hit_points:
            damage = _hack(ref, ship, other, grappling.tries, netting)
            nets[other.index].cut += damage
            harms[other.index].pending = True
        elif attacking or defending:
            front = max(1, min(decks[ship.index].feet, decks[other.index].feet) // table.feet_each)
            front += attacking * castles.shelters // crew.melees
            harms[other.index].fighters += strike_blows(ref, ship, other, crew, front, 0, attacking, table)
            harms[other.index].pending = True


@kernel
def _hack(ref: Referee, ship: Ship, other: Ship, tries: int, table: Netting) -> int:
    damage = 0
    for attempt in range(tries):
        if roll(ref, ship, HACK, 20, attempt) >= table.boarders_thac0 - table.armour_class:
            damage += throw(ref, ship, NET_CUT, table.cut, attempt)
    note(ref, HACKED_AT_NETTING, ship, other.index, damage)
    return damage


@inlined
def mark_netting(ref: Referee, ship: Ship, nets: Nets, table: Netting) -> None:
    nets.burning += nets.alight
    how = SHOT if nets.hits >= table.hits else BURNT if nets.burning >= table.burn_rounds else CUT
    nets.hit_points, nets.cut = max(0, nets.hit_points - nets.cut) if how == CUT else 0, 0
    if not nets.hit_points:
        note(ref, NETTING_GONE, ship, how)
