"""The report of `best-fleet`."""

from navalsim.studies.best_fleet import BestFleet
from navalsim.telling.words import counted, listed
from navalsim.views.studies.figures import change, fixed, percent, with_interval
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, grid_section, rules_of

_MOST_NAMED = 4


def report_of(result: BestFleet) -> Report:
    found = result.summary()
    sections = [_fleets(found), *_meetings(found), _types(found)]
    return Report(
        title=f"The best fleet for {found['budget']:,}" + " points of hull" * (found["priced_by"] == "hull"),
        facts=facts_of(result.run, rules_of(result.roster.book), next(iter(result.meetings.values())).cell),
        verdict=_verdict(found),
        sections=sections,
    )


def _some(names: list[str], what: str) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} {what}"


def _verdict(found: Data) -> str:
    best, unbought = found["fleet"], found["never_worth_buying"]
    if found["verdict"] == "not settled":
        return f"Not settled: the search ended while replies could still gain. The best so far is {best}."
    if found["verdict"] == "circle":
        chosen = [line["fleet"] for line in found["fleets"] if line["share"]]
        told = f"No fleet dominates: {_some(chosen, 'fleets')} beat each other."
    elif equals := found["contenders"][1:]:
        told = f"No fleet tried beats {best}, though {_some(equals, 'others')} may be as good."
    else:
        told = f"One fleet dominates: {best}."
    return told + (f" Never worth buying: {_some(unbought, 'types')}." if unbought else "")


def _fleets(found: Data) -> Section:
    tried = "Every fleet" if found["tried_every_fleet"] else "A search among those"
    text = [
        f"{tried} of up to {counted(found['most_ships'], 'ship')} within the budget: {found['tried']:,} were tried. "
        f"A reply gains if it scores {fixed(100 * found['least_gain'], 1)} points above even."
    ]
    if found["edge"]:
        text.append(
            f"Edge of {found['fleet']} over ordinary fleets: {change(estimate(found['edge']))} points above even."
        )
    return Section(
        title="Best replies",
        text=text,
        headings=["Fleet", "Cost", "Chosen at best play", "Score against best play"],
        rows=[
            [line["fleet"], f"{line['cost']:,}", percent(line["share"], 0), with_interval(estimate(line, "score"))]
            for line in found["fleets"]
        ],
    )


def _meetings(found: Data) -> list[Section]:
    if not (pairs := found["pairs"]):
        return []
    fleets, played = (
        [line["fleet"] for line in found["fleets"]],
        {(p["fleet"], p["against"]): p["score"] for p in pairs},
    )
    scores = {(other, one): 1 - score for (one, other), score in played.items()} | played
    # Numbered, since the fleets' own names are too long for the head of a column.
    rows = {fleet: f"{number}. {fleet}" for number, fleet in enumerate(fleets, 1)}
    columns = {fleet: str(number) for number, fleet in enumerate(fleets, 1)}
    values = {(rows[one], columns[other]): score for (one, other), score in scores.items()}
    titles = "Fleet", "Against", "Score, %"
    caption = f"A typical battle between {pairs[0]['fleet']} and {pairs[0]['against']}:"
    return [
        grid_section("What beats what", ["A draw counts half."], values, [*rows.values()], [*columns.values()], titles),
        Section(title="A battle to watch", commands=[(caption, pairs[0]["command"])]),
    ]


def _types(found: Data) -> Section:
    lines = sorted(found["types"], key=lambda line: -(line["alone"]["value"] if line["alone"] else -1))
    return Section(
        title="Types",
        text=[
            "A type is worth buying if a fleet with her holds its own at best play. "
            "Alone is the score there of as many of her as can be had."
        ],
        headings=["Type", "Cost", "Fought as", "Alone", "Verdict"],
        rows=[
            [
                line["type"],
                f"{line['cost']:,}",
                line["doctrine"] if line["alone"] else "-",
                with_interval(estimate(line["alone"])) if line["alone"] else "-",
                line["verdict"],
            ]
            for line in lines
        ],
    )
