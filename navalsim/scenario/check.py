"""Mistakes that show only when a scenario's parts are taken together."""

from collections import Counter
from collections.abc import Iterator

from navalsim import grid
from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.values import Whole
from navalsim.rulebook import orders
from navalsim.scenario.formations import exchanged_berths
from navalsim.scenario.model import MOST_PEOPLE, MOST_ROUNDS, TARGETS
from navalsim.scenario.setup import Setup, ShipSetup

_NEEDS_A_PLACE = "this key is needed, unless two sides on open sea both leave it out"


def faults_in(setup: Setup, ship_names: list[str], amended: list[str], whole: bool) -> Iterator[Mistake]:
    """`whole` is false when sides or ships had mistakes of their own: then some may be missing from the set-up."""
    yield from _duplicates("sides", [side.name for side in setup.sides])
    yield from _duplicates("ships", [ship.name for ship in setup.ships], [ship.place for ship in setup.ships])
    yield from _duplicates("people", list(setup.known["people"]))
    least, most = setup.book.forces
    if setup.wind.force is not None and not least <= setup.wind.force <= most:
        yield Mistake("wind.force", f"under {setup.book.name} it must be from {least} to {most}")
    for ship in setup.ships:
        yield from _ship_faults(setup, ship, ship_names)
    for name in amended:
        yield from _unknown_ship(f"ships.{name}", name, ship_names)
    for meant, times in Counter(names.find(name, ship_names) for name in amended).items():
        if meant and times > 1:
            yield Mistake(f"ships.{meant}", "she is changed under two spellings of her name; write them as one")
    for side in setup.sides:
        for key, ward in (("protect", side.objective.protect), ("take", side.objective.take)):
            yield from _unknown_ship(f"sides.{side.name}.objective.{key}", ward, ship_names)
    yield from _berth_faults(setup, {ship.name: ship.entry.at for ship in setup.ships}, "")
    if whole:
        yield from _side_faults(setup)
    if any(ship.entry.at for ship in setup.ships):
        for ship in setup.ships:
            if ship.entry.at is None:
                yield Mistake(f"{ship.place}.at", _NEEDS_A_PLACE)
            elif ship.entry.heading is None:
                yield Mistake(f"{ship.place}.heading", "this key is needed")


def _duplicates(what: str, given: list[str], places: list[str] | None = None) -> Iterator[Mistake]:
    seen = set()
    for name, place in zip(given, places or [f"{what}.{name}" for name in given], strict=True):
        if name in seen:
            yield Mistake(place, f'two {what} are named "{name}"', "name")
        seen.add(name)


def _unknown_ship(place: str, name: str | None, ship_names: list[str]) -> Iterator[Mistake]:
    if name is not None and not names.find(name, ship_names):
        yield Mistake(place, names.unknown("ship", name, ship_names))


def _ship_faults(setup: Setup, ship: ShipSetup, ship_names: list[str]) -> Iterator[Mistake]:
    entry, place = ship.entry, ship.place
    for fault in (*ship.vessel.faults(setup.book.tables), *setup.sections.faults(ship.vessel)):
        yield Mistake(place, fault)
    for fault in ship.damage.faults(ship.vessel):
        yield Mistake(f"{place}.damage", fault)
    for key, most in ship.vessel.damage_limits(setup.book.tables).items():
        if getattr(ship.damage, key) > most:
            yield Mistake(f"{place}.damage.{key}", f"she can start with at most {most}")
    if len(ship.people) > MOST_PEOPLE:
        yield Mistake(f"{place}.people", f"a ship may have at most {MOST_PEOPLE} named people")
    for number, person in enumerate(entry.people, 1):
        if person.wounds >= person.hits:
            yield Mistake(f"{place}.people[{number}].wounds", f"they must be fewer than `hits`, which is {person.hits}")
    yield from _unknown_ship(f"{place}.lashed_to", entry.lashed_to, ship_names)
    yield from _unknown_ship(f"{place}.doctrine.flagship", entry.doctrine.flagship, ship_names)
    if not names.find(entry.doctrine.target, TARGETS):
        yield from _unknown_ship(f"{place}.doctrine.target", entry.doctrine.target, [*TARGETS, *ship_names])
    rounds = set()
    for number, order in enumerate(entry.orders, 1):
        where = f"{place}.orders[{number}]"
        try:
            if "round" not in order:
                raise ValueError("an order needs its round")
            if (due := Whole(1, MOST_ROUNDS).parse(order["round"])) in rounds:
                raise ValueError(f"round {due} already has orders; write them as one")
            rounds.add(due)
        except ValueError as error:
            yield Mistake(f"{where}.round", str(error))
        for word in sorted(order.keys() - {"round"}):
            try:
                orders.encode(setup.book.orders, {word: order[word]}, {**setup.known, "ships": ship_names})
            except ValueError as error:
                yield Mistake(where, str(error))


