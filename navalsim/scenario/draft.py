"""A new scenario: two sides set down facing each other, on headings that they can sail."""

import math
from typing import Any

from attrs import Factory, define

from navalsim import grid
from navalsim.inputs.values import MOST_NAME_LENGTH
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.fleets import SIDE_NAMES, fleet_of, fleet_text
from navalsim.scenario.formations import stations
from navalsim.scenario.model import Scenario

Table = dict[str, Any]
SPACING = 3
_LONGEST_LINE = 8  # a larger group forms a block


@define
class DraftSide:
    name: str
    ships: list[Table]
    keys: Table = Factory(dict)


@define(kw_only=True)
class Draft:
    book: Rulebook
    name: str
    description: str = ""
    remarks: list[str] = Factory(list)  # for the head of the file
    wind: int = 0  # a heading, from 0 to 11
    force: int | None
    max_rounds: int = Scenario().max_rounds
    light: str = ""
    visibility: int | None = None
    sides: list[DraftSide]
    patches: list[Table] = Factory(list)


def fair_force(book: Rulebook) -> int | None:
    """A wind in which every ship can sail and no galley ships water. None leaves it to the dice."""
    return book.table("breeze", "rolled_force")[1] if "breeze" in book.tables else book.usual_force


def groups_of(side: str, fleet: str, book: Rulebook) -> list[Table]:
    return [{"name": f"{side} {name}", "type": name, "count": count} for name, count in fleet_of(fleet, book).items()]


def draft_of_fleets(blue: str, red: str, book: Rulebook, wind: int = 0, apart: int | None = None) -> Draft:
    """Neither has the weather gauge: they lie across the wind from each other."""
    fleets = blue, red
    draft = Draft(
        book=book,
        name=" against ".join(fleet_text(fleet_of(fleet, book)) for fleet in fleets)[:MOST_NAME_LENGTH],
        wind=wind,
        force=fair_force(book),
        sides=[DraftSide(side, groups_of(side, fleet, book)) for side, fleet in zip(SIDE_NAMES, fleets, strict=True)],
    )
    face_off(draft, grid.turn(wind, 3), apart or book.usual_range)
    return draft


def face_off(draft: Draft, bearing: int, apart: int) -> None:
    """Set the first side down at [0, 0], and the second so many hexes away on a bearing."""
    draft.max_rounds = max(draft.max_rounds, apart)  # time to meet, at half a hex a round each
    set_down(draft, draft.sides[0].ships, (0, 0), bearing)
    set_down(draft, draft.sides[1].ships, grid.advance(bearing, 0, apart), grid.turn(bearing, 6))


def set_down(draft: Draft, groups: list[Table], lead: tuple[int, int], towards: int) -> None:
    """Groups lie side by side from the axial hex `lead`, heading as nearly `towards` as the wind allows."""
    heading = nearest_course(draft, [group["type"] for group in groups], towards)
    out = 0
    for group in groups:
        count = group.get("count", 1)
        files = 1 if count <= _LONGEST_LINE else math.isqrt(count - 1) + 1
        dq, dr = grid.advance(grid.turn(heading, 3), 0, out)
        group |= {"at": list(grid.offset(lead[0] + dq, lead[1] + dr)), "heading": grid.COMPASS[heading]}
        if count > 1:
            group["formation"] = "line-ahead" if files == 1 else "block"
        out += SPACING * files + 1


def hexes_of(groups: list[Table]) -> list[tuple[int, int]]:
    """The [column, row] of every ship that has been set down."""
    return [
        place
        for group in groups
        for place in stations(
            group["at"],
            grid.COMPASS.index(group["heading"]),
            group.get("formation", "line-ahead"),
            group.get("count", 1),
            SPACING,
        )
    ]


def nearest_course(draft: Draft, types: list[str], towards: int) -> int:
    able = [draft.book.vessel_of(name).abilities(draft.book.tables, draft.force) for name in types]

    def rank(heading: int) -> tuple[int, int]:
        stuck = sum(not each.can_hold(grid.headings_between(heading, draft.wind)) for each in able)
        return stuck, grid.headings_between(heading, towards)

    return min(range(grid.HEADINGS), key=rank)
