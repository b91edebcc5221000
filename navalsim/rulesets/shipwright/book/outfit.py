"""An outfit: the weapons and improvements bought for a hull, written as "2 medium catapult port + ram + plating"."""

import re
from typing import Any, NamedTuple

from attrs import frozen

from navalsim.inputs import names
from navalsim.inputs.values import Kind, shown

CATAPULTS = ("light catapult", "medium catapult", "heavy catapult")
PROJECTOR = "fire projector"
WEAPONS = (*CATAPULTS, "light ballista", "medium ballista", "heavy ballista", PROJECTOR)
CASTLES = ("small castle", "large castle")
ONCE_ONLY = ("ram", "thick hull", "plating", "netting", "rigging")
FACINGS = ("ahead", "starboard", "astern", "port")
MOST_OF_A_KIND = 200
_SPELLINGS = {name: name for name in (*WEAPONS, *CASTLES, *ONCE_ONLY)} | {
    "medium castle": "small castle",
    "increased thickness": "thick hull",
    "barding": "plating",
}
_FACING_WORDS = {name: name for name in FACINGS} | {
    "bow": "ahead",
    "forward": "ahead",
    "stern": "astern",
    "aft": "astern",
}


class Item(NamedTuple):
    number: int
    name: str
    facing: str = ""  # a catapult's

    def __str__(self) -> str:
        return " ".join(filter(None, (str(self.number) * (self.number > 1), self.name, self.facing)))


def item_of(text: str) -> Item:
    """Raises ValueError with the cause."""
    parts = re.fullmatch(r"\s*(?:([0-9]{1,9})\s*(?:[x\u00d7*]\s)?)?(.*)", text, re.DOTALL)
    assert parts
    number, words = int(parts[1] or 1), re.findall(r"[^\s_-]+", parts[2].lower())
    facing = _FACING_WORDS[words.pop()] if words and words[-1] in _FACING_WORDS else ""
    given = " ".join(words)
    spelt = names.find(given, _SPELLINGS) or names.find(given[:-1] if given.endswith(("s", "ae")) else "", _SPELLINGS)
    if spelt is None:
        raise ValueError(names.unknown("weapon or improvement", given, _SPELLINGS))
    name = _SPELLINGS[spelt]
    if not 1 <= number <= MOST_OF_A_KIND:
        raise ValueError(f"{name}: the number must be from 1 to {MOST_OF_A_KIND}, not {number}")
    if facing and name not in CATAPULTS:
        raise ValueError(f"{name}: only a catapult is fixed to face one way")
    return Item(number, name, facing or FACINGS[0] * (name in CATAPULTS))


@frozen
class Outfit(Kind):
    """A list of items, or one line with + or commas between them. "none" is a bare hull."""

    def parse(self, value: Any) -> tuple[str, ...]:
        lines = [value] if isinstance(value, str) else value
        if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
            raise ValueError(f'expected items such as ["2 light catapult port", "ram"], not {shown(value)}')
        parts = (part for line in lines for part in re.split(r"[+,\n]", line))
        return tuple(str(item_of(part)) for part in parts if part.strip().lower() not in ("", "none"))

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
