"""Mistakes that show only when a scenario's parts are taken together."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from navalsim import grid
from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.values import Whole
from navalsim.rulebook.errands import conflict_in, in_plain_form
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.aims import fleet_of, prey_of, wards_of
from navalsim.scenario.disguises import faults_in_secrets
from navalsim.scenario.errands import refusal_of
from navalsim.scenario.formations import exchanged_berths
from navalsim.scenario.model import MOST_PEOPLE, MOST_ROUNDS, MOST_SIDES_WITH_NEUTRALS, TARGETS, Event
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.ship_lists import names_in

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
        for key, listed in (("protect", side.objective.protect), ("take", side.objective.take)):
            for name in names_in(listed):
                yield from _unknown_ship(f"sides.{side.name}.objective.{key}", name, ship_names)
    yield from _berth_faults(setup, {ship.name: ship.entry.at for ship in setup.ships}, "")
    yield from faults_in_secrets(setup)
    if whole:
        yield from _side_faults(setup)
    starters = [ship for ship in setup.ships if not ship.entry.reserve]
    if any(ship.entry.at for ship in starters):
        for ship in starters:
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
    if entry.reserve and (entry.arrives or entry.lashed_to):
        yield Mistake(
            f"{place}.reserve", "a ship in reserve comes when the referee adds her: no `arrives` or `lashed_to`"
        )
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
        yield from (Mistake(where, fault) for fault in _order_faults(setup, ship, order, ship_names))


def _order_faults(setup: Setup, ship: ShipSetup, order: dict[str, Any], ship_names: list[str]) -> Iterator[str]:
    """Each word's own, and then those of the sound ones together."""
    known = {**setup.known, "ships": ship_names}
    sound: dict[str, Any] = {}
    for word in sorted(order.keys() - {"round"}):
        try:
            sound |= in_plain_form(setup.book.orders, {word: order[word]}, known)
        except ValueError as error:
            yield str(error)
    if (fault := conflict_in(sound) or refusal_of(setup, ship, sound)) is not None:
        yield fault


def _berth_faults(setup: Setup, places: dict[str, tuple[int, int] | None], when: str) -> Iterator[Mistake]:
    taken: dict[tuple[int, int], str] = {}
    for ship in setup.ships:
        if (at := places[ship.name]) is None or ship.entry.reserve:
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


def event_faults(events: list[Event], book: Rulebook) -> Iterator[Mistake]:
    least, most = book.forces
    for number, event in enumerate(events, 1):
        if event == Event(round=event.round):
            yield Mistake(f"events[{number}]", "an event needs a `text`, a `wind` or a `visibility`")
        if event.wind.force is not None and not least <= event.wind.force <= most:
            yield Mistake(f"events[{number}].wind.force", f"under {book.name} it must be from {least} to {most}")


def _objective_faults(setup: Setup, side: int) -> Iterator[tuple[str, str]]:
    objective, own = setup.sides[side].objective, len(fleet_of(setup, side))
    counted = objective.escape or objective.reach or objective.survive
    if objective.ships > 1 and (
        isinstance(objective.protect, list | dict) or (isinstance(objective.take, list | dict) and not counted)
    ):
        yield "ships", f"for so many of a list, write {{ any = {objective.ships}, of = [...] }} in the list's place"
    elif objective.ships > max(1, own):
        yield "ships", f"the side has only {own}"
    for ship in (setup.ships[index] for index in prey_of(setup, side).ships):
        if setup.allied(ship.side, side):
            yield "take", "that is one of its own ships" if ship.side == side else f"{ship.name} is an ally's ship"
    for key, listed in (("protect", wards_of(setup, side)), ("take", prey_of(setup, side))):
        for ship in (setup.ships[index] for index in listed.ships if setup.ships[index].entry.reserve):
            yield key, f"{ship.name} is in reserve, and may never come"


def _alliance_faults(setup: Setup) -> Iterator[Mistake]:
    starting = [setup.sides[number] for number in setup.starting_sides]
    for side in setup.sides:
        if side.neutral != (leader := setup.sides[side.party]).neutral:
            cause = f"{side.name} and {leader.name} are allies, so both must be neutral or neither"
            yield Mistake(f"sides.{(side if side.neutral else leader).name}.neutral", cause)
    if len({side.party for side in starting}) < 2:
        yield Mistake("sides", "they are all allies, so there is nobody to fight")
    elif all(side.neutral for side in starting):
        yield Mistake("sides", "they are all neutral, so nobody will fight")
    if len(setup.sides) > MOST_SIDES_WITH_NEUTRALS and any(side.neutral for side in setup.sides):
        yield Mistake("sides", f"a battle with neutrals may have at most {MOST_SIDES_WITH_NEUTRALS} sides")


def _side_faults(setup: Setup) -> Iterator[Mistake]:
    if len(setup.starting_sides) < 2:
        yield Mistake("sides", "a battle needs at least two [[sides]]")
        return
    holders = ["random", "neither", *(side.name for side in setup.sides)]
    if not names.find(setup.berths.gauge, holders):
        yield Mistake("berths.gauge", names.unknown("side", setup.berths.gauge, holders))
    for number, side in enumerate(setup.sides):
        for key, cause in _objective_faults(setup, number):
            yield Mistake(f"sides.{side.name}.objective.{key}", cause)
    yield from _alliance_faults(setup)
    starters = [ship for ship in setup.ships if not ship.entry.reserve]
    adrift = [ship for ship in starters if ship.entry.at is None]
    drawn = len(adrift) == len(starters) and len(setup.starting_sides) == 2 and not setup.chart.ground.size
    for ship in starters:
        if ship.entry.at is None and not drawn:
            yield Mistake(f"{ship.place}.at", _NEEDS_A_PLACE)
        elif drawn and (ship.entry.lashed_to or ship.entry.heading is not None):
            yield Mistake(f"{ship.place}.at", "this key is needed for a ship with a heading or a lashing")
    if not adrift and (setup.berths.gauge != "random" or setup.berths.range != setup.book.usual_range):
        yield Mistake("berths", "range and gauge are for ships without an `at` of their own")
    if setup.berths.swap and setup.starting_sides != [0, 1]:
        yield Mistake("berths.swap", "only two sides can exchange berths")
    elif setup.berths.swap and not adrift:
        swapped = zip(setup.ships, exchanged_berths(setup), strict=True)
        yield from _berth_faults(setup, {ship.name: grid.offset(q, r) for ship, (q, r, _) in swapped}, "swapped, ")
