"""Finding rulesets. No other module imports one, or knows where its files are."""

import functools
import importlib
import importlib.util
import pkgutil
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Literal

DEFAULT_RULES = "high-seas"
# The package of the bundled rulesets, and the group of the entry points that name others.
_HOME = "navalsim.rulesets"
Part = Literal["book", "rules.round", "story", "rolls", "sheet", "interlude"]


@functools.cache
def _packages() -> dict[str, str]:
    """Each ruleset's package, by the name that users know it by. The default comes first."""
    modules = pkgutil.iter_modules(importlib.import_module(_HOME).__path__)
    found = {module.name.replace("_", "-"): f"{_HOME}.{module.name}" for module in modules if module.ispkg}
    found = {point.name: point.module for point in entry_points(group=_HOME)} | found
    return dict(sorted(found.items(), key=lambda item: (item[0] != DEFAULT_RULES, item[0])))


def ruleset_names() -> list[str]:
    return list(_packages())


def ruleset_of(module: str) -> str | None:
    """The ruleset that a Python module is part of, if any."""
    return next((name for name, package in _packages().items() if f"{module}.".startswith(f"{package}.")), None)


def has_part(name: str, part: Part) -> bool:
    """False too for a ruleset that is not installed, which a log may still name."""
    return name in _packages() and importlib.util.find_spec(f"{_packages()[name]}.{part}") is not None


def part_of(name: str, part: Part) -> ModuleType:
    """Import one module of the ruleset that has exactly this name."""
    return importlib.import_module(f"{_packages()[name]}.{part}")


def book_folder(name: str) -> Path:
    """Where a ruleset's data files are. None of its book is imported to find them."""
    return Path(importlib.import_module(_packages()[name]).__path__[0]) / "book"
