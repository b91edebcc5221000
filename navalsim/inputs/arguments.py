"""Checking the arguments of a public function against its annotations, so that a wrong one is an `InputError`."""

import functools
import inspect
import numbers
import os
import reprlib
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from navalsim.errors import InputError
from navalsim.inputs import names

Given = ParamSpec("Given")
Answer = TypeVar("Answer")
_KINDS: dict[Any, tuple[Any, str]] = {
    int: (numbers.Integral, "a whole number"),
    float: (numbers.Real, "a number"),
    bool: (bool, "True or False"),
    str: (str, "text"),
    Path: (os.PathLike, "a path"),
    Mapping: (Mapping, "a dict"),
    Callable: (Callable, "a function"),
}


def checked(function: Callable[Given, Answer]) -> Callable[Given, Answer]:
    """numpy's numbers are handed on as Python's, and an iterable that stands for a sequence as a list."""
    signature, title = inspect.signature(function), function.__qualname__.removesuffix(".__init__")
    hints = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    kinds = {parameter.kind: name for name, parameter in signature.parameters.items()}
    several, further = kinds.get(inspect.Parameter.VAR_POSITIONAL), kinds.get(inspect.Parameter.VAR_KEYWORD)
    if further:  # annotated as Unpack[a TypedDict]
        hints |= typing.get_args(hints.pop(further))[0].__annotations__

    def accepted(name: str, value: Any) -> Any:
        try:
            return _fitted(value, hints[name])
        except ValueError:
            advice = "; put * before it to give each apart" * (name == several and isinstance(value, list | tuple))
            wanted = f"{'each of ' * (name == several)}{name} must be {_told(hints[name])}"
            raise InputError(f"{title}(): {wanted}, not {reprlib.repr(value)}{advice}") from None

    @functools.wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Answer:
        known = [name for name in hints if name != several]
        if stray := [name for name in kwargs if name not in known]:
            raise InputError(f"{title}(): {names.unknown('argument', stray[0], known)}")
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError as error:
            raise InputError(f"{title}(): {error}") from None
        for name, value in bound.arguments.items():
            if name == several:
                bound.arguments[name] = tuple(accepted(name, each) for each in value)
            elif name == further:
                bound.arguments[name] = {key: accepted(key, each) for key, each in value.items()}
            else:
                bound.arguments[name] = accepted(name, value)
        return function(*bound.args, **bound.kwargs)

    return guarded


def _fitted(value: Any, hint: Any) -> Any:
    """The value as the annotation has it. Raises ValueError if it is something else."""
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    value = value.item() if getattr(value, "shape", None) == () else value
    if kind in (Any, inspect.Parameter.empty) or isinstance(kind, str | typing.ForwardRef):
        return value
    if kind is typing.Annotated:
        return _fitted(value, parts[0])
    if kind in (types.UnionType, typing.Union):
        for part in parts:
            try:
                return _fitted(value, part)
            except ValueError:
                continue
        raise ValueError
    if kind in (Sequence, list):
        if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
            raise ValueError
        return [_fitted(each, parts[0]) for each in value]
    if kind is bool and isinstance(value, int | None):
        return bool(value)
    wanted: Any = Mapping if typing.is_typeddict(kind) else _KINDS.get(kind, (kind,))[0]
    if not isinstance(value, wanted) or (isinstance(value, bool) and kind in (int, float)):
        raise ValueError
    if kind is tuple:
        return tuple(_fitted(each, parts[0]) for each in value)
    if kind is Mapping:
        return {_fitted(key, parts[0]): _fitted(each, parts[1]) for key, each in value.items()}
    return Path(value) if kind is Path else value


def _told(hint: Any) -> str:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind is typing.Annotated:  # with the words for it
        return str(parts[1])
    if kind in (types.UnionType, typing.Union):
        return " or ".join(dict.fromkeys(_told(part) for part in parts if part is not types.NoneType))
    if kind in (Sequence, list, Mapping):
        inner = "" if parts[-1] is Any else f" (each {_told(parts[-1])})"
        return ("a dict by name" if kind is Mapping else "a list") + inner
    return _KINDS[kind][1] if kind in _KINDS else "a dict" if typing.is_typeddict(kind) else f"a {kind.__name__}"
