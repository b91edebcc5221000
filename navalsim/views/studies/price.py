"""The report of `price`."""

from navalsim.studies.evenness import SWARM, WANTED
from navalsim.studies.fleets import BLUE_FLEET, RED_FLEET
from navalsim.studies.price import MEAN_POINTS, Prices
from navalsim.telling.words import listed
from navalsim.views.studies.figures import fixed, percent, rough, with_interval
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, rules_of

_MOST_NAMED = 5
_FEWEST_TO_BLAME = 10  # matchups of a kind
_CLEARLY = 0.1  # from even, in a kind of matchup's mean score


def report_of(result: Prices) -> Report:
    found = result.summary()
    lines, check = found["types"], found["held_out"]
    deals = sorted((line for line in lines if line["cost"]), key=lambda line: -line["worth"])
    sections = [_points(found), *([_deals(deals)] if deals else [])]
    if check["points"]:
        sections += [_check(check, result), _failings(check, found["misses"])]
    facts = facts_of(result.run, rules_of(result.book), result.fitted.readings[0].cell)
    return Report(title=f"Prices for {len(lines)} types", facts=facts, verdict=_verdict(check), sections=sections)


def _verdict(check: Data) -> str:
    if not check["points"]:
        return "These points are unchecked: no held-out fleets of equal points were played."
    if check["verdict"] == "unchecked":
        return f"These points are unchecked: {percent(check['no_winner'], 0)} of held-out battles had no winner."
    told = f"{percent(check['points']['value'], 0)} of held-out fleets of equal points score between 35 and 65"
    told += f", and {percent(check['cost']['value'], 0)} of those of equal cost." if check["cost"] else "."
    if check["verdict"] == "even":
        return told
    worst = min(check["kinds"], key=lambda line: (line["matchups"] < _FEWEST_TO_BLAME, line["value"]))["kind"]
    if check["verdict"] == "no single number":
        return f"{told} No single number a ship makes {percent(WANTED, 0)} of them even; it fails most with {worst}."
    return (
        f"{told} That is short of {percent(WANTED, 0)}, most of all with {worst}; more matchups or battles may mend it."
    )


def _points(found: Data) -> Section:
    lines = found["types"]
    costed = any(line["cost"] for line in lines)
    rows = [
        [line["type"], "{} ({}-{})".format(*(rough(line[key]) for key in ("points", "low", "high"))), line["doctrine"]]
        + ([f"{line['cost']:,}", fixed(line["worth"], 2), line["deal"]] if line["cost"] else ["-", "-", ""]) * costed
        for line in lines
    ]
    scale = "Points add up to what the printed costs do." if costed else f"The mean ship is worth {MEAN_POINTS} points."
    for name, points in (found["anchor"] or {}).items():
        scale = f"Points are anchored at {points:,.10g} for {name}."
    edge = percent(1 / (1 + 1.25 ** -found["power"]), 0)
    ratio = ["The ratio is her share of all the points over her share of all the costs."] * costed
    return Section(
        title="Points",
        text=[f"{scale} A fleet with a quarter more points than her enemy scores {edge}.", *ratio],
        headings=["Type", "Points", "Fought as", *["Cost", "Ratio", "Deal"] * costed],
        rows=rows,
        charts=[lambda draw: draw.prices(lines)],
        charted=False,
    )


def _deals(deals: list[Data]) -> Section:
    def named(lines: list[Data], deal: str) -> str:
        told = [f"{line['type']} ({fixed(line['worth'], 2)}x)" for line in lines if line["deal"] == deal]
        return ", ".join(told[:_MOST_NAMED]) or "none"

    text = [
        f"Surely worth more than the cost: {named(deals, 'bargain')}.",
        f"Surely worth less: {named(deals[::-1], 'dear')}.",
        "Points count only fighting. A printed cost may leave out artillery, or pay for cargo room.",
    ]
    return Section(title="Bargains", text=text)


def _check(check: Data, result: Prices) -> Section:
    lists = [(label, check[key]) for label, key in (("Equal points", "points"), ("Equal cost", "cost")) if check[key]]
    scores = [
        (label, trials.scores())
        for (label, _), trials in zip(lists, (result.held_out, result.equal_cost), strict=False)
    ]
    return Section(
        title="How even are fleets of equal points?",
        text=[
            "Each matchup has a fleet that the fit never saw, and totals within 2% of each other. "
            f"{percent(check['no_winner'], 0)} of the battles at equal points had no winner, and count half."
        ],
        headings=["Fleets of", "Matchups", "Score 35 to 65", "Score 40 to 60"],
        rows=[
            [label, f"{line['matchups']:,}", with_interval(estimate(line)), percent(line["within_40_to_60"])]
            for label, line in lists
        ],
        charts=[lambda draw: draw.evenness(dict(scores))],
        charted=False,
    )


def _failings(check: Data, misses: list[Data]) -> Section:
    kinds, text = check["kinds"], [f"A swarm outnumbers its enemy by {SWARM} to 1 or more."]
    for line in kinds:
        if line["kind"] == "swarms" and abs(line["larger_fleet_scores"] - 0.5) > _CLEARLY:
            text.append(f"Swarms are too {'cheap' if line['larger_fleet_scores'] > 0.5 else 'dear'} at these points.")
    if uneven := [line for line in check["types"] if line["high"] < WANTED][:_MOST_NAMED]:
        ranges = [f"{x['type']} ({percent(x['worst_score'], 0)} to {percent(x['best_score'], 0)})" for x in uneven]
        text.append(f"What these types score at equal points depends on the enemy: {listed(ranges)}.")
    if check["verdict"] in ("uneven", "no single number"):
        hindsight = percent(check["with_hindsight"], 0)
        text.append(f"Points fitted to these very matchups would make about {hindsight} of them even.")
    return Section(
        title="Where the points fail",
        text=text,
        headings=["Matchups", "Played", "Score 35 to 65", "More ships score"],
        rows=[
            [
                line["kind"].capitalize(),
                f"{line['matchups']:,}",
                with_interval(estimate(line)),
                "-" if line["larger_fleet_scores"] is None else percent(line["larger_fleet_scores"]),
            ]
            for line in kinds
        ],
        commands=[
            (f"{line[BLUE_FLEET]} scores {percent(line['Blue_score'], 0)} against {line[RED_FLEET]}:", line["command"])
            for line in misses
        ],
    )
