"""Charts for reports, as SVG to put in a page. Only a page imports this module."""

import functools
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ParamSpec

from navalsim.views.plotting import own_style

# isort: split
import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from navalsim.studies.statistics import Estimate, quantile

Data = dict[str, Any]
Given = ParamSpec("Given")
WIDTH = 8.6
INK, GREY = "#1f2933", "#9aa5b1"
_COLOURS = {"blue": "#2b6cb0", "red": "#c8452f", "green": "#2f855a", "gold": "#c99700", "purple": "#7b4fa6"}
_LEAD = LinearSegmentedColormap.from_list("lead", [_COLOURS["red"], "#f7f7f5", _COLOURS["blue"]])
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "navalsim",
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#e9ecef",
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
}


def _chart(draw: Callable[Given, Axes]) -> Callable[Given, str]:
    @functools.wraps(draw)
    def svg(*args: Given.args, **kwargs: Given.kwargs) -> str:
        drawn = io.StringIO()
        with own_style(_STYLE), warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # of a crowded layout, which is still of use
            figure = draw(*args, **kwargs).figure
            assert isinstance(figure, Figure)
            figure.savefig(drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        return "<svg" + drawn.getvalue().partition("<svg")[2]

    return svg


def _axes(height: float, grid: str = "") -> Axes:
    axes = Figure((WIDTH, height), layout="constrained").subplots()
    if grid:
        axes.grid(axis="x" if grid == "x" else "y")
    return axes


def _short(labels: Sequence[object]) -> list[str]:
    return [text if len(text := str(label)) <= 44 else f"{text[:43]}\u2026" for label in labels]


def _legend(axes: Axes, handles: Sequence[Any], labels: Sequence[str], title: str | None = None) -> None:
    axes.legend(handles, _short(labels), title=title, loc="upper left", bbox_to_anchor=(1, 1))


def colours_for(names: Sequence[str]) -> list[str]:
    """A side that is named for a colour has it."""
    own = [_COLOURS.get(name.lower().partition("_")[0]) for name in names]
    own = [None if colour in own[:place] else colour for place, colour in enumerate(own)]
    spare = [colour for colour in (*_COLOURS.values(), "#319795", "#8d6e63", "#d0609b", INK) if colour not in own]
    unnamed = iter(spare * len(names))
    return [colour or next(unnamed) for colour in own]


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, e.value - e.low) for e in estimates], [max(0, e.high - e.value) for e in estimates]]


