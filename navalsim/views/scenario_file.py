"""A new scenario as a TOML file, with comments that teach the format."""

import json
from collections.abc import Iterator
from typing import Any

from navalsim import grid
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.draft import Draft, DraftSide, Table, nearest_course
from navalsim.scenario.model import CAPTAINS, DOCTRINES, FORMATIONS, STARTS

_COMMENT_COLUMN = 30
_NOTES = {
    "count": "a group: its ships are numbered",
    "formation": ", ".join(FORMATIONS),
    "at": "[column, row]: columns run east, rows south",
    "heading": "a compass name, or degrees in steps of 30",
    "start": ", ".join(STARTS),
    "appears_as": "she has letters of marque: `--as Blue` keeps the secret",
    "damage": "what she has lost already",
    "orders": "her captain takes over after the last",
    "captain": ", ".join(CAPTAINS),
    "doctrine": ", ".join(DOCTRINES),
    "crew": ", ".join(GRADES) + ", random",
    "objective": "without one, the last side in action wins",
}


def text_of(draft: Draft, rules: str) -> str:
    """`rules` is how the file is to name its rules."""
    notes = _NOTES | {"type": f"`navalsim ships --rules {draft.book.name}` lists them"}
    parts = [_head(draft, rules), _wind(draft), *map(_patch, draft.patches)]
    for side in draft.sides:
        parts.append(_side(draft, side, notes))
        parts += [_ship(draft, ship, notes, ship is draft.sides[0].ships[0]) for ship in side.ships]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _head(draft: Draft, rules: str) -> Iterator[str]:
    yield from (f"# {remark}" for remark in draft.remarks)
    yield "# `navalsim check FILE` finds mistakes, `run` plays it once, and `balance` many times."
    yield "# A key with # before it is an example: take the # away to use it."
    yield ""
    yield _line("name", draft.name)
    if draft.description:
        yield _line("description", draft.description)
    yield _line("rules", rules, ", ".join(ruleset_names()))
    yield _line("max_rounds", draft.max_rounds, "a round is a minute")
    if draft.visibility:
        yield _line("visibility", draft.visibility, f"hexes: {draft.light}")
    else:
        yield _line("# visibility", 30, f"hexes; without it, {draft.light or 'clear day'}")


def _wind(draft: Draft) -> Iterator[str]:
    book = draft.book
    yield "[wind]"
    yield _line("from", grid.COMPASS[draft.wind], "the headings below suit this wind")
    if draft.force is None:
        yield _line("# force", 4, "hexes a round; without it the wind is rolled every round")
    else:
        rolled = "; without it the wind is rolled" * (book.usual_force is None)
        yield _line("force", draft.force, f"Beaufort, {book.forces[0]} to {book.forces[1]}{rolled}")
    yield _line("# shifting", True, "it may change during the battle")


def _patch(patch: Table) -> Iterator[str]:
    yield "[[map.patches]]"
    yield _line("at", patch["at"], "the hex of the first character")
    yield _line("rows", patch["rows"], "north to south: s sand, * reef, # land")


def _side(draft: Draft, side: DraftSide, notes: dict[str, str]) -> Iterator[str]:
    usual = {"captain": "veteran", "doctrine": "auto"} | ({"crew": "acceptable"} if draft.book.graded_crews else {})
    yield "[[sides]]"
    yield _line("name", side.name)
    for key, value in (usual | side.keys).items():
        yield _line(key, value, notes.pop(key, ""))


def _ship(draft: Draft, ship: Table, notes: dict[str, str], examples: bool) -> Iterator[str]:
    """Each key is explained where it first appears."""
    yield "[[sides.ships]]"
    for key, value in ship.items():
        if (key, value) != ("count", 1):
            yield _line(key, value, notes.pop(key, ""))
    if not examples:
        return
    hull = draft.book.vessel_of(ship["type"]).hull
    course = nearest_course(draft, [ship["type"]], grid.turn(draft.wind, 6))
    yield _line("# hull", min(10_000, hull + 1 + hull // 10), "any statistic of her type can be changed")
    yield from (_line(f"# {key}", value, note) for key, value, note in draft.book.examples)
    yield _line("# damage", {"hull": hull // 10}, _NOTES["damage"])
    yield _line("# orders", [{"round": 3, "steer": grid.COMPASS[course]}], _NOTES["orders"])


def _line(key: str, value: Any, note: str = "") -> str:
    line = f"{key} = {_inline(value)}"
    return f"{line:<{_COMMENT_COLUMN}}  # {note}" if note else line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
