"""The report of `balance`."""

from typing import NamedTuple

from navalsim.inputs.names import possessive
from navalsim.logs.write import side_in_header
from navalsim.studies.balance import Balance
from navalsim.studies.rows import LOTS, OUTCOMES
from navalsim.studies.statistics import Estimate
from navalsim.telling.words import listed
from navalsim.views.endings import aim_of
from navalsim.views.studies import doctrines
from navalsim.views.studies.figures import amount, change, fixed, percent, to_within, with_interval
from navalsim.views.studies.headline import fleets_of_colours, what_decided, who_is_who
from navalsim.views.studies.report import Data, Report, Section, estimate, facts_of, rules_of

_MOST_ENDINGS, _MOST_SHIPS, _MOST_NAMED = 10, 40, 3
_NEARLY_ALL = 0.95
_ENDINGS = {
    "sunk": "enemy sunk",
    "slain": "enemy slain",
    "struck": "enemy struck",
    "captured": "enemy taken",
    "crippled": "enemy crippled",
    "escaped": "enemy fled",
    "both out": "draw, no ship left in action",
    "stalemate": "draw, neither could hurt the other",
    "lost contact": "draw, contact lost",
    "both met": "draw, objectives met together",
    "both beaten": "draw, every side beaten or its objective failed",
    "round limit": "unfinished at the round limit",
}


class _Aim(NamedTuple):
    words: str
    alliance: list[str]  # the side and its allies


def report_of(result: Balance) -> Report:
    found, setup, tested = result.summary(), result.cell.setup, result.doctrines
    aims = {
        side.name: _Aim(aim_of(side_in_header(setup, number)["objective"]), setup.alliance(number))
        for number, side in enumerate(setup.sides)
    }
    sections = [
        _results(found, result),
        *([_search(found["find"], found["battles"], aims)] if "find" in found else []),
        *([doctrines.section_of(found["doctrines"], tested, result.cell.sides)] if tested else []),
        _endings(found, aims),
        _lengths(found, result),
        *([_winds(found)] if len(found["winds"]) > 1 else []),
        _losses(found["sides"]),
        *_ships(found["ships"], any(ship.vessel.shape == "monster" for ship in setup.ships)),
        *([_people(found["people"])] if found["people"] else []),
        _replays(found),
    ]
    facts = facts_of(result.run, rules_of(setup.book), result.cell)
    verdict = _verdict(found, result) + (doctrines.verdict_on(tested) if tested else "")
    return Report(title=setup.name, facts=facts, verdict=verdict, runner=_runner(found), sections=sections)


def _runner(found: Data) -> str | None:
    flights = {line["winner"]: line["battles"] for line in found["endings"] if line["reason"] == "escaped"}
    stayed = [side for side in flights if flights[side] >= _NEARLY_ALL * sum(flights.values())]
    others = [side["name"] for side in found["sides"] if side["name"] not in stayed]
    return others[0] if len(others) == 1 else None


def _banners(result: Balance) -> dict[int, str]:
    """The names of each party that could win. Allies win together, so they share a line."""
    cell, totals = result.cell, result.tally.wins.totals
    parties = (party for party in sorted(set(cell.parties)) if party in cell.contenders or totals[party])
    return {party: listed(cell.setup.alliance(party)) for party in parties}