@_chart
def bars(labels: Sequence[str], shares: Sequence[Estimate], owners: Sequence[str | None], sides: Sequence[str]) -> Axes:
    """Each share in the colour of the side that it belongs to."""
    axes, colours = _axes(0.5 + 0.3 * len(labels), "x"), dict(zip(sides, colours_for(sides), strict=True))
    fills = [GREY if owner is None else colours[owner] for owner in owners]
    axes.barh(
        range(len(labels)), [share.value for share in shares], 0.66, color=fills, xerr=_errors(shares), ecolor=INK
    )
    for place, share in enumerate(shares):
        axes.annotate(f"{share.value:.1%}", (share.high, place), (5, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(labels)), _short(labels))
    axes.set(xlim=(0, 1.12 * max(share.high for share in shares)), ylim=(len(labels) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return axes


@_chart
def lengths(counts: Mapping[int, int]) -> Axes:
    """The longest hundredth would flatten the rest, so it shares the last bar."""
    axes, middle, last = _axes(2.6, "y"), quantile(counts, 0.5), quantile(counts, 0.99)
    width = -(-(last + 1) // 80)
    rounds, battles = np.minimum(list(counts), last + width) // width, np.array(list(counts.values()))
    heights = np.bincount(rounds, battles / battles.sum())
    axes.bar(np.arange(len(heights)) * width + (width - 1) / 2, heights, width * 0.9, color="#627d98")
    axes.axvline(middle, color=INK, linestyle=":")
    axes.annotate(f"median {middle:,}", (middle, 1), (5, -10), ("data", "axes fraction"), "offset points")
    axes.set(xlabel="Rounds" + " (the last bar holds all longer battles)" * (max(counts) > last), ylabel="Battles")
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


@_chart
def curves(
    values: Sequence[Any],
    lines: Mapping[str, Sequence[Estimate]],
    titles: tuple[str, str],
    share: bool,
    legend: str | None = None,
    mark: tuple[Any, Estimate, float] | None = None,
) -> Axes:
    """A line with its band for each name. `mark` is a value, what it gave on fresh dice, and the target."""
    axes, numeric = _axes(3.4, "y"), all(type(value) in (int, float) for value in values)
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
        axes.set_xticks(places, _short(values), rotation=45 * (len(values) > 8))
    elif type(values[0]) is int:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if len(names) > 1:
        _legend(axes, handles, names, legend)
    axes.set(xlabel=titles[0], ylabel=titles[1])
    return axes


@_chart
def intervals(labels: Sequence[str], estimates: Sequence[Estimate], title: str, zero: bool = False) -> Axes:
    axes = _axes(0.8 + 0.24 * len(labels), "x")
    values = [estimate.value for estimate in estimates]
    axes.errorbar(values, range(len(labels)), xerr=_errors(estimates), fmt="o", color=_COLOURS["blue"], markersize=5)
    axes.grid(axis="y")
    if zero:
        axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(labels)), _short(labels))
    axes.set(xlabel=title, ylim=(len(labels) - 0.4, -0.6))
    return axes


@_chart
def prices(lines: Sequence[Data]) -> Axes:
    """Each type's points, beside its printed cost."""
    axes, places = _axes(0.9 + 0.24 * len(lines), "x"), range(len(lines))
    points = [Estimate(line["points"], line["low"], line["high"]) for line in lines]
    fitted = axes.errorbar([p.value for p in points], places, xerr=_errors(points), fmt="o", color=_COLOURS["blue"])
    printed = axes.plot([line["cost"] or np.nan for line in lines], places, "D", color=_COLOURS["gold"], markersize=5)
    if any(line["cost"] for line in lines):
        _legend(axes, [fitted.lines[0], *printed], ["points", "printed cost"])
    axes.grid(axis="y")
    axes.set(xscale="log", xlabel="Points", ylim=(len(lines) - 0.4, -0.6))
    low, high = axes.get_xlim()
    plain = FuncFormatter(lambda value, _: f"{value:,.10g}")
    axes.xaxis.set(major_formatter=plain, minor_formatter=plain if high < 6 * low else NullFormatter())
    axes.set_yticks(places, _short([line["type"] for line in lines]))
    return axes


@_chart
def heat_map(
    cells: Sequence[Sequence[float | None]],
    rows: Sequence[object],
    columns: Sequence[object],
    titles: tuple[str, str, str],
    kind: str = "score",
) -> Axes:
    """`titles` are those of the rows, the columns and the colours. `kind` is score, change, share or amount."""
    values, crowded = np.array(cells, float), len(columns) > 12
    axes = _axes(min(9.0, 1.4 + 0.9 * crowded + len(rows) * (0.19 if crowded else 0.42)))
    values *= 1 if kind == "amount" else 100
    widest = max(1, np.nanmax(np.abs(values)))
    low, high = {"score": (0, 100), "change": (-widest, widest)}.get(kind, (0, widest))
    colours = (_LEAD if kind in ("score", "change") else matplotlib.colormaps["Blues"]).with_extremes(bad="#d9dde2")
    mesh = axes.pcolormesh(values, cmap=colours, vmin=low, vmax=high, edgecolors="white", linewidth=0.5)
    for (row, column), value in np.ndenumerate(values):
        if not np.isnan(value) and max(values.shape) <= 36:
            dark = np.dot(colours(mesh.norm(value))[:3], (0.3, 0.6, 0.1)) < 0.56
            text = f"{value:{'+' * (kind == 'change')}z,.{int(widest < 10 and not crowded)}f}"
            style: Data = {"color": "white" if dark else INK, "fontsize": 5.5 if len(columns) > 20 else 9}
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", **style)
    slanted = sum(len(str(label)) + 2 for label in columns) > 64
    axes.set_xticks(np.arange(len(columns)) + 0.5, _short(columns), rotation=90 if crowded else 30 * slanted)
    axes.set_yticks(np.arange(len(rows)) + 0.5, _short(rows))
    axes.tick_params(length=0, labelsize=8 if crowded else 10)
    axes.spines[:].set_visible(False)
    axes.set(ylabel=titles[0], xlabel=titles[1], ylim=(len(rows), 0))
    axes.figure.colorbar(mesh, label=titles[2], fraction=0.03, pad=0.02).outline.set_visible(False)
    return axes
