"""Massed missile fire: marines shooting from the decks and tops, resolved like the artillery's mass fire."""

from typing import Annotated

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import Orders, Ship, is_meant, range_to
from navalsim.engine.journal import FELLS, SHIP, Referee, event
from navalsim.engine.phase import array_phase, phase_in_action
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, Shared, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour, foes_within, prefers, ship_at
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY

BOWSHOT = 4  # hexes: the length of the table
MISSILES = event("missiles", FELLS, target=SHIP, range=int, archers=int, chance=int, felled=int)


class Missiles(Table):
    percent: Annotated[Ints, np.int32, BOWSHOT]
    cover_percent: I32


class Bows(ShipRecord):
    remainder: I8


class Flight(Shared):
    """The round's flights of missiles, from place 1 on. Place 0 counts them in `ship`."""

    ship: I32  # places in `Batch.flat`
    target: I32
    archers: I16
    range: I8
    covered: Flag

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return battles * ships + 1


@phase_in_action
def draw_bows(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    ships: Each[Ship],
    crews: Each[Crew],
    decks: Each[Deck],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    flights: Each[Flight],
) -> None:
    """Marines who are not in a melee shoot at the nearest enemy that the order to fire allows."""
    if ship.foe_range > BOWSHOT or not crews[ship.index].marines or crews[ship.index].melees:
        return
    reach = (min(BOWSHOT, orders.within) if orders.within else BOWSHOT) * sea.alongside
    best, least = NOBODY, reach + 1
    first, last = foes_within(neighbours, ship, reach)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        apart = range_to(ship, other)
        exposed = not (crews[other.index].melees or crews[other.index].submerged)
        if apart <= min(least, reach) and is_meant(orders.fire, ship, other) and exposed:
            better = apart < least or prefers(ref.battle, ship, other, ships[best])
            if better and clear_line(sea, chart, ships, neighbours, ship, other):
                best, least = other.index, apart
    if best != NOBODY:
        flights[0].ship += 1
        flight, first = flights[flights[0].ship], ref.battle.row * len(ships)
        flight.ship, flight.target, flight.range = first + ship.index, first + best, least
        flight.archers, flight.covered, ref.battle.quiet = crews[ship.index].marines, decks[best].decked, 0


@array_phase(Flight, Bows, Harm, Missiles)
def loose_missiles(batch: Batch) -> None:
    drawn, table = batch.shared(Flight), batch.shared(Missiles)
    flights = drawn[1 : drawn["ship"][0] + 1]
    if not len(flights):
        return
    drawn["ship"][0] = 0
    ships, targets = flights["ship"].astype(np.intp), flights["target"].astype(np.intp)
    percent = table.percent.take(flights["range"] - 1, mode="clip")
    percent = np.where(flights["covered"], percent * table.cover_percent // 100, percent)
    remainders, harm = batch.flat(Bows)["remainder"], batch.flat(Harm)
    felled, remainders[ships] = massed(flights["archers"], percent, remainders[ships])
    np.add.at(harm["people"], targets, felled.astype(np.int32))
    harm["pending"][targets] = True
    if batch.watched:
        columns = targets, flights["range"], flights["archers"], percent, felled
        batch.notes.extend(
            (MISSILES, int(ship), tuple(map(int, row))) for ship, *row in zip(ships, *columns, strict=True)
        )


def massed(potential: Ints, percent: Ints, remainder: Ints) -> tuple[Ints, Ints]:
    """The hit chance times the most that can be done, to the nearest point; and the hundredths to carry forward."""
    hundredths = potential * percent + remainder
    damage = (hundredths + 50) // 100
    return damage, hundredths - 100 * damage
