"""The report of `sweep`."""

from collections.abc import Sequence

from navalsim.studies.measures import Measure
from navalsim.studies.readings import Reading
from navalsim.studies.statistics import RISK
from navalsim.studies.sweep import Sweep
from navalsim.views.studies.figures import figure, with_interval
from navalsim.views.studies.headline import who_is_who
from navalsim.views.studies.report import Chart, Report, Section, facts_of, grid_section, label, rules_of, sentence

_MOST_CURVES = 9


def report_of(result: Sweep) -> Report:
    readings, measures = result.readings, result.readings[0].measures
    # Draws and unfinished battles take a column only if there are any.
    shown = [
        place
        for place, measure in enumerate(measures)
        if not place or measure.name not in ("draws", "unfinished") or any(r.moments.totals[place] for r in readings)
    ]
    table = Section(
        title="Results",
        headings=[*result.axes, *(measures[place].name for place in shown)],
        rows=[
            [*map(label, r.cell.labels.values()), *(with_interval(r.mean(p), measures[p].whole) for p in shown)]
            for r in readings
        ],
        charts=_curves(result, shown) if len(result.axes) == 1 else _family(result),
    )
    commands = [
        (f"A typical battle with {_point(r)}:", result.run.command(r.cell, r.typical))
        for r in dict.fromkeys(_ends(result, 0))
    ]
    return Report(
        title=f"{result.cell.setup.name}, varying {' and '.join(result.axes)}",
        facts=facts_of(result.run, rules_of(result.cell.setup.book), result.cell),
        verdict=_verdict(result) + who_is_who(reading.cell for reading in readings),
        sections=[*_grid(result), table, Section(title="Battles to watch", commands=commands)],
    )


def _point(reading: Reading) -> str:
    return " and ".join(f"{path}={label(value)}" for path, value in reading.cell.labels.items())


def _ends(result: Sweep, place: int) -> list[Reading]:
    """Where a measure is least, and where it is greatest."""
    return [pick(result.readings, key=lambda reading: reading.mean(place).value) for pick in (min, max)]


def _effect(result: Sweep, place: int, risk: float) -> str | None:
    """How far a measure moves, if it clearly does."""
    least, most = _ends(result, place)
    if least.mean(place, risk).high >= most.mean(place, risk).low:
        return None
    measure = least.measures[place]
    low, high = (figure(reading.mean(place).value, measure.whole) for reading in (least, most))
    return f"{measure.title} runs from {low} with {_point(least)} to {high} with {_point(most)}."


def _verdict(result: Sweep) -> str:
    """It speaks of the first measure; and if that does not move, of another that does."""
    measures, risk = result.readings[0].measures, RISK / len(result.readings)
    if effect := _effect(result, 0, risk):
        return sentence(effect)
    low, high = (figure(reading.mean().value, measures[0].whole) for reading in _ends(result, 0))
    span = f"at {low}" if low == high else f"between {low} and {high}"
    others = (_effect(result, place, risk / len(measures)) for place in range(1, len(measures)))
    but = next((f" But {effect}" for effect in others if effect), "")
    return f"No clear effect on {measures[0].title}, which stays {span}.{but}"


def _curves(result: Sweep, shown: Sequence[int]) -> list[Chart]:
    """Shares go on one chart, and each amount on its own."""
    ((path, values),), measures = result.axes.items(), result.readings[0].measures

    def chart(places: Sequence[int], title: str, share: bool) -> Chart:
        lines = {measures[place].name: [reading.mean(place) for reading in result.readings] for place in places}
        return lambda draw: draw.curves(values, lines, (path, title), share)

    shares = [place for place in shown if measures[place].whole]
    together = [chart(shares, "Share of battles" if shares[1:] else measures[shares[0]].name, True)] if shares else []
    return together + [chart([place], f"Mean {measures[place].name}", False) for place in shown if place not in shares]


def _family(result: Sweep) -> list[Chart]:
    """The first measure along the first path, with a curve for each value of the second."""
    (first, values), (second, others) = result.axes.items()
    measure = result.readings[0].measures[0]
    lines = {
        label(other): [reading.mean() for reading in result.readings[place :: len(others)]]
        for place, other in enumerate(others[: len(result.readings)])
    }
    if len(lines) > _MOST_CURVES:
        return []
    return [lambda draw: draw.curves(values, lines, (first, measure.name), bool(measure.whole), second)]


def _grid(result: Sweep) -> list[Section]:
    if len(result.axes) == 1:
        return []
    measure, (first, second) = result.readings[0].measures[0], result.axes
    values = {(label(r.cell.labels[first]), label(r.cell.labels[second])): r.mean().value for r in result.readings}
    rows, columns = (list(map(label, axis)) for axis in result.axes.values())
    titles = first, second, measure.name + ", %" * bool(measure.whole)
    return [grid_section(sentence(measure.title), [], values, rows, columns, titles, _kind(measure))]


def _kind(measure: Measure) -> str:
    return "amount" if not measure.whole else "score" if measure.name.endswith(("_wins", "_score")) else "share"
