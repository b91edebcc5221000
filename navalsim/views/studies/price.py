"""The report of `price`."""

from navalsim.studies.fleets import BLUE_FLEET, RED_FLEET
from navalsim.studies.price import MEAN_POINTS, Prices
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, rules_of, with_interval

_MOST_DEALS = 5


def report_of(result: Prices) -> Report:
    found = result.summary()
    lines, check = found["types"], found["held_out"]
    deals = sorted((line for line in lines if line["cost"]), key=lambda line: -line["worth"])
    sections = [_points(lines, found["power"]), *([_deals(deals)] if deals else [])]
    if check["points"]:
        sections.append(_check(check, found["surprise"]))
    facts = facts_of(result.run, rules_of(result.book), result.fitted.readings[0].cell)
    return Report(
        title=f"Prices for {len(lines)} types", facts=facts, verdict=_verdict(check, deals), sections=sections
    )


def _verdict(check: Data, deals: list[Data]) -> str:
    if not check["points"]:
        return "These points are unchecked: no held-out matchup had a clear favourite."
    told = f"These points pick the favourite in {check['points']['value']:.0%} of matchups between unseen fleets"
    told += f", and printed cost in {check['cost']['value']:.0%}" if check["cost"] else ""
    bargains = [line["type"] for line in deals if line["deal"] == "bargain"]
    return told + (f"; the best bargain is {bargains[0]}." if bargains else ".")


def _rough(points: float) -> str:
    return f"{float(f'{points:.3g}'):,.10g}" if points >= 1 else f"{points:.2f}"


def _points(lines: list[Data], power: float) -> Section:
    costed = any(line["cost"] for line in lines)
    rows = [
        [line["type"], "{} ({}-{})".format(*(_rough(line[key]) for key in ("points", "low", "high")))]
        + ([f"{line['cost']:,}", f"{line['worth']:.2f}", line["deal"]] if line["cost"] else ["-", "-", ""]) * costed
        for line in lines
    ]
    scale = "Points add up to what the printed costs do." if costed else f"The mean ship is worth {MEAN_POINTS} points."
    return Section(
        title="Points",
        text=[f"{scale} A fleet with a quarter more points than her enemy scores {1 / (1 + 1.25**-power):.0%}."],
        headings=["Type", "Points", *["Cost", "Ratio", ""] * costed],
        rows=rows,
        charts=[lambda draw: draw.prices(lines)],
        charted=False,
    )


def _deals(deals: list[Data]) -> Section:
    def listed(lines: list[Data], deal: str) -> str:
        told = [f"{line['type']} ({line['worth']:.2f}x)" for line in lines if line["deal"] == deal]
        return ", ".join(told[:_MOST_DEALS]) or "none"

    text = [
        f"Surely worth more than the cost: {listed(deals, 'bargain')}.",
        f"Surely worth less: {listed(deals[::-1], 'dear')}.",
        "Points count only fighting. A printed cost may leave out artillery, as High Seas does, or pay for cargo room.",
    ]
    return Section(title="Bargains", text=text)


def _check(check: Data, surprise: Data) -> Section:
    lists = [(label, check[key]) for label, key in (("These points", "points"), ("Printed cost", "cost")) if check[key]]
    caption = (
        f"The worst miss: {surprise[BLUE_FLEET]} scores {surprise['Blue_score']:.0%} against {surprise[RED_FLEET]}, "
        f"where the points say {surprise['expected']:.0%}."
    )
    return Section(
        title="Checked on fleets that the fit never saw",
        text=[
            f"Of {check['matchups']:,} matchups drawn at random, {check['with_a_favourite']:,} have a clear favourite."
        ],
        headings=["Price list", "Picks the favourite"],
        rows=[[label, with_interval(estimate(picks))] for label, picks in lists],
        commands=[(caption, surprise["command"])],
    )
