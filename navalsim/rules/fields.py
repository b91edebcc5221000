"""The fields of a rule module's classes: what each holds, and what else it is to a user."""

import inspect
import re
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from attrs import evolve, frozen

from navalsim.errors import InputError
from navalsim.inputs.values import DiceText, Whole
from navalsim.rulebook.orders import NOBODY, ChoiceWord, CountWord, ShipWord, Word
from navalsim.rulebook.tables import Entry

MOST = 1_000_000_000  # a number of a module's is 32 bits wide
_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")


@frozen
class Field:
    """A field of a ship's or a battle's state."""

    start: int | bool = 0
    length: int = 0  # of a row
    key: Whole | None = None  # its limits, if a scenario may give it
    label: str = ""  # if it is a gauge
    seen: bool = False
    most: int = 10_000


def entry(value: int | str | Sequence[int], note: str = "", *, least: int = 0, most: int = 10_000) -> Any:
    """A value of a table: a whole number, true or false, dice such as "2d4", or a list of whole numbers."""
    if not -MOST <= least <= most <= MOST:
        raise InputError(f"`least` and `most` must be in order, and within {MOST:,} of 0")
    if not isinstance(value, int | str | list | tuple) or value in ([], ()):
        raise InputError(f"a table holds whole numbers, True or False, dice and lists of numbers, not {value!r}")
    made = Entry(value if isinstance(value, int | str) else list(value), "ruling", note, least, most)
    try:
        return evolve(made, value=DiceText().parse(value) if isinstance(value, str) else made.parse(made.value))
    except ValueError as error:
        raise InputError(str(error)) from None


def ship_key(default: int | bool, *, least: int = 0, most: int = 10_000) -> Any:
    """State that a scenario may give for a ship, a side or a type, under the field's name."""
    entry(default, least=least, most=most)
    return Field(default, key=Whole(least, most))


def gauge(label: str, start: int = 0, *, most: int = 10_000, seen: bool = False) -> Any:
    """State that is on her sheet, and that a referee may change. With `seen`, her enemies see it too."""
    return Field(start, label=str(label), seen=bool(seen), most=most)


def row(length: int) -> Any:
    """State that is so many whole numbers."""
    if not 1 <= length <= 1_000:
        raise InputError("a row has from 1 to 1,000 numbers")
    return Field(length=length)


def order(help: str, *, choices: Sequence[str] = (), most: int = 0, ship: bool = False, standing: bool = False) -> Any:
    """An order word: given or not, unless it is one of some `choices`, a count up to `most`, or names a `ship`.

    When nothing is said it is False, the first choice, 0 or NOBODY.
    """
    if bool(choices) + bool(most) + ship > 1:
        raise InputError("an order takes just one of `choices`, `most` and `ship`")
    if choices:
        return ChoiceWord("", help, standing, blank=0, choices=tuple(choices))
    if most:
        return CountWord("", help, standing, most=min(most, MOST))
    return ShipWord("", help, standing, blank=NOBODY) if ship else Word("", help, standing)


def check_name(name: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name) and len(name) <= 60):
        raise InputError(f"{name!r} must be a name in small letters, with underscores between its words")
    return name


def declared_in(model: type) -> dict[str, Any]:
    """Each field of a plain class, with what it is set to. One that is only annotated is 0 or False."""
    fields: dict[str, Any] = {}
    for name, annotation in inspect.get_annotations(model, eval_str=True).items():
        if name not in vars(model) and annotation not in (int, bool):
            raise InputError(f"{model.__name__}.{name} must be an int or a bool, or be given a value")
        fields[name] = False if annotation is bool else 0
    fields |= {name: value for name, value in vars(model).items() if not name.startswith("__")}
    if not fields:
        raise InputError(f"{model.__name__} has no fields")
    return {check_name(name): value for name, value in fields.items()}


def record_of(model: type, name: str, base: type, shapes: dict[str, type | int]) -> Any:
    """The engine's record for a class. A shape is bool, int, or the length of a row."""
    annotations = {
        field: Annotated[bool, np.bool_]
        if shape is bool
        else Annotated[int, np.int32]
        if shape is int
        else Annotated[Any, np.int32, shape]
        for field, shape in shapes.items()
    }
    return type(name, (base,), {"__annotations__": annotations, "__module__": model.__module__})
