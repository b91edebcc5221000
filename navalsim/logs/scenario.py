"""The scenario that a log holds."""

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.logs.log import Log
from navalsim.logs.types import Document
from navalsim.rulebook.modules import module_named
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup


def setup_of(document: Document, source: str = "the log's scenario") -> Setup:
    """A log stands alone, so its scenario may not send us to another file for its rules or its map."""
    if (rules := document.get("rules")) not in ruleset_names():
        raise InputError(f"{source}: {names.unknown('ruleset', str(rules), ruleset_names())}")
    if isinstance(drawn := document.get("map"), dict) and "file" in drawn:
        raise InputError(f"{source}: map.file: a log holds its map's rows, and cannot name a file")
    return resolve(document, source)


def check_modules(log: Log) -> None:
    """Raises InputError unless its rule modules have been loaded. It is no fault of the log's if they have not."""
    for module in log.header.get("modules", ()):
        try:
            module_named(module["name"], module["version"])
        except ValueError as error:
            raise InputError(f"this log can be told, but not played: {error}") from None


def scenario_in(log: Log) -> Document:
    """The header's scenario, with the table entries that later versions added when they took the battle up."""
    document: Document = log.header["scenario"]
    for record in log.rounds:
        if "join" in record:
            tables = _tables_in(document)
            added = {name: entries | tables.get(name, {}) for name, entries in record["join"]["tables"].items()}
            document = document | {"tables": tables | added}
    return document


def entries_lacking(document: Document, setup: Setup) -> dict[str, Document]:
    """By table, the entries that the set-up plays with and that a scenario does not hold."""
    held = _tables_in(document)
    lacking = {
        name: {key: value for key, value in entries.items() if key not in held.get(name, {})}
        for name, entries in setup.document["tables"].items()
    }
    return {name: entries for name, entries in lacking.items() if entries}


def _tables_in(document: Document) -> dict[str, Document]:
    tables = document.get("tables")
    return {name: each for name, each in tables.items() if isinstance(each, dict)} if isinstance(tables, dict) else {}