def _verdict(found: Data, result: Balance) -> str:
    banners = _banners(result)
    contenders = [found["sides"][party] | {"name": banners[party]} for party in banners]
    best, *others = sorted(contenders, key=lambda side: -side["wins"])
    named = others if len(others) <= _MOST_NAMED else [others[0], others[-1]]
    if not best["wins"]:
        drawn, rest = found["draw_rate"]["value"], ", and the rest unfinished" * bool(found["unfinished"])
        return f"Nobody wins: {percent(drawn)} of battles are drawn{rest}.{who_is_who([result.cell])}"
    fleets = fleets_of_colours(result.cell)

    def told(side: str) -> str:
        """With its fleet, the first time."""
        return f"{side} ({fleets.pop(side)})" if side in fleets else side

    favoured = (result.verdict.best, *result.verdict.rivals) if found["verdict"] == "favoured" else ()
    leaders = [told(banners[side]) for side in favoured]
    rates = [f"{told(side['name'])} {percent(side['rate'])}" for side in named]
    wins = listed([f"{told(best['name'])} won {percent(best['rate'])} of battles", *rates])
    if leaders:
        return f"The odds favour {listed(leaders)}: {wins}."
    if not found["precision"]:
        return f"No clear favourite: {wins}, a gap that luck could explain."
    within = f"{100 * found['precision']:g} point{'s' * (found['precision'] != 0.01)}"
    if found["verdict"] == "balanced":
        return f"The fight is balanced to within {within}: {wins}."
    return f"Still undecided whether the fight is fair to within {within}: {wins}."


def _results(found: Data, result: Balance) -> Section:
    sides, wins = result.cell.sides, result.tally.wins
    banners = _banners(result)
    labels, places = (
        [*(f"{names} won" for names in banners.values()), "Drawn", "Unfinished"],
        [*banners, len(sides), len(sides) + 1],
    )
    shares = [wins.mean(place) for place in places]
    text = []
    if found["position"]:
        place = "the weather gauge" if result.cell.setup.drawn_berths else f"{possessive(sides[0])} berth in the file"
        whose = possessive(sides[result.verdict.best])
        text = [
            f"Edge from {whose} ships: {change(result.verdict.edge)} points above even.",
            f"Edge from holding {place}: {change(estimate(found['position']))}.",
        ]
    return Section(
        title="Results",
        text=text,
        headings=["Result", "Battles", "Share"],
        rows=[
            [label, f"{wins.totals[place]:,}", with_interval(wins.mean(place))]
            for label, place in zip(labels, places, strict=True)
        ],
        charts=[lambda draw: draw.bars(labels, shares, [*(sides[party] for party in banners), None, None], sides)],
        charted=False,
    )


def _losses(sides: list[Data]) -> Section:
    rows = [
        [side["name"], *(f"{side[key]:,}" for key in ("typical_casualties", "worst_tenth_casualties"))]
        + [amount(side[key]) for key in ("mean_casualties", "mean_damage", "mean_points")]
        for side in sides
    ]
    headings = ["Side", "Typical", "Worst tenth", "Mean", "Mean hull damage", "Mean points scored"]
    return Section(title="Casualties", headings=headings, rows=rows)


def _people(people: list[Data]) -> Section:
    """Six intervals would not fit across a terminal, so the widest speaks for them."""
    odds = [[estimate(person[lot]) for lot in LOTS.values()] for person in people]
    return Section(
        title="Each named person's odds",
        text=[f"All {to_within(one for line in odds for one in line)}."],
        headings=["Person", *map(str.capitalize, LOTS.values())],
        rows=[
            [person["name"], *(percent(one.value) for one in line)] for person, line in zip(people, odds, strict=True)
        ],
    )


def _ending(line: Data, aims: dict[str, _Aim]) -> str:
    winners = aims[line["winner"]].alliance if line["winner"] is not None else []
    if line["reason"] == "objective":
        met = " or to ".join(aims[side].words for side in winners if aims[side].words)
        return f"{listed(winners)} won: met {'their' if winners[1:] else 'its'} objective, to {met}"
    if line["reason"] == "objective failed":
        failed = [f"{side} failed to {aim.words}" for side, aim in aims.items() if aim.words and side not in winners]
        return f"{listed(winners)} won: {' or '.join(failed)}"
    told = str(_ENDINGS.get(line["reason"], line["reason"])) + (f" ({line['cause']})" if line["cause"] else "")
    return f"{listed(winners)} won: {told}" if winners else told.capitalize()


