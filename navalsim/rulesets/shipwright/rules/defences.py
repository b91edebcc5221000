"""Netting and castles: what they do against missiles, and in a boarding."""

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import Orders, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.journal import SHIP, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import array_phase, phase, phase_if
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Boarding, Deck, boards, strike_blows
from navalsim.mechanics.combat.grappling import Grapples, Grappling
from navalsim.mechanics.combat.missiles import Flight
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.waters.sea import Sea

SHELTER, NET_SAVE, HACK, NET_CUT = map(purpose, ("castle_shelter", "net_save", "net_attack", "net_damage"))
SHELTERED = event(
    "sheltered",
    Blow("people", "by_castles", "ship", averted=True),
    Blow("people", "by_netting", "ship", averted=True),
    by_castles=int,
    by_netting=int,
)
HACKED_AT_NETTING = event("hacked_at_netting", target=SHIP, damage=int)
ARROWS_NETTED = event("arrows_netted", target=SHIP, archers=int)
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


class Platforms(Table):
    archer_times: I32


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


@inlined
def exposed(ship: Ship, castles: Castles) -> int:
    """Her people for whom there is no room in a castle."""
    return max(0, ship.hands - castles.shelters)


@inlined
def in_a_castle(ref: Referee, ship: Ship, castles: Castles, index: int) -> bool:
    """Whether someone who would be hit is among those whom her castles protect."""
    return castles.shelters > 0 and roll(ref, ship, SHELTER, max(1, ship.hands), index) <= castles.shelters


@array_phase(Flight, Castles, Nets, Platforms)
def man_the_platforms(batch: Batch) -> None:
    """Before the arrows are loosed. Those shot down from a castle count for more, or for nothing against netting."""
    drawn = batch.shared(Flight)
    flights = drawn[1 : drawn["ship"][0] + 1]
    aloft = np.minimum(flights["archers"], batch.flat(Castles)["archers"][flights["ship"]])
    netted = batch.flat(Nets)["hit_points"][flights["target"]] > 0
    flights["archers"] += aloft * np.where(netted, -1, batch.shared(Platforms).archer_times - 1).astype(aloft.dtype)
    for place in np.flatnonzero(netted & (aloft > 0)) if batch.watched else ():
        ship, target = int(flights["ship"][place]), int(flights["target"][place])
        batch.notes.append((ARROWS_NETTED, ship, (target, int(aloft[place]))))
    loosed = flights[flights["archers"] > 0]
    drawn[1 : len(loosed) + 1], drawn["ship"][0] = loosed, len(loosed)


@phase
def take_shelter(ref: Referee, ship: Ship, harm: Harm, castles: Castles, nets: Nets, table: Netting) -> None:
    """Straight after the archery. Netting's bonus to a saving throw saves that many in twenty."""
    walled = netted = 0
    harm.people = min(harm.people, ship.hands)
    for person in range(harm.people):
        if person - walled - netted >= exposed(ship, castles) or in_a_castle(ref, ship, castles, person):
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
    neighbours: Each[Neighbour],
    table: Boarding,
    grappling: Grappling,
    netting: Netting,
) -> None:
    """A melee in which boarders must cut through netting, and those in castles cross by their gangplanks as well."""
    if not crew.melees:
        return
    first, last = window(neighbours, ship, 1)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        attacking, defending = boards(sea, ship, other, orders, grapples), boards(sea, other, ship, orders, grapples)
        if attacking and not defending and nets[other.index].hit_points:
            damage = _hack(ref, ship, other, grappling.tries, netting)
            nets[other.index].cut += damage
            harms[other.index].pending = True
        elif attacking or defending:
            by_gangplank = attacking * castles.shelters // crew.melees
            strike_blows(ref, ship, other, crew, decks, harms[other.index], attacking, defending, by_gangplank, table)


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
