"""Finding a scenario: a file, a bundled name, or two fleets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, frozen

from navalsim.errors import InputError, Mistake, Mistakes
from navalsim.inputs import names
from navalsim.inputs.files import read_toml
from navalsim.inputs.loading import salvaged
from navalsim.inputs.toml_lines import with_lines
from navalsim.inputs.values import name_from
from navalsim.rulebook.house import HouseRules, Rules, find_rules, settings_for
from navalsim.rulebook.modules import BUNDLED, book_with
from navalsim.rulebook.registry import DEFAULT_RULES
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.bundle import BUNDLE
from navalsim.scenario.fleets import matchup
from navalsim.scenario.muster import positions_in
from navalsim.scenario.paths import with_value
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup

_OF_THE_RULES = ("modules", "tables", "types")


def bundled_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLE.glob("*.toml"))}


@frozen
class Source:
    """A scenario as a user names it. The same command line gives the same source."""

    words: tuple[str, ...]  # a path or a bundled name; or two fleets
    rules: Rules = None
    settings: Mapping[str, Any] = Factory(dict)

    def with_settings(self, settings: Mapping[str, Any]) -> "Source":
        return evolve(self, settings={**self.settings, **settings})

    def under(self, rules: Rules) -> "Source":
        return evolve(self, rules=rules or self.rules)

    def spelled_out(self) -> "Source":
        """As a command line would have it: house rules that are a dict become settings, ahead of the others."""
        if not isinstance(self.rules, Mapping):
            return evolve(self, rules=str(self.rules) if self.rules else None)
        return Source(self.words, self.rules.get("extends"), settings_for(self.rules)).with_settings(self.settings)

    def amendments(self) -> dict[str, Any]:
        """The `modules`, `tables` and `types` that its settings give."""
        given: dict[str, Any] = {}
        for path, value in self.spelled_out().settings.items():
            given = with_value(given, path, value) if path.partition(".")[0] in _OF_THE_RULES else given
        return given

    def book(self) -> Rulebook:
        """The rules for fleets, with the types that its settings make."""
        source, given, mistakes = self.spelled_out(), self.amendments(), list[Mistake]()
        book = find_rules(str(source.settings.get("rules", source.rules or DEFAULT_RULES)))
        house = salvaged(HouseRules, given, "", mistakes) or HouseRules()
        book = book_with(book, house.modules, mistakes)
        book = book.amended(house.tables, house.types, mistakes) if given else book
        if mistakes:
            raise Mistakes("the two fleets with --set" if self.words else "settings", mistakes)
        return book

    def load(self) -> Setup:
        return self.spelled_out()._load()

    def _load(self) -> Setup:
        if len(self.words) == 2:
            path, label = None, "the two fleets"
            document = matchup(self.words[0], self.words[1], self.book())
        elif len(self.words) == 1:
            path, label = _find(self.words[0]), self.words[0]
            document = {"name": name_from(path.stem)} | read_toml(path)
        else:
            raise InputError('give one scenario, or two fleets; put a fleet with spaces in quotes: "2 brig"')
        if isinstance(self.rules, str):
            # A file named on the command line is found from the working folder, not the scenario's.
            document["rules"] = str(Path(self.rules).absolute()) if self.rules.lower().endswith(".toml") else self.rules
        settings = dict(self.settings)
        for setting in [setting for setting in settings if setting.startswith("modules.")]:
            document = with_module(document, setting, settings.pop(setting), label)
        changed, label = document, label + " with --set" * bool(settings)
        for setting, value in settings.items():
            changed = with_value(changed, setting, value)
        try:
            setup = resolve(changed, label, path.parent if path else Path())
        except Mistakes as error:
            if path and error.source == label:
                raise Mistakes(label, _located(error.mistakes, document, path, bool(settings))) from None
            raise
        return evolve(setup, files=(path, *setup.files)) if path else setup


def with_module(document: dict[str, Any], setting: str, version: Any, label: str) -> dict[str, Any]:
    """A scenario that gives a module's hash is not played with another text by mistake."""
    name, named = setting.partition(".")[2], document.get("modules")
    wanted = named.get(name) if isinstance(named, dict) else None
    if isinstance(wanted, str) and isinstance(version, str) and wanted not in (version, BUNDLED):
        raise InputError(
            f'{label}: {setting}: it is for the module whose hash is "{wanted}", and the one given is "{version}";'
            f" write that in its place, or true for any"
        )
    return with_value(document, setting, version)


def _located(mistakes: list[Mistake], document: dict[str, Any], path: Path, changed: bool) -> list[Mistake]:
    """Those that are the file's own are given their lines. The rest came from settings."""
    own = set() if changed else set(mistakes)
    if changed:
        try:
            resolve(document, folder=path.parent)
        except Mistakes as error:
            own = set(error.mistakes)
    return with_lines(filter(own.__contains__, mistakes), path, positions_in(document)) + mistakes


def _find(name: str) -> Path:
    path, bundled = Path(name), bundled_scenarios()
    try:
        if name and path.exists() and not path.is_dir():
            return path
        if known := names.find(name, bundled):
            return bundled[known]
        if path.is_dir() and name:
            raise InputError(f"{name}: a folder, not a scenario file")
    except (OSError, ValueError):
        raise InputError(f"{name[:200]}: not a usable file name") from None
    if path.suffix or path.parent != Path():
        nearby = [str(file) for file in path.parent.glob("*.toml*")]  # Notepad adds .txt, and Explorer hides it
        if known := names.find(name.removesuffix(".toml"), bundled):
            raise InputError(f'{name}: no such file; the bundled scenario is "{known}"')
        raise InputError(f"{name}: no such file" + (f" ({names.unknown('file', name, nearby)})" if nearby else ""))
    choices = [*bundled, *(file.name for file in Path().glob("*.toml"))]
    raise InputError(f"{names.unknown('scenario', name, choices)} (give a file, a bundled scenario or two fleets)")