def _endings(found: Data, aims: dict[str, _Aim]) -> Section:
    shown, total = found["endings"][:_MOST_ENDINGS], found["battles"]
    bars = [(_ending(line, aims), line["battles"], line["winner"]) for line in shown]
    if rest := total - sum(line["battles"] for line in shown):
        bars.append(("Other endings", rest, None))
    sides, (labels, counts, winners) = [side["name"] for side in found["sides"]], zip(*bars, strict=True)
    shares = [Estimate(*[count / total] * 3) for count in counts]
    return Section(
        title="How battles ended",
        text=["These are the battles' own endings, before they were scored."] * (found["score"] != "wins"),
        hints=["--score fights counts a flight as a draw, and --score points counts the harm done."]
        * (found["score"] == "wins" and "flight" in what_decided(found["decided_by"], "wins").lower()),
        headings=["Ending", "Battles", "Share"],
        rows=[[label, f"{count:,}", percent(count / total)] for label, count, _ in bars],
        charts=[lambda draw: draw.bars(labels, shares, winners, sides)],
    )


def _lengths(found: Data, result: Balance) -> Section:
    rounds = found["rounds"]
    text = (
        f"Typically {rounds['median']:,} rounds, and {fixed(found['mean_rounds'], 1)} on average. "
        f"Eight battles in ten last from {rounds['tenth']:,} to {rounds['ninth_tenth']:,}."
    )
    return Section(title="Length", text=[text], charts=[lambda draw: draw.lengths(result.tally.lengths)])


def _winds(found: Data) -> Section:
    winds = [wind["from"] for wind in found["winds"]]
    lines = {
        side["name"]: [estimate(wind["sides"][place], "rate") for wind in found["winds"]]
        for place, side in enumerate(found["sides"])
    }
    return Section(
        title="Win rate by wind direction",
        headings=["Wind from", *lines],
        rows=[[wind, *(with_interval(rates[place]) for rates in lines.values())] for place, wind in enumerate(winds)],
        charts=[lambda draw: draw.curves(winds, lines, ("Wind from", "Win rate"), True)],
        in_terminal=found["wind_matters"],
    )


def _ships(ships: list[Data], creatures: bool) -> list[Section]:
    """The terminal gives a great fleet's odds by type; the page gives every ship's."""
    outcomes = [name for name in OUTCOMES if name != "crippled" or any(ship[name]["value"] for ship in ships)]
    headings = [
        "Ship",
        "Side",
        *("Sunk or slain" if creatures and name == "sunk" else name.capitalize() for name in outcomes),
    ]
    rows = [[ship["name"], ship["side"], *(with_interval(estimate(ship[name])) for name in outcomes)] for ship in ships]
    each = Section(title="Each ship's odds", headings=headings, rows=rows, in_terminal=len(ships) <= _MOST_SHIPS)
    if each.in_terminal:
        return [each]
    groups: dict[tuple[str, str], list[Data]] = {}
    for ship in ships:
        groups.setdefault((ship["type"], ship["side"]), []).append(ship)
    rows = [
        [f"{len(group)} {kind}", side, *(percent(sum(s[n]["value"] for s in group) / len(group)) for n in outcomes)]
        for (kind, side), group in groups.items()
    ]
    return [Section(title="A ship's odds, by type", headings=headings, rows=rows), each]


def _search(find: Data, battles: int, aims: dict[str, _Aim]) -> Section:
    if not find["matches"]:
        text = f"None of the {battles:,} battles; it happens in at most {percent(find['high'])}."
    else:
        text = f"{find['matches']:,} of the {battles:,} battles, or {with_interval(estimate(find, 'rate'))}."
    commands = [(f"{_ending(line, aims)}, in {line['rounds']} rounds:", line["command"]) for line in find["battles"]]
    return Section(
        title=f"Battles with {find['condition']}",
        text=[text],
        hints=["Try a larger -n."] * (not find["matches"]),
        commands=commands,
    )


def _replays(found: Data) -> Section:
    commands = [("A typical battle:", found["typical"]["command"])]
    if upset := found["upset"]:
        commands.append((f"The biggest upset, a win for {upset['winner']}:", upset["command"]))
    return Section(title="Battles to watch", commands=commands)
