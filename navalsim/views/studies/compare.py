"""The report of `compare`."""

from navalsim.studies.compare import Comparison
from navalsim.studies.fleets import BLUE_FLEET, RED_FLEET
from navalsim.studies.measures import Measure
from navalsim.views.studies.figures import change, figure, percent, with_interval
from navalsim.views.studies.headline import who_is_who
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, grid_section, rules_of

_MOST_LINES = 12
_BY_LUCK = "Among so many measures, an interval can miss 0 by luck alone. More battles would tell."


def report_of(result: Comparison) -> Report:
    cell, lines = result.pairings[0].before, result.records()
    measures = {measure.name: measure for measure in result.pairings[0].measures}
    verdict, sections = (_matrix if result.matrix else _matchup)(result, lines, measures)
    title = f"{'A matrix' if result.matrix else cell.setup.name}, as it is and with {result.change}"
    facts = facts_of(result.run, rules_of(cell.setup.book), cell)
    return Report(title=title, facts=facts, verdict=verdict, sections=sections)


def _no_change(lines: list[Data]) -> str:
    if any(line["difference"] or line["turned"] for line in lines):
        return "The change makes no clear difference: luck could explain all of it."
    return "The change makes no difference at all."


def _moves(line: Data, measure: Measure) -> str:
    before, after = (figure(line[variant], measure.whole) for variant in ("before", "after"))
    return f"{'raises' if line['difference'] > 0 else 'lowers'} {measure.title} from {before} to {after}"


def _figures(line: Data, measure: Measure) -> list[str]:
    means = [with_interval(estimate(line, variant), measure.whole) for variant in ("before", "after")]
    return [*means, change(estimate(line, "difference"), measure.whole)]


def _replays(line: Data, where: str = "") -> list[Section]:
    text = f"{percent(line['turned'] / line['battles'])} of battles{where} end with another winner. Here is one."
    commands = [("As it is:", line["command_before"]), ("With the change:", line["command_after"])]
    return [Section(title="A battle to watch", text=[text], commands=commands)] if line["turned"] else []


def _matchup(result: Comparison, lines: list[Data], measures: dict[str, Measure]) -> tuple[str, list[Section]]:
    clear = [line for line in lines if line["clear"]]
    verdict = f"The change {_moves(clear[0], measures[clear[0]['measure']])}." if clear else _no_change(lines)
    shares = {
        line["measure"]: estimate(line, "difference").scaled(100) for line in lines if measures[line["measure"]].whole
    }
    doubtful = not clear and any(estimate(line, "difference").excludes(0) for line in lines)
    section = Section(
        title="On the same dice",
        text=["Differences between shares are in percentage points."] * bool(shares) + [_BY_LUCK] * doubtful,
        headings=["Measure", "As it is", "With the change", "Difference"],
        rows=[[line["measure"], *_figures(line, measures[line["measure"]])] for line in lines],
        charts=[lambda draw: draw.intervals([*shares], [*shares.values()], "Difference, in points", True)]
        * bool(shares),
        charted=False,
    )
    return verdict + who_is_who([result.pairings[0].before, result.pairings[0].after]), [section, *_replays(lines[0])]


def _matrix(result: Comparison, lines: list[Data], measures: dict[str, Measure]) -> tuple[str, list[Section]]:
    def pair(line: Data) -> str:
        return f"{line[BLUE_FLEET]} against {line[RED_FLEET]}"

    fleets, scores = result.fleets(), lines[:: len(measures)]
    names, changes = [line["fleet"] for line in fleets], [estimate(line, "difference") for line in fleets]
    played = {(line[BLUE_FLEET], line[RED_FLEET]): line["difference"] for line in scores}
    grid = {(red, blue): -value for (blue, red), value in played.items()} | played
    sections = [
        Section(
            title="Who gains",
            text=["The change in each fleet's mean score, in points. A draw counts half."],
            headings=["Fleet", "Difference"],
            rows=[[name, change(difference)] for name, difference in zip(names, changes, strict=True)],
            charts=[
                lambda draw: draw.intervals(names, [c.scaled(100) for c in changes], "Difference, in points", True)
            ],
        ),
        grid_section("Each pair's change", [], grid, names, names, ("Fleet", "Against", "Points of score"), "change"),
    ]
    clear = sorted((line for line in lines if line["clear"]), key=lambda line: -abs(line["difference"]))
    for name, measure in measures.items():
        rows = [[pair(line), *_figures(line, measure)] for line in clear if line["measure"] == name][:_MOST_LINES]
        headings = ["Blue against Red", "As it is", "With the change", "Difference"]
        sections += [Section(title=f"The greatest changes in {measure.title}", headings=headings, rows=rows)] * bool(
            rows
        )
    most = max(scores, key=lambda line: abs(line["difference"]))
    moved = len({pair(line) for line in clear})
    verdict = f"The change clearly moves {moved:,} of {len(scores):,} pairs"
    if any(line["clear"] for line in scores):
        verdict += f": {names[0]} gains most, and {names[-1]} loses most"
    return f"{verdict}." if moved else _no_change(lines), sections + _replays(most, f" of {pair(most)}")
