"""Which ships a side's objective is about, and who is at peace with whom at the start."""

from typing import Any, NamedTuple

from navalsim.inputs import names
from navalsim.scenario.setup import Setup
from navalsim.scenario.ship_lists import names_in, needed_of


class Some(NamedTuple):
    """So many of these ships."""

    ships: tuple[int, ...]
    needed: int


def _some(setup: Setup, listed: Any) -> Some:
    found = (names.find(name, setup.known["ships"]) for name in names_in(listed))
    return Some(tuple(setup.ship_index(name) for name in found if name), needed_of(listed))


def wards_of(setup: Setup, side: int) -> Some:
    return _some(setup, setup.sides[side].objective.protect)


def prey_of(setup: Setup, side: int) -> Some:
    return _some(setup, setup.sides[side].objective.take)


def fleet_of(setup: Setup, side: int) -> tuple[int, ...]:
    """Its ships, but for those in reserve."""
    return tuple(index for index, ship in enumerate(setup.ships) if ship.side == side and not ship.entry.reserve)


def convoy_of(setup: Setup, side: int) -> Some:
    """The ships whose getting through or away counts. The side's others are their escort."""
    objective, fleet = setup.sides[side].objective, fleet_of(setup, side)
    if objective.protect:
        return wards_of(setup, side)
    merchants = tuple(index for index in fleet if setup.ships[index].vessel.is_merchant())
    escorted = (objective.escape or objective.reach) and len(merchants) >= objective.ships
    return Some(merchants if escorted else fleet, objective.ships)


def peace_of(setup: Setup) -> list[int]:
    """For each side, a bit for each party that it leaves alone at the start.

    Neutrals leave everyone alone. The others leave neutrals alone, unless they are after one or have no other enemy.
    """
    if not (neutrals := {side.party for side in setup.sides if side.neutral}):
        return [0] * len(setup.sides)
    parties = {side.party for side in setup.sides}
    party_of = [setup.sides[ship.side].party for ship in setup.ships]
    at_sea = {party for party, ship in zip(party_of, setup.ships, strict=True) if not ship.entry.reserve}
    spared = {party: parties - {party} if party in neutrals else set(neutrals) for party in parties}
    if len(alone := at_sea - neutrals) == 1:
        spared[alone.pop()].clear()
    for party, ship in zip(party_of, setup.ships, strict=True):
        if party not in neutrals and not ship.entry.reserve:
            marked = (*prey_of(setup, ship.side).ships, *_some(setup, ship.entry.doctrine.target).ships)
            spared[party] -= {party_of[index] for index in marked}
    return [sum(1 << other for other in spared[side.party]) for side in setup.sides]
