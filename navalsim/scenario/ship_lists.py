"""The ships that an objective names: one, all of a list, or so many of a list."""

from typing import Annotated, Any

from attrs import frozen

from navalsim.inputs import names
from navalsim.inputs.values import Kind, Label, Whole, shown


@frozen
class _ShipList(Kind):
    def parse(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return self._names(value) if isinstance(value, list) else Label().parse(value)
        if value.keys() != {"any", "of"} or not isinstance(value["of"], list):
            raise ValueError(f'expected a name, a list, or {{ any = 2, of = ["A", "B", "C"] }}, not {shown(value)}')
        listed = self._names(value["of"])
        try:
            return {"any": Whole(1, len(listed)).parse(value["any"]), "of": listed}
        except ValueError as error:
            raise ValueError(f"any: {error}") from None

    @staticmethod
    def _names(given: list[Any]) -> list[str]:
        listed = [Label().parse(name) for name in given]
        if not listed:
            raise ValueError("the list needs at least one ship")
        if len(set(map(names.plain, listed))) < len(listed):
            raise ValueError("a ship is in the list twice")
        return listed

    def schema(self) -> dict[str, Any]:
        listed = {"type": "array", "items": Label().schema(), "minItems": 1, "uniqueItems": True}
        keys = {
            "any": {"description": "How many of them are enough.", "type": "integer", "minimum": 1},
            "of": {"description": "The ships.", **listed},
        }
        some = {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}
        return {"anyOf": [Label().schema(), listed, some]}


ShipList = Annotated[Any, _ShipList()]


def names_in(ships: Any) -> list[str]:
    """The names as they were written. None has none."""
    return ships["of"] if isinstance(ships, dict) else [ships] if isinstance(ships, str) else ships or []


def needed_of(ships: Any) -> int:
    return int(ships["any"]) if isinstance(ships, dict) else len(names_in(ships))
