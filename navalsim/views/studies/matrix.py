"""The report of `matrix`."""

from navalsim.studies.fleets import BLUE_FLEET, RED_FLEET
from navalsim.studies.matrix import USUAL_MEASURES, Matrix
from navalsim.studies.measures import Measure
from navalsim.views.studies.figures import fixed, percent, to_within, with_interval
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, grid_section, rules_of, sentence

_MOST_CYCLES, _MOST_LEADERS = 8, 5


def report_of(result: Matrix) -> Report:
    found = result.summary()
    ranked, pairs, scores = [line["fleet"] for line in found["ratings"]], found["pairs"], result.scores()
    within = to_within(reading.mean() for reading in result.readings)
    text = f"Each fleet's score against each other, {within}. A draw counts half."
    sections = [
        grid_section("What beats what", [text], scores, ranked, ranked, ("Fleet", "Against", "Score, %")),
        _ratings(found["ratings"]),
        _cycles(found["cycles"]),
        *(_measure(measure, pairs, found["fleets"]) for measure in result.readings[0].measures[len(USUAL_MEASURES) :]),
        _pairs(pairs),
        _replays(pairs, ranked),
    ]
    facts = facts_of(result.run, rules_of(result.book), result.readings[0].cell)
    return Report(title=f"A matrix of {len(ranked)} fleets", facts=facts, verdict=_verdict(found), sections=sections)


def _verdict(found: Data) -> str:
    first, last = found["ratings"][0], found["ratings"][-1]
    if first["low"] <= last["high"]:
        return "No fleet is clearly stronger than any other."
    *others, leader = [line["fleet"] for line in found["ratings"] if line["high"] >= first["low"]][:_MOST_LEADERS]
    best = f"The strongest are {', '.join(others)} and {leader}" if others else f"The strongest is {leader}"
    count = len(found["cycles"])
    cycles = f". {count:,} {'trio beats' if count == 1 else 'trios beat'} each other in a circle" if count else ""
    return f"{best}; the weakest is {last['fleet']}{cycles}."


def _ratings(lines: list[Data]) -> Section:
    fleets = [line["fleet"] for line in lines]
    return Section(
        title="Ratings",
        text=["A lead of 100 is a score of 64%, and one of 400 is 91%."],
        headings=["Fleet", "Rating", "Mean score"],
        rows=[
            [
                line["fleet"],
                "{} ({} to {})".format(*(fixed(line[key]) for key in ("rating", "low", "high"))),
                percent(line["mean_score"]),
            ]
            for line in lines
        ],
        charts=[lambda draw: draw.intervals(fleets, [estimate(line, "rating") for line in lines], "Rating")],
    )


def _cycles(cycles: list[Data]) -> Section:
    def told(fleets: list[str], scores: list[float]) -> str:
        beaten = zip([*fleets[1:], fleets[0]], scores, strict=True)
        return f"{fleets[0]} " + ", which ".join(f"beats {fleet} ({percent(score, 0)})" for fleet, score in beaten)

    text = [told(**cycle) for cycle in cycles[:_MOST_CYCLES]] or ["No three fleets surely beat each other in a circle."]
    more = [f"And {len(cycles) - _MOST_CYCLES:,} less marked."] * (len(cycles) > _MOST_CYCLES)
    return Section(title="Cycles", text=text + more, hints=["--json lists them all."] * bool(more))


def _measure(measure: Measure, pairs: list[Data], fleets: list[str]) -> Section:
    values = {(pair[BLUE_FLEET], pair[RED_FLEET]): pair[measure.name] for pair in pairs}
    titles, kind = ("Blue", "Red", measure.name + ", %" * bool(measure.whole)), "share" if measure.whole else "amount"
    return grid_section(sentence(measure.title), [], values, fleets, fleets, titles, kind)


def _pairs(pairs: list[Data]) -> Section:
    rows = [
        [
            f"{pair[BLUE_FLEET]} against {pair[RED_FLEET]}",
            *(with_interval(estimate(pair, name)) for name in ("Blue_wins", "Red_wins")),
            *(percent(pair[name]) for name in ("draws", "unfinished")),
        ]
        for pair in pairs
    ]
    headings = ["Pair", "First wins", "Second wins", "Drawn", "Unfinished"]
    return Section(title="Every pair", headings=headings, rows=rows, in_terminal=False)


def _replays(pairs: list[Data], ranked: list[str]) -> Section:
    def against_the_ratings(pair: Data) -> float:
        blue_is_better = ranked.index(pair[BLUE_FLEET]) < ranked.index(pair[RED_FLEET])
        return float(pair["Red_wins" if blue_is_better else "Blue_wins"])

    pair = max(pairs, key=against_the_ratings)
    caption = f"The lower rated fleet wins most often in {pair[BLUE_FLEET]} against {pair[RED_FLEET]}:"
    hints = ["--html draws every pair, and --json gives each a command like this."]
    return Section(title="A battle to watch", hints=hints, commands=[(caption, pair["command"])])
