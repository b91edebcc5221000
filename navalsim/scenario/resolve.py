"""Turning a scenario's tables into a `Setup`, finding every mistake on the way."""

from pathlib import Path

from attrs import evolve

from navalsim.errors import InputError, Mistake, Mistakes
from navalsim.inputs.loading import keys_of, load, salvaged, written
from navalsim.inputs.values import shown
from navalsim.rulebook.house import find_rules
from navalsim.rulebook.modules import book_with
from navalsim.rulebook.registry import DEFAULT_RULES
from navalsim.rulebook.rulebook import Rulebook
from navalsim.rulebook.tables import values_of
from navalsim.scenario.chart import chart_of
from navalsim.scenario.check import event_faults, faults_in
from navalsim.scenario.map_file import with_map_drawn
from navalsim.scenario.model import FORMAT, Scenario, Wind
from navalsim.scenario.muster import Muster, Table, in_full, split
from navalsim.scenario.setup import Setup, ShipSetup, WindSetup


def resolve(document: Table, source: str = "scenario", folder: Path = Path()) -> Setup:
    """Raises `Mistakes`, under the name `source`. House rules and maps are looked for from `folder`."""
    mistakes: list[Mistake] = []
    book = _rulebook(document, source, folder)
    document, map_file = with_map_drawn(document, folder, mistakes)
    own, theirs = split(document, keys_of(Scenario), keys_of(book.sections), "", mistakes)
    scenario = salvaged(Scenario, in_full(own), "", mistakes) or Scenario()
    book = book.amended(scenario.tables, scenario.types, mistakes)
    book = evolve(book, house_rules=book.house_rules or scenario.house_rules)
    options = load(book.options, scenario.options, "options", mistakes) or book.options()
    sections = load(book.sections, theirs, "", mistakes) or book.sections()
    if (hexes := sections.playing_area(book.tables)) and not scenario.map.rows:
        scenario = evolve(scenario, map=evolve(scenario.map, rows=["." * hexes] * hexes))
    earlier = len(mistakes)
    muster = Muster(book, scenario.ships, mistakes)
    for number, side in enumerate(scenario.sides, 1):
        muster.add_side(side, number)
    muster.make_alliances()
    whole = len(mistakes) == earlier and scenario.sides == own.get("sides", [])
    scripts = [Path(file.path) for module in book.modules for file in module.code.files]
    setup = Setup(
        name=scenario.name,
        description=scenario.description,
        book=book,
        max_rounds=scenario.max_rounds,
        visibility=scenario.visibility if isinstance(scenario.visibility, int) else None,
        wind=_wind(scenario.wind, book, mistakes),
        berths=evolve(scenario.berths, range=scenario.berths.range or book.usual_range),
        map=scenario.map,
        chart=chart_of(scenario.map, mistakes),
        options=options,
        sections=sections,
        sides=muster.sides,
        ships=muster.ships,
        events=tuple(sorted(scenario.events, key=lambda event: event.round)),
        document=_standing_alone(document, book, muster.ships),
        files=(*([map_file.path] if map_file else []), *book.files, *scripts),
        map_note=map_file.note if map_file else "",
    )
    # A value that was left out for being wrong is not also missing.
    told = {mistake.place for mistake in mistakes}
    faults = faults_in(setup, muster.possible_names(document), list(scenario.ships), whole)
    mistakes.extend(event_faults(scenario.events, book))
    mistakes.extend(
        fault for fault in faults if not (fault.place in told and fault.place.endswith((".at", ".heading")))
    )
    if mistakes:
        raise Mistakes(source, mistakes)
    return setup


def _rulebook(document: Table, source: str, folder: Path) -> Rulebook:
    version, rules = document.get("format"), document.get("rules", DEFAULT_RULES)
    if type(version) is int and version > FORMAT:
        raise InputError(f"{source}: scenario format {version} is newer than this navalsim's {FORMAT}; upgrade it")
    if "extends" in document and "sides" not in document:
        raise InputError(f"{source}: these are house rules, not a scenario; give them with --rules")
    try:
        if not isinstance(rules, str):
            raise InputError(f"expected a ruleset's name or a file's, not {shown(rules)}")
        book = find_rules(rules, folder)
    except Mistakes:
        raise
    except InputError as error:
        raise Mistakes(source, [Mistake("rules", str(error))]) from None
    mistakes: list[Mistake] = []
    if isinstance(modules := document.get("modules"), dict):
        book = book_with(book, modules, mistakes)
    if mistakes:  # without its module, every table and key of the module's would be another
        raise Mistakes(source, mistakes)
    return book


def _wind(wind: Wind, book: Rulebook, mistakes: list[Mistake]) -> WindSetup:
    if wind.force == "random" and book.usual_force is not None:
        mistakes.append(Mistake("wind.force", f"{book.name} has no roll for it; give a number"))
    force = wind.force if isinstance(wind.force, int) else book.usual_force
    return WindSetup(wind.from_, force, wind.gusts, wind.shifting)


def _standing_alone(document: Table, book: Rulebook, ships: list[ShipSetup]) -> Table:
    types = {name: written(book.vessel_of(name)) for name in sorted({ship.type for ship in ships})}
    house = {"house_rules": book.house_rules} if book.house_rules else {}
    modules = {module.name: module.version for module in book.modules}
    document = {key: value for key, value in document.items() if key != "modules"} | (
        {"modules": modules} if modules else {}
    )
    return document | {"format": FORMAT, "rules": book.name, **house, "tables": values_of(book.tables), "types": types}
