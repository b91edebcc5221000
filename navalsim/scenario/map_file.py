"""`map.file`: a map from Tiled is written out as rows, so that the scenario in a log needs no other file."""

import itertools
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import frozen

from navalsim.errors import InputError, Mistake
from navalsim.inputs import names
from navalsim.inputs.loading import load
from navalsim.inputs.values import shown
from navalsim.scenario.bundle import BUNDLE
from navalsim.scenario.chart import DEEP, LEGEND, MOST_HEXES_ACROSS
from navalsim.scenario.model import Bottom, Map

if TYPE_CHECKING:
    from navalsim.scenario.tiled import Drawing, Tile

SCENERY = "none"  # the ground of a tile that leaves the hex to the layers below
_FIRST_MARK = 0x100  # of the characters that stand for bottoms which the usual legend lacks
_MOST_LISTED = 60


@frozen
class MapFile:
    """Where a scenario's map came from."""

    path: Path
    note: str  # how its tiles became hexes


def with_map_drawn(
    document: dict[str, Any], folder: Path, mistakes: list[Mistake]
) -> tuple[dict[str, Any], MapFile | None]:
    """The scenario with rows in place of `map.file`, and with only characters in its legend."""
    written = document.get("map")
    if not isinstance(written, dict) or "file" not in written:
        return document, None
    drawn, origin = {key: value for key, value in written.items() if key != "file"}, None
    legend = written.get("legend", {})
    of_tiles = {key: value for key, value in legend.items() if len(key) != 1} if isinstance(legend, dict) else {}
    if of_tiles:
        drawn["legend"] = {key: value for key, value in legend.items() if len(key) == 1}
    try:
        if "rows" in written:
            raise InputError("give `file` or `rows`, not both; `patches` draws over either")
        from navalsim.scenario.tiled import Drawing

        drawing = Drawing(_find(written["file"], folder))
        own = load(Map, {key: drawn.pop(key) for key in ("at", "legend") if key in drawn}, "map", mistakes) or Map()
        if own.at[0] % 2:
            mistakes.append(
                Mistake("map.at", "a map from a file moves by an even number of columns, to keep its shape")
            )
        drawn = {"edge": not drawing.infinite} | drawn | _rows_of(drawing, _hexes_of(drawing, of_tiles, mistakes), own)
        turned = " It is pointy-topped, so it is turned a quarter to the left: its top is west." * drawing.turned
        note = f"The map is {drawing.path}.{turned} Tiled's tile (x, y) is hex {drawing.placement(own.at)}."
        origin = MapFile(drawing.path, note)
    except InputError as error:
        mistakes.append(Mistake("map.file", str(error)))
    return document | {"map": drawn}, origin


def _find(name: object, folder: Path) -> Path:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"expected the name of a .tmx or .tmj file, not {shown(name)}")
    path, bundled = folder / name, {path.stem: path for path in BUNDLE.glob("maps/*.tmx")}
    try:
        if path.is_file():
            return path
        if known := names.find(name, bundled):
            return bundled[known]
        nearby = [file.name for file in path.parent.glob("*.tm[xj]")]
    except (OSError, ValueError):
        raise InputError(f"{name[:200]}: not a usable file name") from None
    raise InputError(f"{path}: no such file ({names.unknown('map', path.name, [*nearby, *bundled])})")


def _hexes_of(drawing: "Drawing", legend: dict[str, Any], mistakes: list[Mistake]) -> dict[tuple[int, int], Bottom]:
    """The topmost tile that has a ground decides."""
    known = list(drawing.tile_names()) if legend else []
    bottoms: dict[str, Bottom | None] = {}
    for key, written in legend.items():
        if name := names.find(key, known):
            bottoms[name] = _bottom(written, f"map.legend.{key}", mistakes)
        else:
            mistakes.append(Mistake("map.legend", names.unknown("tile", key, known), key))
    cells = list(drawing.cells())
    by_number, unmapped = {}, []
    for number, count in sorted(Counter(number for _, number in cells).items()):
        tile = drawing.tile(number)
        if named := [name for name in tile.names if name in bottoms]:
            by_number[number] = bottoms[named[0]]
        elif tile.properties:
            by_number[number] = _own_bottom(tile, mistakes)
        elif tile.tileset in bottoms:
            by_number[number] = bottoms[tile.tileset]
        else:
            unmapped.append(f"{tile} in {count:,} hex{'es' * (count > 1)}")
    if unmapped:
        more = f" and {len(unmapped) - _MOST_LISTED:,} more" * (len(unmapped) > _MOST_LISTED)
        raise InputError(
            f"these tiles have no ground: {', '.join(unmapped[:_MOST_LISTED])}{more}. Give each a `ground` property in"
            f' Tiled, or name it in `map.legend`; ground "{SCENERY}" is for scenery'
        )
    if drawing.infinite and not cells:
        raise InputError(f"{drawing.path}: no visible layer has a tile")
    return {at: bottom for at, number in cells if (bottom := by_number[number])}


def _own_bottom(tile: "Tile", mistakes: list[Mistake]) -> Bottom | None:
    written, faults = dict(tile.properties), list[Mistake]()
    # A new property is a string unless its type is chosen, and a float property holds 12 as 12.0.
    if (depth := str(written.get("depth")).strip().removesuffix(".0")).isdecimal():
        written["depth"] = int(depth[:20])
    bottom = _bottom(written, "", faults)
    mistakes += [Mistake("map.file", f"tile {tile}: {fault}") for fault in faults]
    return bottom


def _bottom(written: Any, place: str, mistakes: list[Mistake]) -> Bottom | None:
    """None for scenery. A ground alone stands for a table with only that."""
    table = {"ground": written} if isinstance(written, str) else written
    if isinstance(table, dict) and names.find(str(table.get("ground", "")), [SCENERY]):
        return None
    bottom = load(Bottom, table, place, mistakes)
    if bottom and bottom.ground == "sea":  # open sea has no bottom, so water of a stated depth lies over sand
        return Bottom(depth=bottom.depth) if 0 < bottom.depth < DEEP else LEGEND["."]
    return bottom


def _rows_of(drawing: "Drawing", hexes: dict[tuple[int, int], Bottom], own: Map) -> dict[str, Any]:
    """The `at`, `rows` and `legend` that draw these hexes. The scenario's `own` characters keep their meanings."""
    bounds = drawing.corners() or list(hexes) or [(0, 0)]
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*bounds, strict=True))
    if max(len(columns), len(rows)) > MOST_HEXES_ACROSS:
        raise InputError(f"{drawing.path}: it spans more than the limit of {MOST_HEXES_ACROSS:,} hexes")
    marks = {bottom: mark for mark, bottom in reversed(LEGEND.items()) if mark not in own.legend}
    spare = (mark for mark in map(chr, itertools.count(_FIRST_MARK)) if mark not in own.legend)
    added = {bottom: next(spare) for bottom in dict.fromkeys([LEGEND["."], *hexes.values()]) if bottom not in marks}
    marks |= added
    legend = {mark: {"ground": bottom.ground, "depth": bottom.depth} for bottom, mark in added.items()}
    return {
        "at": [columns[0] + own.at[0], rows[0] + own.at[1]],
        "rows": ["".join(marks[hexes.get((column, row), LEGEND["."])] for column in columns) for row in rows],
        "legend": own.legend | legend,
    }
