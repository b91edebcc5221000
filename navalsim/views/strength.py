"""How a battle went for each side: its strength round by round, and where the odds turned."""

import itertools
from collections import Counter, defaultdict

from attrs import frozen

from navalsim.logs.log import UNMASKED, UNSIGHTED, Log
from navalsim.logs.odds import Odds
from navalsim.logs.sides import side_of
from navalsim.logs.types import Header, Round, Sheet
from navalsim.telling.descriptions import Line, Weight
from navalsim.views import terminal
from navalsim.views.cues import LOST, weightiest
from navalsim.views.story import story_of

MOST_TURNS = 3
LEAST_SWING = 0.08


@frozen
class Turn:
    """A swing in one side's favour, and the line of the story that best accounts for it."""

    round: int
    side: str
    before: float
    after: float
    cause: str


def strength_of(log: Log, first: int = 0) -> list[list[float]]:
    """[round][side], from round `first`: its hull points left, each ship's scaled by her people left, of its whole."""
    return [_strength(log.header, record) for record in log.rounds[first:]]


def _strength(header: Header, record: Round) -> list[float]:
    """A side's whole is the ships that it began with, and those that it has gained."""
    worth, whole = defaultdict[str, float](float), Counter[str]()
    for ship, sheet in zip(header["ships"], record["ships"], strict=True):
        if not sheet.get("reserve") and sheet["fate"] not in (UNSIGHTED, UNMASKED):
            worth[side_of(ship, sheet)] += _worth(sheet)
            whole.update(dict.fromkeys({ship["side"], side_of(ship, sheet)}, sheet["hull"][1]))
    return [round(worth[side["name"]] / max(1, whole[side["name"]]), 4) for side in header["sides"]]


def _worth(sheet: Sheet) -> float:
    if sheet["fate"] in (*LOST, "awaited"):
        return 0
    hands, full = sheet["hands"]
    return float(max(0, sheet["hull"][0]) * (min(1, hands / full) if full else 1))


def turning_points(log: Log, odds: Odds) -> list[Turn]:
    """The greatest swings that chance in the playouts does not explain, in the order that they came."""
    swings = []
    for (start, before), (end, after) in itertools.pairwise(zip(odds.rounds, odds.chances, strict=True)):
        gain, side = max((after[side] - before[side], side) for side in range(len(after)))
        if gain >= max(LEAST_SWING, 1.5 * odds.margin):
            swings.append((gain, start, end, side, before[side], after[side]))
    story = [line for line in story_of(log) if line.weight > Weight.DETAIL]
    turns = []
    for _, start, end, side, was, became in sorted(swings, reverse=True)[:MOST_TURNS]:
        name = log.header["sides"][side]["name"]
        line = _cause(log, name, [line for line in story if start < line.round <= end])
        cause = line.text if line else f"The position turns in favour of {name}."
        turns.append(Turn(line.round if line else end, name, was, became, cause))
    return sorted(turns, key=lambda turn: turn.round)


def _cause(log: Log, side: str, lines: list[Line]) -> Line | None:
    """The weightiest blow that the side struck, mishap that befell its enemies, or stroke of luck."""
    ours = {ship["name"] for ship in log.header["ships"] if ship["side"] == side}

    def favours(line: Line) -> bool:
        cue, (ship, target) = line.cue, line.parties
        if cue in ("wind", "referee", "away", "crash"):
            return line.weight == Weight.KEY
        if target or cue in ("join", "spell"):
            return ship in ours and cue is not None and (line.weight >= Weight.NORMAL or line.harm > 1)
        return ship not in ours and cue is not None and line.weight >= Weight.NORMAL

    causes = list(filter(favours, lines))
    # A change of wind is always told, but it seldom explains as much as a telling blow.
    blows = [line for line in causes if line.cue != "wind" and line.weight >= Weight.NORMAL]
    return weightiest(log, blows or causes)


def _percent(share: float) -> str:
    """A half goes up, as it does on the page."""
    return f"{int(100 * share + 0.5)}%"


def print_odds(log: Log, odds: Odds) -> None:
    sides = zip(log.header["sides"], odds.chances[0], strict=True)
    opening = ", ".join(f"{side['name']} {_percent(chance)}" for side, chance in sides)
    terminal.say(f"\nOdds at the start: {opening}.", "bold")
    turns = turning_points(log, odds)
    rows = [
        [turn.round, f"{turn.side} {_percent(turn.before)} to {_percent(turn.after)}", turn.cause] for turn in turns
    ]
    terminal.say(terminal.table(["Round", "Chance", "Turning point"], rows) if rows else "No one round turned them.")
    terminal.say(f"From {odds.playouts:,} playouts at each of {len(odds.rounds)} moments: ±{odds.margin:.0%}.", "dim")
