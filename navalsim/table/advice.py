"""A ship's legal orders and their odds, in words."""

import itertools
import math
from collections.abc import Iterator

from navalsim import grid
from navalsim.logs.log import Data
from navalsim.rulebooks.orders import ChoiceWord, NameWord, ShipWord, Word
from navalsim.table.choices import Choices, Effect, Turn
from navalsim.table.hexmap import hexes_between
from navalsim.table.sitting import Sitting
from navalsim.table.words import spoken
from navalsim.views.story.telling import line_of

_TARGETS, _SPEEDS = 3, 12
Advice = Iterator[tuple[str, str]]  # a word of the orders, and what to say of it


def advice_for(sitting: Sitting, name: str) -> Advice:
    choices, sheets = Choices(sitting, name), sitting.sheets()
    enemies = [
        other
        for other, sheet in sheets.items()
        if sheet["fate"] == "afloat" and sitting.side_of(other) != sitting.side_of(name)
    ]
    enemies.sort(key=lambda other: hexes_between(sheets[name], sheets[other]))
    words = [word for word in sitting.setup.book.orders if sitting.match.game.order_record(word.name)]
    yield from _steering(choices, sheets[name])
    yield from _speeds(choices)
    yield from _strokes(choices, words)
    yield from _attacks(choices, words, enemies[:_TARGETS])


def reason_of(refusal: Data) -> str:
    return line_of(0, refusal).text.rpartition(": ")[2].rstrip(".")


def turn_told(turn: Turn) -> str:
    least, most = turn.rounds
    when = f"in {least}-{most} rounds" if least < most else f"in {most} round{'s' * (most > 1)}" if most else "at once"
    return when + (f", {turn.irons}% irons" if turn.irons else "")


def _steering(choices: Choices, sheet: Data) -> Advice:
    if rounds := sheet["gauges"].get("maneuver"):
        yield (
            "steer",
            f"she comes to {grid.COMPASS[sheet['gauges']['next_heading']]} {turn_told(Turn((rounds,) * 2, 0))}",
        )
        return
    turns: dict[Turn, list[str]] = {}
    reasons = []
    for points in (*range(-5, 0), *range(1, 7)):
        heading = grid.COMPASS[grid.turn(sheet["heading"] // 30, points)]
        if isinstance(turn := choices.turn_to(heading), Turn):
            turns.setdefault(turn, []).append(heading)
        elif turn:
            reasons.append(reason_of(turn))
    for turn in sorted(turns, key=lambda turn: turn.rounds):
        yield "steer", f"{' '.join(turns[turn])}: {turn_told(turn)}"
    if reasons and not turns:
        yield "steer", f"not now: {max(reasons, key=reasons.count)}"


def _made(choices: Choices, orders: Data) -> float:
    return abs(float(choices.tried(orders)["ships"][choices.index]["speed"]))


def _speeds(choices: Choices) -> Advice:
    """Where her move ends decides what bears, on both sides."""
    if not (best := _made(choices, {"speed": "full"})):
        return
    speeds = range(1, min(math.ceil(best), 30) + 1)
    effects = choices.effects([{"speed": speed} for speed in speeds])
    trades = [(speed, round(each.hull), round(each.own_hull)) for speed, each in zip(speeds, effects, strict=True)]
    if len({trade[1:] for trade in trades}) == 1:
        yield "speed", f"up to {best:g}"
        return
    if len(trades) > _SPEEDS:
        trades = [list(run)[-1] for _, run in itertools.groupby(trades, key=lambda trade: trade[1:])]
    notes = f"(up to {best:g})", "hull that she does", "hull that she takes"
    for column, note in zip(zip(*trades[:_SPEEDS], strict=True), notes, strict=True):
        yield "speed", "".join(f"{number or '-':<4}" for number in column) + note


def _strokes(choices: Choices, words: list[Word]) -> Advice:
    for word in words:
        if isinstance(word, ChoiceWord) and word.name == "row":
            legal = [stroke for stroke in word.choices if "row" not in choices.refusals({"row": stroke})]
            speeds = [_made(choices, {"row": stroke, "speed": "full"}) for stroke in legal]
            if len(set(speeds)) > 1:
                yield "row", ", ".join(f"{stroke} makes {speed:g}" for stroke, speed in zip(legal, speeds, strict=True))


def _attacks(choices: Choices, words: list[Word], enemies: list[str]) -> Advice:
    """Each order that names an enemy, if it would do anything this round."""
    candidates: list[Data] = []
    for word in words:
        if isinstance(word, ShipWord) and word.name not in ("tow", "target"):
            candidates += [{word.name: enemy} for enemy in enemies]
        elif isinstance(word, NameWord):
            candidates += [{word.name: name} for name in choices.sitting.setup.known.get(word.name, ())[:12]]
        elif word.name == "cut":
            candidates.append({"cut": True})
    by_name = {word.name: word for word in words}
    without = [{name: None if isinstance(by_name[name], NameWord) else False} for each in candidates for name in each]
    without = [{name: value for name, value in each.items() if value is not None} for each in without]
    effects = choices.effects(candidates + without) if candidates else []
    for orders, effect, otherwise in zip(candidates, effects, effects[len(candidates) :], strict=False):
        label, _, value = spoken(orders).partition(" ")
        if told := _difference(effect, otherwise):
            yield label, f"{value}: {told}" if value else told
        elif orders == {"fire": enemies[0] if enemies else None}:
            refusal = choices.refusals(orders).get("fire")
            yield label, f"{value}: {reason_of(refusal) if refusal else 'no harm expected'}"


def _difference(effect: Effect, otherwise: Effect) -> str:
    def about(amount: float, what: str) -> list[str]:
        return [f"{amount:.{int(amount < 0.95)}f} {what}"] if amount >= 0.1 else []

    done = about(effect.hull - otherwise.hull, "hull") + about(effect.people - otherwise.people, "people")
    cost = about(effect.own_hull - otherwise.own_hull, "hull") + about(
        effect.own_people - otherwise.own_people, "people"
    )
    hold = effect.lashed - otherwise.lashed
    parts = [
        done and f"about {' and '.join(done)}",
        cost and f"at a cost of {' and '.join(cost)}",
        abs(hold) >= 0.02 and f"about {abs(hold):.0%} to {'hold her' if hold > 0 else 'get free'}",
    ]
    return ", ".join(str(part) for part in parts if part)
