"""The scenarios of a study, and the command that plays any battle of one again."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, frozen

from navalsim.errors import InputError
from navalsim.inputs.shell_quoting import command_line
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import options_for
from navalsim.scenario.loading import Source
from navalsim.scenario.paths import parse_value, with_value
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup

Subject = str | Path | Source | Setup  # a scenario's file or name, a fleet, or a scenario already loaded
Settings = Mapping[str, Any]
_FLAGS = {"berths.range": "--range", "berths.gauge": "--gauge"}


@frozen(eq=False, slots=False)
class Cell:
    """One scenario of a study. Its `labels` are the columns that tell its rows from the others'."""

    setup: Setup
    source: Source | None = None  # None if it was built in Python, so that no command line names it
    labels: Mapping[str, Any] = Factory(dict)
    # The named people who have columns.
    people: Sequence[str] = Factory(lambda self: self.setup.known["people"], takes_self=True)

    @cached_property
    def sides(self) -> list[str]:
        return [side.name for side in self.setup.sides]

    @cached_property
    def parties(self) -> list[int]:
        """For each side, what a row has as its `winner` when that side wins."""
        return [side.party for side in self.setup.sides]

    @cached_property
    def contenders(self) -> list[int]:
        """The parties between which a fight is fair or not. Neutrals count only if there is no other enemy."""
        parties = sorted({self.parties[side] for side in self.setup.starting_sides})
        fighters = [party for party in parties if not self.setup.sides[party].neutral]
        return fighters if len(fighters) > 1 else parties

    @property
    def unit(self) -> int:
        """How many battles make one independent sample."""
        return 2 if self.setup.berths.swap else 1

    def inputs(self) -> dict[str, Any]:
        """What decides the rows of a study that changes it. A change may bring in any other type of ship."""
        return {"scenario": self.setup.document, "types": self.setup.book.types}

    def labelled(self, /, **labels: Any) -> "Cell":
        return evolve(self, labels=labels)

    def changed(self, settings: Settings, rules: Rules = None) -> "Cell":
        if self.source:
            source = self.source.with_settings(settings).under(rules)
            return Cell(source.load(), source, self.labels)
        if rules:
            raise InputError("a scenario that is already loaded keeps its rules: give its file or its fleets instead")
        document = self.setup.document
        for path, value in settings.items():
            document = with_value(document, path, value)
        return Cell(resolve(document, self.setup.name), None, self.labels)

    def command(self, seed: int, battle: int, more: Sequence[str] = ()) -> str | None:
        """The `run` command for one battle."""
        if self.source is None:
            return None
        source = self.source.spelled_out()
        words = ["navalsim", "run", *source.words, "--seed", str(seed), "--battle", str(battle)]
        words += ["--rules", str(source.rules)] if source.rules else []
        words += options_for(self.setup.book.modules)
        loaded = {(f"modules.{each.name}", each.version) for each in self.setup.book.modules if not each.bundled}
        for path, value in source.settings.items():
            if (path, str(value)) in loaded:
                continue
            if path == "berths.swap" and value is True:
                words.append("--swap")
            else:
                words += [_FLAGS[path], str(value)] if path in _FLAGS else ["--set", f"{path}={typed(value)}"]
        return command_line([*words, *more])


def cell_of(subjects: Sequence[Subject], rules: Rules = None, settings: Settings | None = None) -> Cell:
    first = subjects[0] if len(subjects) == 1 else None
    if isinstance(first, Setup):
        return Cell(first).changed(settings or {}, rules) if settings or rules else Cell(first)
    source = first if isinstance(first, Source) else Source(tuple(map(str, subjects)))
    source = source.with_settings(settings or {}).under(rules)
    return Cell(source.load(), source)


def typed(value: Any) -> str:
    """A value as `--set` takes it."""
    return value if isinstance(value, str) and parse_value(value) == value else _toml(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key)


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