def _berth_faults(setup: Setup, places: dict[str, tuple[int, int] | None], when: str) -> Iterator[Mistake]:
    taken: dict[tuple[int, int], str] = {}
    for ship in setup.ships:
        if (at := places[ship.name]) is None:
            continue
        where = f"{when}{ship.name} lies at {list(at)}"
        if setup.chart.bottom(*at).ground == "land":
            yield Mistake(f"{ship.place}.at", f"{where}, which is land")
        if setup.chart.edged and not setup.chart.covers(*at):
            yield Mistake(f"{ship.place}.at", f"{where}, which is off the map")
        if not (setup.book.shared_hexes or ship.entry.arrives) and taken.setdefault(at, ship.name) != ship.name:
            yield Mistake(f"{ship.place}.at", f"{where}, and so does {taken[at]}; a hex holds one ship")
        if partner := places.get(names.find(ship.entry.lashed_to or "", places) or ""):
            (q, r), (other_q, other_r) = grid.axial(*at), grid.axial(*partner)
            alongside = grid.distance(q - other_q, r - other_r) == (0 if setup.book.shared_hexes else 1)
            if not alongside or names.plain(ship.entry.lashed_to or "") == names.plain(ship.name):
                yield Mistake(f"{ship.place}.lashed_to", f"{where}, which is not alongside {ship.entry.lashed_to}")


def _side_faults(setup: Setup) -> Iterator[Mistake]:
    if len(setup.sides) < 2:
        yield Mistake("sides", "a battle needs at least two [[sides]]")
        return
    holders = ["random", "neither", *(side.name for side in setup.sides)]
    if not names.find(setup.berths.gauge, holders):
        yield Mistake("berths.gauge", names.unknown("side", setup.berths.gauge, holders))
    for number, side in enumerate(setup.sides):
        own = [ship.name for ship in setup.ships if ship.side == number]
        if side.objective.ships > len(own):
            yield Mistake(f"sides.{side.name}.objective.ships", f"the side has only {len(own)}")
        if side.objective.take and names.find(side.objective.take, own):
            yield Mistake(f"sides.{side.name}.objective.take", "that is one of its own ships")
    adrift = [ship for ship in setup.ships if ship.entry.at is None]
    drawn = len(adrift) == len(setup.ships) and len(setup.sides) == 2 and not setup.chart.ground.size
    for ship in setup.ships:
        if ship.entry.at is None and not drawn:
            yield Mistake(f"{ship.place}.at", _NEEDS_A_PLACE)
        elif drawn and (ship.entry.lashed_to or ship.entry.heading is not None):
            yield Mistake(f"{ship.place}.at", "this key is needed for a ship with a heading or a lashing")
    if not adrift and (setup.berths.gauge != "random" or setup.berths.range != setup.book.usual_range):
        yield Mistake("berths", "range and gauge are for ships without an `at` of their own")
    if setup.berths.swap and len(setup.sides) != 2:
        yield Mistake("berths.swap", "only two sides can exchange berths")
    elif setup.berths.swap and not adrift:
        swapped = zip(setup.ships, exchanged_berths(setup), strict=True)
        yield from _berth_faults(setup, {ship.name: grid.offset(q, r) for ship, (q, r, _) in swapped}, "swapped, ")
