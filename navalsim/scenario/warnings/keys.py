"""Keys that are accepted, but do nothing where they stand."""

from collections.abc import Iterator

import attrs

from navalsim.errors import Mistake
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.rulebook.tables import HOUSE
from navalsim.scenario.model import TARGETS, Doctrine, ShipEntry
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.warnings.facts import ship_named

_USUAL = attrs.fields(ShipEntry)


def idle_keys(setup: Setup) -> Iterator[Mistake]:
    yield from _ruleset_keys(setup)
    if setup.map.tide and not setup.chart.ground.size:
        yield Mistake("map.tide", "there are no `rows` or `patches`, and so no shoals for it to cover")
    for number in range(len(setup.sides)):
        fleet = [ship for ship in setup.ships if ship.side == number]
        yield from _side_keys(setup, fleet)
    for ship in setup.ships:
        if getattr(ship.damage, "sheared", "no") != "no" and not setup.abilities(ship).oars:
            yield Mistake(f"{ship.place}.damage.sheared", "she has no oars")
        for key, cause in _doctrine_keys(setup, ship):
            yield Mistake(f"{ship.place}.{key}", cause)


def _ruleset_keys(setup: Setup) -> Iterator[Mistake]:
    book = setup.book
    if setup.wind.gusts and "weather" not in book.tables:
        yield Mistake("wind.gusts", f"{book.name} has no gusts")
    if not book.graded_crews:
        for ship in setup.ships:
            if ship.entry.crew != _USUAL.crew.default:
                yield Mistake(f"sides.{setup.sides[ship.side].name}", f"{book.name} has no use for a `crew` grade")
    changed = {
        f"tables.{name}.{key}": entry
        for name, table in book.tables.items()
        for key, entry in table.items()
        if entry.mark == HOUSE
    }
    for path, entry in changed.items():
        if entry.note.startswith("Has no effect"):
            yield Mistake(path, f"it has no effect under {book.name}")
    if book.house_rules and not (book.files or changed) and book.types == printed_rulebook(book.name).types:
        yield Mistake("house_rules", f'this key is only a label; to play by them, say rules = "{book.house_rules}"')


def _side_keys(setup: Setup, fleet: list[ShipSetup]) -> Iterator[Mistake]:
    """A key may come from the side's table, and is then idle only if none of its ships has a use for it."""
    rammers = [ship for ship in fleet if ship.entry.doctrine.name == "rammer"]
    if rammers and not any(setup.abilities(ship).ram for ship in rammers):
        yield from (Mistake(f"{ship.place}.doctrine", "she has no ram to fight as a rammer with") for ship in rammers)
    gunners = [ship for ship in fleet if ship.entry.doctrine.name == "gunner"]
    if gunners and not any(ship.vessel.longest_range(setup.book.tables) for ship in gunners):
        yield from (Mistake(f"{ship.place}.doctrine", "she has no engines or cannon to fight with") for ship in gunners)
    if not any(setup.abilities(ship).oars for ship in fleet):
        for ship in fleet:
            for key, instead in ship.vessel.needing_oars().items():
                yield Mistake(f"{ship.place}.{key}", f"she has no oars; set `{instead}`")
    if all(ship.entry.count == 1 for ship in fleet) or setup.drawn_berths:
        for ship in fleet:
            if (ship.entry.formation, ship.entry.spacing) != (_USUAL.formation.default, _USUAL.spacing.default):
                yield Mistake(ship.place, "`formation` and `spacing` are for a group with a `count` and an `at`")
    if not any(ship.entry.doctrine.name == "line" for ship in fleet):
        for ship in fleet:
            if ship.entry.doctrine.flagship:
                yield Mistake(f"{ship.place}.doctrine.flagship", 'only ships whose doctrine is "line" follow one')


def _doctrine_keys(setup: Setup, ship: ShipSetup) -> Iterator[tuple[str, str]]:
    doctrine = ship.entry.doctrine
    if ship.entry.captain == "random" and doctrine != Doctrine():
        yield "doctrine", "a random captain follows no doctrine"
    if 0 < (reach := ship.vessel.longest_range(setup.book.tables)) < (doctrine.range or 0):
        yield "doctrine.range", f"her weapons reach only {reach} hexes"
    if (
        doctrine.target not in TARGETS
        and (target := ship_named(setup, doctrine.target))
        and setup.allied(target.side, ship.side)
    ):
        yield "doctrine.target", f"{target.name} is on her own side"
    if (flagship := ship_named(setup, doctrine.flagship)) and flagship.side != ship.side:
        yield "doctrine.flagship", f"{flagship.name} is an enemy"
