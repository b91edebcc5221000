"""A sheet of hex paper with the sea drawn on it. Places are complex: east + south * 1j, with neighbours one apart."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from hexalattice.hexalattice import create_hex_grid
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from navalsim.logs.types import Bottom, Chart
from navalsim.views import terminal
from navalsim.views.cues import centre

INK, SOFT_INK, SEA, GRID, BEYOND = "#1c2b36", "#5b6f7d", "#eef6fa", "#bfd3df", "#dcdfe1"
GROUNDS = {"land": "#dcc98f", "sand": "#8fcfd6", "mud": "#a3b5a0", "reef": "#b7a3cf", "sea": SEA}
ACROSS = math.sqrt(3) / 2  # from one column to the next
MOST_HEXES = 40_000  # any more are too small to see
WIDTH, MARGIN, HEAD, FOOT = 11.0, 0.55, 1.05, 0.85  # inches
_CORNERS = np.exp(1j * np.pi / 3 * np.arange(6)) / math.sqrt(3)
_SHOWS_TO_FEET = 60


def xy(places: Any) -> NDArray[np.float64]:
    return np.stack([np.real(places), np.imag(places)], axis=-1)


def towards(degrees: float) -> complex:
    """One hex on a heading."""
    return complex(math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))


def plain(words: str, most: int) -> str:
    """A user's text on one line, cut to a length."""
    words = " ".join(terminal.text(words).plain.split())
    return words if len(words) <= most else words[: most - 1] + "…"


def hex_centres(columns: range, rows: range) -> NDArray[np.complex128]:
    """[column, row], from an even column. hexalattice shifts odd rows east: turned over, that is our grid."""
    centres, _ = create_hex_grid(nx=len(rows), ny=len(columns), align_to_origin=False)
    places = centres[:, 1] + 1j * centres[:, 0] + centre([columns.start, rows.start])
    return np.asarray(places.reshape(len(columns), len(rows)))


def ground_colour(bottom: Bottom) -> tuple[float, ...]:
    """The deeper a shoal, the more it looks like the sea."""
    fade = 0 if bottom["ground"] == "land" else 0.85 * math.sqrt(min(1, bottom["depth"] / _SHOWS_TO_FEET))
    return tuple(np.multiply(to_rgb(GROUNDS.get(bottom["ground"], BEYOND)), 1 - fade) + np.multiply(to_rgb(SEA), fade))


class Paper:
    """A figure whose chart holds some places, with room around them for names."""

    def __init__(self, places: Sequence[complex]) -> None:
        low, high = xy(places).min(axis=0), xy(places).max(axis=0)
        across, down = (high - low) * 1.1 + 7
        inner = WIDTH - 2 * MARGIN
        tall = inner * min(0.9, max(0.5, down / across))
        self.hexes_an_inch = float(max(across / inner, down / tall))
        half = np.array([inner, tall]) * self.hexes_an_inch / 2
        (self.west, self.north), (self.east, self.south) = (low + high) / 2 - half, (low + high) / 2 + half
        self.height = tall + HEAD + FOOT
        self.figure = Figure(figsize=(WIDTH, self.height), dpi=140, facecolor="white")
        self.axes = self.figure.add_axes((MARGIN / WIDTH, FOOT / self.height, inner / WIDTH, tall / self.height))
        self.axes.set(xlim=(self.west, self.east), ylim=(self.south, self.north), facecolor=SEA, autoscale_on=False)
        self._number_the_edges()

    def _number_the_edges(self) -> None:
        columns = np.asarray(MaxNLocator(12, integer=True).tick_values(self.west / ACROSS, self.east / ACROSS)) * ACROSS
        self.axes.set_xticks(columns[(self.west <= columns) & (columns <= self.east)])
        self.axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: str(round(x / ACROSS))))
        self.axes.yaxis.set_major_locator(MaxNLocator(10, integer=True))
        self.axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: str(round(y))))
        self.axes.tick_params(colors=SOFT_INK, labelsize=7.5, length=2)
        for spine in self.axes.spines.values():
            spine.set_color(SOFT_INK)

    def draw_sea(self, chart: Chart | None) -> None:
        columns = range(2 * math.floor(self.west / ACROSS / 2), math.ceil(self.east / ACROSS) + 1)
        rows = range(math.floor(self.north) - 1, math.ceil(self.south) + 1)
        if len(columns) * len(rows) <= MOST_HEXES:
            hexes = xy(hex_centres(columns, rows).reshape(-1, 1) + _CORNERS)
            colours = _colours(chart, columns, rows).reshape(-1, 3)
            thickness = min(0.5, 1.6 / self.hexes_an_inch)
            self.axes.add_collection(PolyCollection(list(hexes), fc=colours, ec=GRID, lw=thickness, zorder=0))
        elif chart:
            step = max(1, len(columns) // 1_500)
            edges = ((columns.start - 0.5) * ACROSS, (columns.stop - 0.5) * ACROSS, rows.stop - 0.25, rows.start - 0.25)
            self.axes.imshow(_colours(chart, columns[::step], rows[::step]).swapaxes(0, 1), extent=edges, aspect="auto")

    def write(self, inches_across: float, inches_down: float, words: str, **style: Any) -> None:
        """In the margins, measured from the top left."""
        self.figure.text(inches_across / WIDTH, 1 - inches_down / self.height, words, {"color": INK}, **style)

    def draw_wind(self, degrees: int | None, words: str) -> None:
        """At the top right, with an arrow that flies with the wind."""
        self.write(WIDTH - MARGIN - 0.6 * (degrees is not None), 0.5, words, ha="right", va="center", size=10)
        if degrees is not None:
            middle, half = complex(WIDTH - MARGIN - 0.25, self.height - 0.5), 0.24 * towards(degrees).conjugate()
            arrow = {"arrowstyle": "-|>", "color": INK, "lw": 2, "mutation_scale": 18, "shrinkA": 0, "shrinkB": 0}
            tip, tail = tuple(xy(middle - half)), tuple(xy(middle + half))
            self.axes.annotate("", tip, tail, xycoords=self.figure.dpi_scale_trans, arrowprops=arrow)

    def draw_scale(self, hex_yards: float) -> None:
        steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
        hexes = next(step for step in steps if step >= 0.6 * self.hexes_an_inch)
        x, y = self.west + 0.2 * self.hexes_an_inch, self.south - 0.18 * self.hexes_an_inch
        self.axes.plot([x, x + hexes], [y, y], color=INK, lw=1.5, marker="|", zorder=6)
        words = f"{hexes:,} {'hex' if hexes == 1 else 'hexes'}, {hexes * hex_yards:,.0f} yards"
        self.axes.text(x, y - 0.08 * self.hexes_an_inch, words, color=INK, size=8, zorder=6)


def _colours(chart: Chart | None, columns: range, rows: range) -> NDArray[np.float64]:
    """[column, row, channel]."""
    colours = np.tile(to_rgb(BEYOND if chart and chart["edged"] else SEA), (len(columns), len(rows), 1))
    if chart:
        marks = np.array(chart["rows"]).view(np.uint32).reshape(len(chart["rows"]), -1).T - ord("0")
        across, down = np.array(columns) - chart["at"][0], np.array(rows) - chart["at"][1]
        wide, deep = (across >= 0) & (across < marks.shape[0]), (down >= 0) & (down < marks.shape[1])
        palette = np.array([ground_colour(bottom) for bottom in chart["legend"]])
        colours[np.ix_(wide, deep)] = palette[marks[np.ix_(across[wide], down[deep])]]
    return colours
