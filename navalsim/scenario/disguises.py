"""What ships in disguise are taken for."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.scenario.model import MOST_SIDES_WITH_SECRETS, Berths, Disguise, Objective, ShipEntry
from navalsim.scenario.setup import Setup, ShipSetup, Side

NO_COLOURS = "No colours"


def plain_ship(setup: Setup, name: str, type: str, side: int, place_of: ShipSetup) -> ShipSetup:
    """A sound ship of a type, just as the book has it."""
    entry = ShipEntry(type=type, at=place_of.entry.at, heading=place_of.entry.heading)
    vessel, damage = setup.book.vessel_of(type), setup.book.damage()
    return ShipSetup(name=name, side=side, type=type, vessel=vessel, damage=damage, entry=entry, place=place_of.place)


def alone(setup: Setup, ship: ShipSetup) -> Setup:
    """A scenario in the same waters that has only her and her twin."""
    entry = ShipEntry(type=ship.type, at=ship.entry.at, heading=ship.entry.heading)
    sides = [Side(name=str(side), objective=Objective(), party=side) for side in range(2)]
    twins = [evolve(ship, name=side.name, side=side.party, entry=entry) for side in sides]
    return evolve(setup, sides=sides, ships=twins, berths=Berths(), events=())


def decoys_of(setup: Setup) -> dict[int, ShipSetup]:
    """By her index, the ship that each disguised one seems to be. Ships that give one name are numbered."""
    guises = {index: guise for index, ship in enumerate(setup.ships) if (guise := ship.entry.appears_as)}
    types = {index: setup.book.type_named(guise.type) for index, guise in guises.items()}
    stems = {index: guises[index].name or f"Strange {type}" for index, type in types.items() if type}
    shared, numbers, decoys = Counter(stems.values()), Counter[str](), {}
    for index in sorted(stems, key=lambda index: setup.ships[index].name):
        numbers[stem := stems[index]] += 1
        name, ship = f"{stem} {numbers[stem]}" if shared[stem] > 1 else stem, setup.ships[index]
        decoys[index] = plain_ship(setup, name, types[index] or "", ship.side, ship)
    return decoys


def colours_of(setup: Setup, ship: ShipSetup) -> str:
    """The side that a ship in disguise seems to be of."""
    flag = ship.entry.appears_as and ship.entry.appears_as.flag
    return names.find(flag or "", [side.name for side in setup.sides]) or flag or NO_COLOURS


def lets_pass(setup: Setup, side: int, guise: Disguise) -> bool:
    """Whether a side leaves her alone. One that shows no colours is fair game to a side that has no other errand."""
    sides, aim = [each.name for each in setup.sides], setup.sides[side].objective
    if setup.sides[side].neutral:
        return True
    if guise.flag is None:
        return bool(aim.escape or aim.reach or aim.protect or aim.survive)
    if (flag := names.find(guise.flag, sides)) is None:
        return True
    return setup.allied(side, sides.index(flag)) or setup.sides[sides.index(flag)].neutral


def faults_in_secrets(setup: Setup) -> Iterator[Mistake]:
    if setup.has_secrets and len(setup.sides) > MOST_SIDES_WITH_SECRETS:
        yield Mistake("sides", f"with a visibility or a disguise there may be at most {MOST_SIDES_WITH_SECRETS}")
    for ship in setup.ships:
        if (guise := ship.entry.appears_as) and not setup.book.type_named(guise.type):
            unknown = names.unknown("type", guise.type, [*setup.book.types, *setup.book.aliases], "`navalsim ships`")
            yield Mistake(f"{ship.place}.appears_as.type", unknown)
    taken = [ship.name for ship in setup.ships]
    for decoy in decoys_of(setup).values():
        if names.find(decoy.name, taken):
            yield Mistake(f"{decoy.place}.appears_as.name", f'"{decoy.name}" is taken: a false name must be no ship\'s')
        taken.append(decoy.name)
