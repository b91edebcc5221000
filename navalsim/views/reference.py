"""Looking things up: ships, rule tables and scenarios."""

from typing import Any

from navalsim.inputs.loading import keys_of, written
from navalsim.inputs.values import shown
from navalsim.rulebook.modules import book_with
from navalsim.rulebook.rulebook import Rulebook, printed_rulebook
from navalsim.rulebook.tables import HOUSE, MARKS
from navalsim.scenario.setup import Setup
from navalsim.telling.words import counted
from navalsim.views import terminal


def ship_data(book: Rulebook, type_name: str) -> dict[str, Any]:
    vessel = book.vessel_of(type_name)
    return {
        "type": type_name,
        **dict.fromkeys(keys_of(book.vessel)),
        **written(vessel),
        **vessel.derived_data(book.tables),
        "marks": _marks(book, type_name),
    }


def _marks(book: Rulebook, type_name: str) -> dict[str, str]:
    """The statistics that are not as printed, with where each came from."""
    types = printed_rulebook(book.name).types
    printed = types[type_name] if type_name in types or type_name in types.unlisted else {}
    changed = {key: HOUSE for key, value in book.types[type_name].items() if printed.get(key) != value}
    return book.marks.get(type_name, {}) | changed


def print_ships(book: Rulebook) -> None:
    vessels = {name: book.vessel_of(name) for name in book.types}
    summaries = {name: vessel.summary(book.tables) for name, vessel in vessels.items()}
    columns = list(dict.fromkeys(column for summary in summaries.values() for column in summary))
    rows = [
        [
            name,
            vessel.hull,
            *(summaries[name].get(column, "") for column in columns),
            f"{vessel.cost:,}" if vessel.cost else "",
        ]
        for name, vessel in vessels.items()
    ]
    terminal.say(terminal.table(["Type", "Hull", *map(str.capitalize, columns), "Cost"], rows))
    terminal.say("\nSpeeds are in hexes a round. `navalsim ships TYPE` shows one in full.", "dim")
    if book.types.unlisted:
        terminal.say(f"Types of our own, not in the printed list: {', '.join(book.types.unlisted)}.", "dim")


def print_ship(book: Rulebook, type_name: str) -> None:
    marks, vessel = _marks(book, type_name), book.vessel_of(type_name)
    stats = {key: value for key, value in book.types[type_name].items() if key != "outfit"}  # it is on the bill
    rows = [[key, _plain(value), marks.get(key, "")] for key, value in stats.items()]
    terminal.say(f"{type_name} ({book.house_rules or book.name})", "bold")
    terminal.say(terminal.table(["Statistic", "Value", "If not as printed"], rows))
    for label, value in vessel.derived(book.tables).items():
        terminal.say(f"{label}: {value}")
    if bill := vessel.bill(book.tables):
        lines = [[item, f"{gold:,}"] for item, gold in (*bill.items(), ("Total", sum(bill.values())))]
        terminal.say()
        terminal.say(terminal.table(["Outfit" if "outfit" in book.types[type_name] else "Usual outfit", "Gold"], lines))


def rules_data(book: Rulebook) -> dict[str, Any]:
    tables = {
        name: {key: {"value": entry.value, "mark": entry.mark, "note": entry.note} for key, entry in table.items()}
        for name, table in book.tables.items()
    }
    return {"name": book.name, "credit": book.credit, "house_rules": book.house_rules, "tables": tables}


def print_rules(book: Rulebook, only: str | None = None) -> None:
    terminal.say(f"{book.title} ({book.credit})", "bold")
    for name, table in book.tables.items():
        if only in (None, name):
            rows = [
                [
                    key,
                    _plain(entry.value),
                    entry.mark,
                    " ".join(filter(None, (entry.note, f"By {', '.join(entry.labels)}." * bool(entry.labels)))),
                ]
                for key, entry in table.items()
            ]
            terminal.say()
            terminal.say(terminal.table([f"tables.{name}", "Value", "Mark", "Note"], rows))
    terminal.say()
    for mark, meaning in MARKS.items():
        terminal.say(f"{mark}: {meaning}", "dim")


def print_differences(book: Rulebook) -> None:
    """What house rules change."""
    modules = {module.name: module.version for module in book.modules}
    base = book_with(printed_rulebook(book.name), modules, [])
    rows = [[f"modules.{name}", "", version] for name, version in modules.items()]
    rows += [
        [f"tables.{name}.{key}", _plain(base.tables[name][key].value), _plain(entry.value)]
        for name, table in book.tables.items()
        for key, entry in table.items()
        if entry.value != base.tables[name][key].value
    ]
    for name, stats in book.types.items():
        old = base.types.get(name)
        changes = [
            [f"types.{name}.{key}", _plain(old.get(key, "")), _plain(new)]
            for key, new in stats.items()
            if old and old.get(key) != new
        ]
        rows += changes if old else [[f"types.{name}", "", "a new type"]]
    terminal.say(f"{book.house_rules}: house rules for {book.name}", "bold")
    terminal.say(terminal.table(["What differs", book.name, book.house_rules or ""], rows))


def print_setup(setup: Setup) -> None:
    rules = setup.book.name + (f" with {setup.book.house_rules}" if setup.book.house_rules else "")
    terminal.say(f"{setup.name}: a good scenario for {rules}, with {counted(len(setup.ships), 'ship')}.", "bold")
    rows = [
        [
            ship.name,
            setup.sides[ship.side].name,
            ship.type,
            ship.entry.captain,
            ship.entry.crew,
            list(ship.entry.at) if ship.entry.at else "drawn",
        ]
        for ship in setup.ships
    ]
    terminal.say(terminal.table(["Ship", "Side", "Type", "Captain", "Crew", "At"], rows))
    if setup.map_note:
        terminal.say(setup.map_note)


def _plain(value: Any) -> str:
    return (
        " ".join(map(_plain, value))
        if isinstance(value, list | tuple)
        else value
        if isinstance(value, str)
        else shown(value)
    )
