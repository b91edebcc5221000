"""What a sheet is made of: facts, tables to look things up in, and boxes to cross off."""

from collections.abc import Callable, Mapping, Sequence

from attrs import frozen


@frozen
class Grid:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


@frozen
class Row:
    label: str
    boxes: int
    effect: str = ""


@frozen
class Track:
    title: str
    rows: Sequence[Row]
    note: str = ""


@frozen(kw_only=True)
class Sheet:
    type: str
    facts: Mapping[str, object]
    grids: Sequence[Grid]
    tracks: Sequence[Track]
    crew: Mapping[str, int]


def tenths(title: str, points: int, effect: Callable[[int], str] = lambda lost: "", note: str = "") -> Track:
    """A row is full when another tenth is lost. `effect` is told the points lost by then."""
    ends = {-(-points * tenth // 10): tenth for tenth in range(1, 11)}
    rows = [
        Row(f"{10 * tenth}%", end - start, effect(end))
        for start, (end, tenth) in zip([0, *ends], ends.items(), strict=False)
    ]
    return Track(f"{title}: {points:,}", rows, note)


def tally(title: str, boxes: int, note: str = "") -> Track:
    return Track(f"{title}: {boxes:,}", [Row("", boxes)], note)


def hexes(speed: float) -> str:
    """A dash where she cannot move."""
    return f"{round(speed, 2):g}" if speed else "\u2013"
