"""Rule modules: Python files that add to a ruleset. `navalsim.rules` is what they are written with.

Only `load_module` runs a user's file, and only the command line or a call leads there. A scenario, house rules or a log
has a `modules` table, which chooses among those already loaded and those that a ruleset bundles.
"""

import functools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs
from attrs import evolve, frozen

from navalsim.errors import InputError, Mistake
from navalsim.inputs import names
from navalsim.inputs.code import Code
from navalsim.inputs.loading import keys_of
from navalsim.inputs.values import shown
from navalsim.rulebook.additions import Additions
from navalsim.rulebook.registry import book_folder, ruleset_names
from navalsim.rulebook.rulebook import Rulebook, Types, printed_rulebook
from navalsim.rulebook.vessel import Vessel

BUNDLED = "bundled"
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,59}")
_loaded: dict[tuple[str, str], "Module"] = {}  # by name and version, the latest last


@frozen
class Module:
    """It is only text, so it can be sent to a worker."""

    code: Code
    bundled: bool = False

    @property
    def name(self) -> str:
        return self.code.files[0].name

    @property
    def path(self) -> str:
        return self.code.files[0].path

    @property
    def version(self) -> str:
        """A bundled one is part of navalsim, and changes with it as any rule may."""
        return BUNDLED if self.bundled else self.code.hash

    @property
    def rule(self) -> Additions:
        if not isinstance(rule := getattr(self.code.run(), "rule", None), Additions):
            raise InputError(f"{self.path}: a rule module must say `rule = Rule()`, with Rule from navalsim.rules")
        return rule

    def load(self) -> "Module":
        """Run it, and let scenarios name it."""
        _ = self.rule
        if not self.bundled:
            _loaded.pop((self.name, self.version), None)
            _loaded[self.name, self.version] = self
        return self


def bundled_modules() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for name in ruleset_names():
        for path in sorted(book_folder(name).glob("house_rules/*.py")):
            found.setdefault(path.stem, path)
    return found


@functools.cache
def _bundled(name: str) -> Module:
    return Module(Code.read(bundled_modules()[name]), bundled=True)


def is_module(given: str) -> bool:
    return given.lower().endswith(".py") or bool(names.find(given, bundled_modules()))


def load_module(given: str | Path) -> Module:
    """A Python file, read afresh and run; or a bundled module, by its name."""
    if (path := Path(given)).suffix.lower() != ".py":
        if known := names.find(str(given), bundled_modules()):
            return _bundled(known)
        raise InputError(f"{names.unknown('rule module', str(given), bundled_modules())} (give one, or a .py file)")
    if not _NAME.fullmatch(path.stem):
        raise InputError(f"{path}: name a rule module with up to 60 letters, digits, hyphens and underscores")
    return Module(Code.read(path)).load()


def settings_with(settings: Mapping[str, Any] | None, given: Iterable[str | Path] | None) -> dict[str, Any]:
    """Load modules, and add to some settings those that put them in a scenario."""
    chosen: dict[str, Module] = {}
    for module in map(load_module, given or ()):
        if (other := chosen.setdefault(module.name, module)).version != module.version:
            raise InputError(f"{other.path} and {module.path} are both named {module.name}; rename one of them")
    return {f"modules.{name}": module.version for name, module in chosen.items()} | dict(settings or {})


def options_for(modules: Iterable[Module]) -> list[str]:
    """What a command needs, to load these again."""
    return [word for module in modules if not module.bundled for word in ("--rule", module.path)]


def module_named(name: str, version: Any) -> Module:
    """`version` is a hash, "bundled", or true for any. Raises ValueError if no such module has been loaded."""
    loaded = [module for module in _loaded.values() if module.name == name]
    if version is not True and not isinstance(version, str):
        raise ValueError(f'expected true, false, "{BUNDLED}" or a hash in quotes, not {shown(version)}')
    if fitting := [module for module in loaded if version in (True, module.version)]:
        return fitting[-1]
    if version in (True, BUNDLED) and name in bundled_modules():
        return _bundled(name)
    if version == BUNDLED:
        raise ValueError(names.unknown("bundled module", name, bundled_modules()))
    if loaded:
        raise ValueError(f"it needs the module whose hash is {version}, and {loaded[-1].path} is now another")
    raise ValueError(f"it needs a rule module, which no file can load; if you trust it, give --rule {name}.py")


def book_with(book: Rulebook, wanted: Mapping[str, Any], mistakes: list[Mistake]) -> Rulebook:
    """A rulebook with these modules too, and without any that are `false`. They play in the order of their names."""
    modules = {module.name: module for module in book.modules}
    for name, version in wanted.items():
        try:
            if version is not False:
                modules[name] = module_named(name, version)
            elif not modules.pop(name, None) and name not in (*bundled_modules(), *(each for each, _ in _loaded)):
                raise ValueError(names.unknown("module", name, [module.name for module in book.modules]))
        except ValueError as error:
            mistakes.append(Mistake(f"modules.{name}", str(error)))
    chosen = tuple(modules[name] for name in sorted(modules))
    return book if chosen == book.modules else _rebuilt(book, chosen)


def _rebuilt(book: Rulebook, modules: tuple[Module, ...]) -> Rulebook:
    """It keeps what house rules have changed, but for the tables and keys of a module that has gone."""
    printed = printed_rulebook(book.name)
    tables, words = {name: book.tables[name] for name in printed.tables}, list(printed.orders)
    taken = {"table": set(tables), "order": {word.name for word in words}, "ship key": set(keys_of(printed.vessel))}
    for module in modules:
        module.rule.check_fits(book.name, taken)
        own = module.rule.tables
        tables |= {name: book.tables[name] for name in own} if module in book.modules else own
        words += module.rule.words
    vessel = _with_keys(printed.vessel, tuple(module.rule for module in modules if module.rule.ship_keys))
    gone = set(keys_of(book.vessel)) - set(keys_of(vessel))
    types = {name: {key: stats[key] for key in stats if key not in gone} for name, stats in book.types.items()}
    kept = Types(types, book.types.unlisted)
    return evolve(book, modules=modules, tables=tables, orders=tuple(words), vessel=vessel, types=kept)


@functools.cache
def _with_keys(vessel: type[Vessel], rules: tuple[Additions, ...]) -> type[Vessel]:
    if not rules:
        return vessel
    keys = {name: key for rule in rules for name, key in rule.ship_keys.items()}
    fields = {name: attrs.field(default=key.default, type=key.annotation) for name, key in keys.items()}
    made = attrs.make_class(vessel.__name__, fields, (vessel,), frozen=True, kw_only=True)
    made.__module__ = vessel.__module__  # the descriptions of its other keys are found from this
    return made
