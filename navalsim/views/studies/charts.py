"""Charts for reports, as SVG to put in a page. Only a page imports this module."""

import functools
import io
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec

from navalsim.views.plotting import own_style

# isort: split
import matplotlib
import numpy as np
from attrs import frozen
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from navalsim.studies.evenness import EVEN
from navalsim.studies.statistics import Estimate, quantile
from navalsim.views.studies.figures import fixed, percent

Data = dict[str, Any]
Given = ParamSpec("Given")
INK, GREY = "#1f2933", "#9aa5b1"
_COLOURS = {"blue": "#2b6cb0", "red": "#c8452f", "green": "#2f855a", "gold": "#c99700", "purple": "#7b4fa6"}
_LEAD = LinearSegmentedColormap.from_list("lead", [_COLOURS["red"], "#f7f7f5", _COLOURS["blue"]])
_MOST_LETTERED = 36  # rows or columns of a heat map whose cells show their numbers
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#e9ecef",
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
}


def _chart(draw: Callable[Concatenate["Charts", Given], Axes]) -> Callable[Concatenate["Charts", Given], str]:
    @functools.wraps(draw)
    def svg(charts: "Charts", /, *args: Given.args, **kwargs: Given.kwargs) -> str:
        drawn, own = io.StringIO(), {"font.size": charts.font, "svg.hashsalt": f"navalsim {charts.width}"}
        with own_style(_STYLE | own), warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # of a crowded layout, which is still of use
            figure = draw(charts, *args, **kwargs).figure
            assert isinstance(figure, Figure)
            figure.savefig(drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        return "<svg" + drawn.getvalue().partition("<svg")[2]

    return svg


def colours_for(names: Sequence[str]) -> list[str]:
    """A side that is named for a colour has it."""
    own = [_COLOURS.get(name.lower().partition("_")[0]) for name in names]
    own = [None if colour in own[:place] else colour for place, colour in enumerate(own)]
    spare = [colour for colour in (*_COLOURS.values(), "#319795", "#8d6e63", "#d0609b", INK) if colour not in own]
    unnamed = iter(spare * len(names))
    return [colour or next(unnamed) for colour in own]


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, e.value - e.low) for e in estimates], [max(0, e.high - e.value) for e in estimates]]


def _wrapped(text: object, letters: int, lines: int) -> str:
    return "\n".join(textwrap.wrap(str(text), letters, max_lines=lines, placeholder="\u2026"))


