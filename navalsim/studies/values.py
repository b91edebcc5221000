"""The values that a study gives a path: `2,4,8`, `2..8`, `0..100:25` or `poor,good`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from attrs import evolve, frozen

from navalsim.errors import InputError
from navalsim.scenario.paths import parse_value
from navalsim.studies.cells import Cell, typed

MOST_SCENARIOS = 10_000
_NUMBER = r"\s*([-+]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


@frozen
class Span:
    """Every number from `low` to `high`: every whole number, if both are whole."""

    low: float
    high: float


def span_in(text: str) -> Span | None:
    found = _RANGE.fullmatch(text)
    return Span(*sorted(map(_number, found.group(1, 2)))) if found and not found[3] else None


def values_in(given: str | Sequence[Any]) -> list[Any]:
    """Text is read as the command line's. A value that comes twice is kept once."""
    if not isinstance(given, str):
        values = [value.item() if hasattr(value, "item") else value for value in given]
    elif isinstance(listed := parse_value(f"[{given}]"), list):
        values = listed
    else:
        values = [value for part in given.split(",") if part.strip() for value in _part(part)]
    if not values:
        raise InputError("there are no values to try")
    return list({typed(value): value for value in values}.values())


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def _part(text: str) -> list[Any]:
    if (found := _RANGE.fullmatch(text)) is None:
        if ".." in text:
            raise InputError(f'expected LOW..HIGH or LOW..HIGH:STEP, in numbers, not "{text.strip()}"')
        return [parse_value(text)]
    low, high, whole = Decimal(found[1]), Decimal(found[2]), "." not in "".join(found.groups(""))
    step = abs(Decimal(found[3])) if found[3] else Decimal(1) if whole or low == high else abs(high - low) / 10
    if not step or abs(high - low) / step >= MOST_SCENARIOS:
        raise InputError(f"{text.strip()} is more than the limit of {MOST_SCENARIOS:,} values: give a larger :STEP")
    values = (low + place * step.copy_sign(high - low) for place in range(int(abs(high - low) / step) + 1))
    return [int(value) if whole else float(value) for value in values]


def labels_for(values: Sequence[Any]) -> list[Any]:
    """The values as one column can hold them: all of one kind."""
    kinds = set(map(type, values))
    if kinds in ({int}, {bool}, {str}):
        return list(values)
    return list(map(float if kinds <= {int, float} else typed, values))


def alike(cells: Sequence[Cell]) -> list[Cell]:
    """The cells, with the same columns: named people have theirs only if every cell has the same people."""
    if any(cell.sides != cells[0].sides for cell in cells):
        raise InputError("a study's scenarios must all have the same sides")
    same = all(cell.people == cells[0].people for cell in cells)
    return [cell if same else evolve(cell, people=()) for cell in cells]
