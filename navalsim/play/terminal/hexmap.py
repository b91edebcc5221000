"""The sea as text. A hex is three characters wide and two lines high, with odd columns a line lower."""

import itertools
import string
from collections.abc import Iterable

from rich.text import Text

from navalsim.logs.log import UNSEEN
from navalsim.logs.types import Sheet
from navalsim.scenario.setup import Setup
from navalsim.views import terminal

COLOURS = ("bright_blue", "bright_red", "bright_green", "bright_magenta", "bright_cyan", "bright_yellow")
_ARROWS = "↑↗↗→↘↘↓↙↙←↖↖"
_GROUNDS = {"land": ("#", "green"), "reef": ("*", "yellow"), "sand": ("s", "yellow"), "mud": ("m", "yellow")}
_ON_THE_WATER = ("afloat", "crippled", "struck", "captured", "sinking", UNSEEN)
_LEAST_LINES = 7


def letters_for(setup: Setup) -> dict[str, str]:
    """Each ship's mark: her initial if it is free."""
    letters: dict[str, str] = {}
    for ship in setup.ships:
        last = ship.name.split()[-1]
        wanted = [ship.name[0].upper(), last[0], *string.ascii_uppercase, *string.ascii_lowercase, *string.digits]
        free = (mark for mark in wanted if mark.isascii() and mark.isalnum() and mark not in letters.values())
        letters[ship.name] = next(free, "?") if len(letters) < 62 else "?"
    return letters


def colour_of(side: int) -> str:
    return COLOURS[side % len(COLOURS)]


def hex_map(
    setup: Setup,
    sheets: dict[str, Sheet],
    focus: Iterable[str],
    track: list[list[int]],
    width: int,
    lines: int,
    fill: bool,
) -> tuple[list[Text], int]:
    """The lines of a map that holds the ships in `focus`, and how many hexes each dot of it stands for.

    It has at most so many `lines`; fewer if they are not needed, unless it is to `fill` them.
    """
    places, columns = [sheets[name]["at"] for name in focus], (width - 8) // 3
    frames = (_frame(places + track[:hexes], columns, lines) for hexes in range(len(track), -1, -1))
    scale, west, east, north, south = min(frames, key=lambda frame: frame[0])
    height = lines if fill else min(lines, max(_LEAST_LINES, (south - north) // scale + 5))
    left, top = round((west + east) / 2 / scale) - columns // 2, round((north + south) / 2 / scale) - height // 2
    cells = [[(" ", "")] * (3 * columns + 1) for _ in range(height)]
    deepest = max(ship.vessel.draft_ft for ship in setup.ships)
    for x, y in itertools.product(range(columns), range(height)):
        if (left + x + top + y) % 2 == 0:
            cells[y][3 * x] = _ground(setup, (left + x) * scale, (top + y) * scale // 2, scale, deepest)

    def cell_of(at: list[int]) -> tuple[int, int]:
        x, y = _spot(*at)
        return round(3 * (x / scale - left)), round(y / scale - top)

    for x, y in map(cell_of, track[::-scale]):
        if 0 <= y < height and 0 <= x < 3 * columns:
            cells[y][x] = "+", "bold"
    letters, taken = letters_for(setup), set()
    for ship in setup.ships:
        sheet = sheets[ship.name]
        x, y = cell_of(sheet["at"])
        while (x, y) in taken or (x + 1, y) in taken:
            x += 1
        if sheet["fate"] in _ON_THE_WATER and 0 <= y < height and 0 <= x < 3 * columns:
            side = setup.known["sides"].index(sheet["side"]) if "side" in sheet else ship.side
            fights, style = sheet["fate"] == "afloat", f"bold {colour_of(side)}"
            cells[y][x : x + 2] = (
                (letters[ship.name], style),
                (_ARROWS[sheet["heading"] // 30] if fights else "?" if sheet["fate"] == UNSEEN else "x", style),
            )
            taken |= {(x, y), (x + 1, y)}
    ruler = "".join(f"{(left + x) * scale:<12}" for x in range(left % 2, columns - 1, 4))
    drawn = [terminal.text((" " * (6 + 3 * (left % 2)) + ruler).rstrip(), "dim")]
    for y, row in enumerate(cells):
        label = (top + y) * scale // 2 if (top + y) % 2 == 0 else ""
        drawn.append(Text.assemble((f"{label:>4}  ", "dim"), *row))
        drawn[-1].rstrip()
    return drawn, scale


def _frame(places: list[list[int]], columns: int, lines: int) -> tuple[int, int, int, int, int]:
    """The scale at which these hexes fit, and their bounds."""
    spots = [_spot(*at) for at in places]
    (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*spots, strict=True))
    return max(1, -(-(east - west) // (columns - 3)), -(-(south - north) // (lines - 2))), west, east, north, south


def _spot(column: int, row: int) -> tuple[int, int]:
    return column, 2 * row + column % 2


def _ground(setup: Setup, column: int, row: int, scale: int, deepest: int) -> tuple[str, str]:
    """The worst of the hexes that a dot stands for."""
    chart = setup.chart
    if chart.edged and not chart.covers(column, row):
        return " ", ""
    x, y = column - chart.west - scale // 2, row - chart.north - scale // 2
    depths = chart.depth[max(0, y) : max(0, y + scale), max(0, x) : max(0, x + scale)]
    if not depths.size:
        return "·", "dim"
    down, across = divmod(int(depths.argmin()), depths.shape[1])
    bottom = chart.bottom(chart.west + max(0, x) + across, chart.north + max(0, y) + down)
    return _GROUNDS.get(bottom.ground, ("·", "dim")) if bottom.depth <= deepest else ("·", "dim")