@frozen
class Charts:
    """A page has each chart twice. A phone's is drawn at the size that it is shown, so its lettering never shrinks."""

    phone: bool

    @property
    def width(self) -> float:
        """In inches."""
        return 3.6 if self.phone else 8.6

    @property
    def font(self) -> int:
        return 9 if self.phone else 10

    def _axes(self, height: float, grid: str = "", width: float = 0) -> Axes:
        axes = Figure((max(width, self.width), height), layout="constrained").subplots()
        if grid:
            axes.grid(axis="x" if grid == "x" else "y")
        if self.phone:
            axes.locator_params(axis="x", nbins=3)
        return axes

    def _labels(self, labels: Sequence[object]) -> list[str]:
        return [_wrapped(label, 18, 3) if self.phone else _wrapped(label, 44, 2) for label in labels]

    def _title(self, title: str) -> str:
        return _wrapped(title, 30 if self.phone else 90, 3)

    def _row_height(self, labels: Sequence[object], least: float) -> float:
        return max(least, 0.05 + 0.16 * max(label.count("\n") + 1 for label in self._labels(labels)))

    def _rows(self, labels: Sequence[object], margin: float, least: float) -> Axes:
        """With a row for each label, from the top down."""
        axes = self._axes(margin + len(labels) * self._row_height(labels, least), "x")
        axes.set_yticks(range(len(labels)), self._labels(labels))
        axes.set(ylim=(len(labels) - 0.4, -0.6))
        return axes

    def _legend(self, axes: Axes, handles: Sequence[Any], labels: Sequence[str], title: str | None = None) -> None:
        if not self.phone:
            axes.legend(handles, self._labels(labels), title=title, loc="upper left", bbox_to_anchor=(1, 1))
            return
        figure, columns = axes.figure, 2 if max(map(len, labels)) <= 14 else 1
        assert isinstance(figure, Figure)
        figure.set_figheight(figure.get_figheight() + 0.2 * (-(-len(labels) // columns) + bool(title)))
        told = [self._title(label) for label in labels]
        figure.legend(handles, told, title=title and self._title(title), loc="outside lower center", ncols=columns)

    @_chart
    def bars(
        self, labels: Sequence[str], shares: Sequence[Estimate], owners: Sequence[str | None], sides: Sequence[str]
    ) -> Axes:
        """Each share in the colour of the side that it belongs to."""
        axes, colours = self._rows(labels, 0.5, 0.3), dict(zip(sides, colours_for(sides), strict=True))
        fills, values = [GREY if owner is None else colours[owner] for owner in owners], [s.value for s in shares]
        axes.barh(range(len(labels)), values, 0.66, color=fills, xerr=_errors(shares), ecolor=INK)
        for place, share in enumerate(shares):
            axes.annotate(percent(share.value), (share.high, place), (5, 0), textcoords="offset points", va="center")
        axes.set(xlim=(0, (1.35 if self.phone else 1.12) * max(share.high for share in shares)))
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return axes

    @_chart
    def lengths(self, counts: Mapping[int, int]) -> Axes:
        """The longest hundredth would flatten the rest, so it shares the last bar."""
        axes, middle, last = self._axes(2.6, "y"), quantile(counts, 0.5), quantile(counts, 0.99)
        width = -(-(last + 1) // (40 if self.phone else 80))
        rounds, battles = np.minimum(list(counts), last + width) // width, np.array(list(counts.values()))
        heights = np.bincount(rounds, battles / battles.sum())
        axes.bar(np.arange(len(heights)) * width + (width - 1) / 2, heights, width * 0.9, color="#627d98")
        axes.axvline(middle, color=INK, linestyle=":")
        axes.annotate(f"median {middle:,}", (middle, 1), (5, -10), ("data", "axes fraction"), "offset points")
        title = "Rounds" + " (the last bar holds all longer battles)" * (max(counts) > last)
        axes.set(xlabel=self._title(title), ylabel="Battles")
        axes.margins(y=0.12)
        axes.xaxis.set_major_locator(MaxNLocator(5 if self.phone else 10, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return axes

    @_chart
    def curves(
        self,
        values: Sequence[Any],
        lines: Mapping[str, Sequence[Estimate]],
        titles: tuple[str, str],
        share: bool,
        legend: str | None = None,
        mark: tuple[Any, Estimate, float] | None = None,
    ) -> Axes:
        """A line with its band for each name. `mark` is a value, what it gave on fresh dice, and the target."""
        axes, numeric = self._axes(2.8 if self.phone else 3.4, "y"), all(type(v) in (int, float) for v in values)
        places, handles = np.array(values if numeric else range(len(values))), []
        for estimates, colour in zip(lines.values(), colours_for(list(lines)), strict=True):
            order = np.argsort(places[: len(estimates)])
            value, low, high = np.array([[e.value, e.low, e.high] for e in estimates])[order].T
            axes.fill_between(places[order], low, high, color=colour, alpha=0.18, linewidth=0)
            handles += axes.plot(places[order], value, color=colour, marker="o", markersize=4 * (len(order) < 40))
        names = list(lines)
        if mark:
            place, names = places[list(values).index(mark[0])], [*names, "target", "on fresh dice"]
            handles.append(axes.axhline(mark[2], color=GREY, linestyle="--"))
            handles += axes.errorbar(place, mark[1].value, _errors([mark[1]]), fmt="D", color=INK, capsize=4).lines[:1]
        if not numeric:
            self._name_columns(axes, places, values)
        elif type(values[0]) is int:
            axes.xaxis.set_major_locator(MaxNLocator(5 if self.phone else 10, integer=True))
        if share:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        if len(names) > 1:
            self._legend(axes, handles, names, legend)
        axes.set(xlabel=self._title(titles[0]), ylabel=_wrapped(titles[1], 30, 2))
        return axes

    def _name_columns(self, axes: Axes, places: Any, labels: Sequence[object]) -> None:
        """Upright if they would touch, and thinned if they still would."""
        figure = axes.figure
        assert isinstance(figure, Figure)
        room, longest = figure.get_figwidth() - 1.4, max(len(str(label)) for label in labels)
        upright, step = (longest + 1) * len(labels) * 0.08 > room, 1 + int(len(labels) * 0.15 / room)
        told = [_wrapped(label, 22, 1) if upright else str(label) for label in labels]
        figure.set_figheight(figure.get_figheight() + 0.07 * max(map(len, told)) * upright)
        axes.set_xticks(places[::step], told[::step], rotation=90 * upright)

    @_chart
    def intervals(self, labels: Sequence[str], estimates: Sequence[Estimate], title: str, zero: bool = False) -> Axes:
        axes, values = self._rows(labels, 0.8, 0.24), [estimate.value for estimate in estimates]
        axes.errorbar(values, range(len(labels)), xerr=_errors(estimates), fmt="o", color=_COLOURS["blue"], ms=5)
        axes.grid(axis="y")
        if zero:
            axes.axvline(0, color=INK, linewidth=0.8)
        axes.set(xlabel=title)
        return axes

    @_chart
    def prices(self, lines: Sequence[Data]) -> Axes:
        """Each type's points, beside its printed cost on the same scale."""
        axes, places = self._rows([line["type"] for line in lines], 0.9, 0.24), range(len(lines))
        points = [Estimate(line["points"], line["low"], line["high"]) for line in lines]
        costs = [line["points"] / line["worth"] if line["cost"] else np.nan for line in lines]
        fitted = axes.errorbar([p.value for p in points], places, xerr=_errors(points), fmt="o", color=_COLOURS["blue"])
        printed = axes.plot(costs, places, "D", color=_COLOURS["gold"], markersize=5)
        if any(line["cost"] for line in lines):
            self._legend(axes, [fitted.lines[0], *printed], ["points", "printed cost"])
        axes.grid(axis="y")
        axes.set(xscale="log", xlabel="Points")
        low, high = axes.get_xlim()
        plain = FuncFormatter(lambda value, _: f"{value:,.10g}")
        axes.xaxis.set(major_formatter=plain, minor_formatter=NullFormatter())
        if high < 20 * low:
            axes.set_xticks([t for t in MaxNLocator(3 if self.phone else 7).tick_values(low, high) if low <= t <= high])
        elif self.phone:
            axes.locator_params(axis="x", numticks=4)
        return axes

    @_chart
    def evenness(self, scores: Mapping[str, Any]) -> Axes:
        """How the scores of each list's matchups are spread, over the band that counts as even."""
        axes, places, handles = self._axes(2.6, "y"), np.linspace(0, 1, 11), []
        axes.axvspan(0.5 - EVEN, 0.5 + EVEN, color=_COLOURS["green"], alpha=0.12, linewidth=0)
        for place, (own, colour) in enumerate(zip(scores.values(), ("blue", "gold"), strict=False)):
            # Either fleet might have been Blue, so each counts as both.
            shares = np.bincount(np.ceil(10 * np.abs(own - 0.5) - 0.5 - 1e-9).astype(int), minlength=6) / len(own)
            heights, width = np.concatenate([shares[:0:-1] / 2, shares[:1], shares[1:] / 2]), 0.09 / len(scores)
            handles.append(
                axes.bar(places - 0.045 + place * width, heights, width, align="edge", color=_COLOURS[colour])
            )
        if len(scores) > 1:
            self._legend(axes, handles, list(scores))
        axes.set(xlabel="Score", ylabel="Matchups", xlim=(-0.05, 1.05), xticks=[0, 0.5 - EVEN, 0.5 + EVEN, 1])
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        return axes

    @_chart
    def heat_map(
        self,
        cells: Sequence[Sequence[float | None]],
        rows: Sequence[object],
        columns: Sequence[object],
        titles: tuple[str, str, str],
        kind: str = "score",
    ) -> Axes:
        """`titles` are those of the rows, the columns and the colours. `kind` is score, change, share or amount.

        On a phone it is as wide as its numbers need, and is swiped if that is wider than the screen.
        """
        values = np.array(cells, float) * (1 if kind == "amount" else 100)
        crowded, lettered = len(columns) > 12, max(values.shape) <= _MOST_LETTERED
        widest = max(1, np.nanmax(np.abs(values)))
        texts = {
            place: fixed(value, int(widest < 10 and not crowded), "+" * (kind == "change"))
            for place, value in np.ndenumerate(values)
            if lettered and not np.isnan(value)
        }
        height = 1.2 + len(rows) * self._row_height(rows, 0.19 if crowded else 0.36) if lettered else 6.0
        margin = 0.45 + 0.07 * max(len(line) for label in self._labels(rows) for line in label.split("\n"))
        needed = margin + len(columns) * (0.06 + 0.08 * max(map(len, texts.values()))) if texts and self.phone else 0
        axes = self._axes(height, width=needed)
        low, high = {"score": (0, 100), "change": (-widest, widest)}.get(kind, (0, widest))
        colours = (_LEAD if kind in ("score", "change") else matplotlib.colormaps["Blues"]).with_extremes(bad="#d9dde2")
        mesh = axes.pcolormesh(values, cmap=colours, vmin=low, vmax=high, edgecolors="white", linewidth=0.5 * lettered)
        for (row, column), text in texts.items():
            dark = np.dot(colours(mesh.norm(values[row, column]))[:3], (0.3, 0.6, 0.1)) < 0.56
            size = 9 if self.phone or len(columns) <= 20 else 6
            axes.text(
                column + 0.5, row + 0.5, text, ha="center", va="center", color="white" if dark else INK, size=size
            )
        self._name_columns(axes, np.arange(len(columns)) + 0.5, columns)
        step = 1 if lettered else 1 + len(rows) // 20
        axes.set_yticks((np.arange(len(rows)) + 0.5)[::step], self._labels(rows)[::step])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.set(ylabel=_wrapped(titles[0], 30, 2), xlabel=self._title(titles[1]), ylim=(len(rows), 0))
        if self.phone and lettered:
            axes.set_title(self._title(titles[2]), loc="left", size=self.font)
        else:
            place: Data = {"location": "bottom", "fraction": 0.05} if self.phone else {"fraction": 0.03, "pad": 0.02}
            axes.figure.colorbar(mesh, label=self._title(titles[2]), **place).outline.set_visible(False)
        return axes
