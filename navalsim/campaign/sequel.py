"""The next battle's scenario."""

import cmath
from collections.abc import Iterator

from attrs import frozen

from navalsim.campaign.interlude import Interlude
from navalsim.campaign.survivors import Survivor, survivors_of
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.loading import keys_of, written
from navalsim.inputs.values import MOST_NAME_LENGTH
from navalsim.logs.log import Log
from navalsim.logs.scenario import setup_of
from navalsim.logs.types import Document
from navalsim.rulebook.modules import book_with
from navalsim.rulebook.registry import part_of
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.rulebook.tables import values_of
from navalsim.scenario.fleets import fleet_of
from navalsim.scenario.model import TARGETS, Doctrine, History, Person, ShipEntry
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup, ShipSetup

_ABREAST = 4  # hexes


@frozen
class Sequel:
    document: Document
    survivors: list[Survivor]
    news: list[str]


def sequel_of(log: Log, round: int, at_sea: int = 0, in_dock: int = 0, against: str | None = None) -> Sequel:
    """The survivors after a round, when so many days have passed: first at sea, then in dock."""
    setup = setup_of(log.header["scenario"])
    interlude: Interlude = part_of(setup.book.name, "interlude").INTERLUDE(setup, log, round)
    try:
        survivors, news = survivors_of(log, setup, round)
        for survivor in survivors:
            interlude.take_stock(survivor)
            if at_sea:
                interlude.at_sea(survivor, at_sea)
            if in_dock:
                interlude.in_dock(survivor, in_dock)
        fleets = {side.name: [_ship(interlude, s) for s in survivors if s.side == side.name] for side in setup.sides}
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise InputError("the log's sheets do not fit its scenario; `--verify` says where") from None
    if not survivors:
        raise InputError("no ship is left to carry over")
    news += _find_an_enemy(interlude, fleets, log.summary(round)["winner"], against)
    sides: list[Document] = [_side(setup, name, fleets) for name, ships in fleets.items() if ships]
    everyone = [ship for side in sides for ship in side["ships"]]
    news += _shorten_names(everyone)
    _mend_doctrines(everyone)
    if len(sides) > 2:
        _set_in_a_ring(sides, setup.book.usual_range)
    document = _setting(setup) | {"sides": sides}
    resolve(document, "the next scenario")
    return Sequel(document, survivors, news)


def _changed(values: Document, usual: Document) -> Document:
    return {key: value for key, value in values.items() if value is not None and value != usual.get(key)}


def _setting(setup: Setup) -> Document:
    """The rules and the weather go on. The map, the berths and the objectives belonged to the last battle."""
    old = setup.document
    printed = book_with(printed_rulebook(setup.book.name), old.get("modules", {}), [])
    stem, _, number = setup.name.rpartition(", part ")
    name = f"{stem}, part {int(number) + 1}" if stem and number.isdecimal() else f"{setup.name[:90]}, part 2"
    tables = {name: _changed(table, values_of(printed.tables)[name]) for name, table in old["tables"].items()}
    types = {
        name: _changed(stats, written(printed.vessel_of(name)) if printed.type_named(name) == name else {})
        for name, stats in old["types"].items()
    }
    kept = ("rules", "house_rules", "modules", "max_rounds", "wind", "options", *keys_of(setup.book.sections))
    amended = {"tables": tables, "types": types}
    amended = {key: {name: table for name, table in each.items() if table} for key, each in amended.items()}
    return (
        {"name": name[-100:]} | {key: old[key] for key in kept if key in old} | {k: v for k, v in amended.items() if v}
    )


def _side(setup: Setup, name: str, fleets: dict[str, list[Document]]) -> Document:
    """Alliances hold, and neutrals are at peace again, unless only they are left."""
    number = setup.known["sides"].index(name)
    side, allies = setup.sides[number], [ally for ally in setup.alliance(number) if ally != name and fleets[ally]]
    neutral = side.neutral and any(fleets[other.name] and not other.neutral for other in setup.sides)
    kept = {"allies": allies, "neutral": neutral, "prizes": side.prizes}
    return {"name": name} | {key: value for key, value in kept.items() if value} | {"ships": fleets[name]}


def _as_new(setup: Setup, given: ShipSetup, stats: Document | None = None) -> Document:
    entry = {key: value for key, value in written(given.entry).items() if key in ("captain", "crew")}
    doctrine = _changed(written(given.entry.doctrine), written(Doctrine()))
    return (
        {"name": given.name, "type": given.type}
        | _changed(entry, written(ShipEntry(type=given.type)))
        | ({"doctrine": doctrine} if doctrine else {})
        | _changed(written(given.vessel) | (stats or {}), written(setup.book.vessel_of(given.type)))
    )


