"""House rules: a TOML file that extends a ruleset, or other house rules, with its own values and ships."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, frozen

from navalsim.errors import InputError, Mistake, Mistakes
from navalsim.inputs import names
from navalsim.inputs.files import read_toml
from navalsim.inputs.loading import salvaged
from navalsim.inputs.toml_lines import with_lines
from navalsim.inputs.values import Name, name_from
from navalsim.rulebook.modules import book_with
from navalsim.rulebook.registry import DEFAULT_RULES, book_folder, ruleset_names
from navalsim.rulebook.rulebook import Rulebook, printed_rulebook

Rules = str | Path | Mapping[str, Any] | None  # a name, a file, or the tables that a file would hold


@frozen(kw_only=True)
class HouseRules:
    name: Name | None = None
    description: str = ""
    extends: str = DEFAULT_RULES
    modules: dict[str, Any] = Factory(dict)
    tables: dict[str, Any] = Factory(dict)
    types: dict[str, Any] = Factory(dict)


def settings_for(tables: Mapping[str, Any]) -> dict[str, Any]:
    """The paths and values that change a scenario as these house rules would."""
    mistakes: list[Mistake] = []
    house = salvaged(HouseRules, dict(tables), "", mistakes) or HouseRules()
    if mistakes:
        raise Mistakes("rules", mistakes)
    settings: dict[str, Any] = {"house_rules": house.name} if house.name else {}
    settings |= {f"modules.{name}": version for name, version in house.modules.items()}
    for part, entries in (("tables", house.tables), ("types", house.types)):
        for name, entry in entries.items():
            values = {f".{key}": value for key, value in entry.items()} if isinstance(entry, dict) else {"": entry}
            settings |= {f"{part}.{name}{key}": value for key, value in values.items()}
    return settings


def bundled_house_rules() -> dict[str, Path]:
    """Each file by its name. If two rulesets bundle one name, the first in `ruleset_names` keeps it."""
    found: dict[str, Path] = {}
    for name in ruleset_names():
        for path in sorted(book_folder(name).glob("house_rules/*.toml")):
            found.setdefault(path.stem, path)
    return found


def find_rules(name: str, folder: Path = Path(), chain: tuple[Path, ...] = ()) -> Rulebook:
    """A ruleset or bundled house rules by name, or a house rules file by its path from `folder`."""
    if names.find(name, ruleset_names()):
        return printed_rulebook(name)
    bundled = bundled_house_rules()
    if known := names.find(name, bundled):
        return _read(bundled[known], chain)
    if name.lower().endswith(".toml"):
        return _read(folder / name, chain)
    raise InputError(names.unknown("ruleset", name, [*ruleset_names(), *bundled]))


def _read(path: Path, chain: tuple[Path, ...]) -> Rulebook:
    mistakes: list[Mistake] = []
    house = salvaged(HouseRules, read_toml(path), "", mistakes) or HouseRules()
    if book := _extended(house, path, chain, mistakes):
        book = book_with(book, house.modules, mistakes)
    if book and not any(mistake.place.startswith("modules") for mistake in mistakes):
        book = book.amended(house.tables, house.types, mistakes)
    if mistakes or not book:
        raise Mistakes(str(path), with_lines(mistakes, path))
    return evolve(book, house_rules=house.name or name_from(path.stem), files=(*book.files, path))


def _extended(house: HouseRules, path: Path, chain: tuple[Path, ...], mistakes: list[Mistake]) -> Rulebook | None:
    try:
        if any(path.samefile(earlier) for earlier in chain):
            circle = " extends ".join(link.name for link in (*chain, path))
            raise InputError(f"these house rules extend themselves: {circle}")
        return find_rules(house.extends, path.parent, (*chain, path))
    except Mistakes:
        raise
    except InputError as error:
        mistakes.append(Mistake("extends", str(error)))
        return None
