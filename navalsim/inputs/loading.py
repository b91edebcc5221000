"""Loading a user's table as an attrs model, strictly, and writing the model out again."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn, override

from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.values import if_quoted, shown

Model = TypeVar("Model")
_TRUTH = re.compile(r"true|false")


def key_of(field: "attrs.Attribute[Any]") -> str:
    """A field's key in a file. One that would be a Python keyword ends in an underscore."""
    return field.name.rstrip("_")


def keys_of(model: type) -> list[str]:
    return [key_of(field) for field in attrs.fields(model)]


def written(model: object) -> dict[str, Any]:
    """A model as the table that would load as it. Keys without a value are left out."""

    def plain(value: Any) -> Any:
        if attrs.has(type(value)):
            return written(value)
        return [plain(item) for item in value] if isinstance(value, list | tuple) else value

    values = ((key_of(field), getattr(model, field.name)) for field in attrs.fields(type(model)))  # type: ignore[arg-type]
    return {key: plain(value) for key, value in values if value is not None}


def load(model: type[Model], table: Any, place: str, mistakes: list[Mistake]) -> Model | None:
    """Load a table as a model, or add all that is wrong with it to `mistakes` and give None."""
    try:
        return _converter.structure(table, model)
    except (ValueError, cattrs.BaseValidationError) as error:
        mistakes.extend(_mistakes_in(error, place))
        return None


def salvaged(model: type[Model], table: dict[str, Any], place: str, mistakes: list[Mistake]) -> Model | None:
    """Load a model. If some keys are wrong, load it without them, so that the rest can still be checked."""
    found: list[Mistake] = []
    if loaded := load(model, table, "", found):
        return loaded
    mistakes.extend(attrs.evolve(mistake, place=within(place, mistake.place)) for mistake in found)
    wrong = {re.split(r"[.\[]", mistake.place)[0] or mistake.key for mistake in found}
    return load(model, {key: value for key, value in table.items() if key not in wrong}, "", [])


def within(place: str, key: str) -> str:
    return f"{place}.{key}" if place and key else place or key


def _mistakes_in(error: BaseException, place: str) -> Iterator[Mistake]:
    if isinstance(error, cattrs.IterableValidationError):
        for inner, item in error.group_exceptions()[0]:
            yield from _mistakes_in(inner, f"{place}[{item.index + 1}]" if type(item.index) is int else place)
    elif isinstance(error, cattrs.ClassValidationError):
        noted, others = error.group_exceptions()
        for inner, attribute in noted:
            yield from _mistakes_in(inner, within(place, attribute.name.rstrip("_")))
        for inner in others:
            yield from _mistakes_in(inner, place)
    elif isinstance(error, cattrs.ForbiddenExtraKeysError):
        for key in sorted(error.extra_fields):
            yield Mistake(place, names.unknown("key", key, keys_of(error.cl)), key)
    else:
        yield Mistake(place, "this key is needed" if isinstance(error, KeyError) else str(error))


_converter = cattrs.Converter()
_Hook = Callable[[Any, Any], Any]


def _only(expected: type, wording: str, hook: _Hook = lambda value, _: value) -> _Hook:
    """cattrs would turn "false" into True and a string into a list of letters."""

    def checked(value: Any, annotation: Any) -> Any:
        if not isinstance(value, expected):
            advice = if_quoted(value, _TRUTH) if expected is bool else ""
            raise ValueError(f"expected {wording}, not {shown(value)}{advice}")
        return hook(value, annotation)

    return checked


def _made_from(origin: object) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is origin


def _model_hook(model: type) -> _Hook:
    renames: dict[str, Any] = {f.name: override(rename=key_of(f)) for f in attrs.fields(model) if f.name != key_of(f)}
    return _only(dict, "a table", make_dict_structure_fn(model, _converter, _cattrs_forbid_extra_keys=True, **renames))


_converter.register_structure_hook(bool, _only(bool, "true or false"))
_converter.register_structure_hook(str, _only(str, "text in quotes"))
_converter.register_structure_hook_factory(attrs.has, _model_hook)
_converter.register_structure_hook_func(_made_from(dict), _only(dict, "a table"))
_converter.register_structure_hook_factory(
    _made_from(list),
    lambda annotation: _only(list, "a list", list_structure_factory(annotation, _converter)),
)
_converter.register_structure_hook_factory(
    _made_from(Annotated),
    lambda annotation: lambda value, _: get_args(annotation)[1].parse(value),
)