def _ship(interlude: Interlude, survivor: Survivor) -> Document:
    setup = interlude.setup
    ship: Document = _as_new(setup, survivor.given, survivor.stats) | {"crew": survivor.crew}
    if survivor.prize:
        ship = {key: value for key, value in ship.items() if key not in ("captain", "doctrine")}
    damage = _changed(survivor.damage, written(setup.book.damage()))
    # A ship that is well kept, or lucky in her hit points, may have lost more than her type has.
    limits = survivor.given.vessel.damage_limits(setup.book.tables)
    limits |= {"hull": ship["hull"] - 1} if "hull" in ship else {}
    damage = {key: max(0, min(value, limits[key])) if key in limits else value for key, value in damage.items()}
    more = {
        "damage": interlude.as_written(damage),
        "history": _changed(written(survivor.history), written(History())),
        "people": [_changed(written(person), written(Person(name=""))) for person in survivor.people],
    }
    return ship | {key: value for key, value in more.items() if value}


def _find_an_enemy(
    interlude: Interlude, fleets: dict[str, list[Document]], winner: str | None, against: str | None
) -> list[str]:
    """A scenario needs two sides. Unless a fleet is named, the beaten side comes again as it began."""
    setup = interlude.setup
    sides = {setup.sides[number].name: setup.sides[number] for number in setup.starting_sides}
    rivals = {side.party for side in sides.values() if not side.neutral}
    left = {side.party for side in setup.sides if fleets[side.name] and (len(rivals) < 2 or not side.neutral)}
    if not against and len(left) > 1:
        return []
    won = setup.alliance(setup.known["sides"].index(winner)) if winner else []
    beaten = min(
        sides, key=lambda name: (name in won, sides[name].party in left, sides[name].neutral, len(fleets[name]), name)
    )
    fresh: list[Document]
    if against:
        types = fleet_of(against, setup.book).items()
        fresh = [{"name": f"{beaten} {kind}"[-90:], "type": kind} for kind, count in types for _ in range(count)]
    else:
        ships = [ship for ship in setup.ships if setup.sides[ship.side].name == beaten and not ship.entry.reserve]
        fresh = [_as_new(setup, ship) for ship in ships]
        for ship in fresh:
            interlude.renew(ship)
    taken = {ship.name for ship in setup.ships} | {ship["name"] for fleet in fleets.values() for ship in fleet}
    for ship in fresh:
        ship["name"] = next(name for name in _names_after(ship["name"]) if name not in taken)
        taken.add(ship["name"])
    fleets[beaten] += fresh
    if against:
        return [f"Fresh ships for {beaten}: {against}."]
    return [f"Fresh ships for {beaten}: the same fleet as before. --against FLEET names another."]


def _names_after(name: str) -> Iterator[str]:
    stem, _, number = name.rpartition(" ")
    stem, count = (stem, int(number)) if stem and number.isdecimal() else (name, 1)
    yield name
    yield from (f"{stem[:90]} {later}" for later in range(count + 1, count + 10_000))


def _shorten_names(ships: list[Document]) -> list[str]:
    """A ship that was named for her group or her side may have a longer name than a file can give her."""
    taken, news = {ship["name"] for ship in ships}, []
    for ship in (ship for ship in ships if len(ship["name"]) > MOST_NAME_LENGTH):
        stem, _, last_word = ship["name"].rpartition(" ")
        ending = f" {last_word[:20]}"
        shorter = stem[: MOST_NAME_LENGTH - len(ending)].rstrip() + ending
        name = next(name for name in _names_after(shorter) if name not in taken)
        news.append(f"{ship['name']} is too long a name for a file, so she is now {name}.")
        taken.add(name)
        ship["name"] = name
    return news


def _mend_doctrines(ships: list[Document]) -> None:
    """A doctrine may name a ship that is gone, or that has changed sides."""
    for doctrine in (ship["doctrine"] for ship in ships if "doctrine" in ship):
        if not names.find(doctrine.get("flagship", ""), [ship["name"] for ship in ships]):
            doctrine.pop("flagship", None)
        if not names.find(doctrine.get("target", ""), TARGETS):
            doctrine.pop("target", None)


def _set_in_a_ring(sides: list[Document], apart: int) -> None:
    """Only two sides can have their berths drawn for them. More are set down in columns, heading for the middle."""
    radius = max(apart / 2, 2.0 * len(sides))
    for number, side in enumerate(sides):
        turn = number / len(sides)
        for place, ship in enumerate(side["ships"]):
            spot = cmath.rect(radius + _ABREAST * place, 2 * cmath.pi * turn)
            ship["at"] = [round(spot.imag * 2 / 3**0.5), round(-spot.real)]
            ship["heading"] = (round(12 * turn) + 6) % 12 * 30
