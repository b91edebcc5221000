"""A ship's legal orders and their odds, in words."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import Any

from navalsim import grid
from navalsim.logs.types import Orders, Sheet, Values
from navalsim.play.choices import Choices, Effect, Turn
from navalsim.play.session import Session, hexes_between
from navalsim.play.terminal.words import spoken
from navalsim.rulebook.orders import ChoiceWord, NameWord, ShipWord, Word

_TARGETS, _SPEEDS, _SPELLS = 3, 12, 30
Advice = Iterator[tuple[str, str]]  # a word of the orders, and what to say of it


def advice_for(session: Session, name: str) -> Advice:
    choices, sheets = Choices(session, name), session.sheets()
    enemies = [
        other
        for other, sheet in sheets.items()
        if sheet["fate"] == "afloat" and session.side_of(other) != session.side_of(name)
    ]
    enemies.sort(key=lambda other: hexes_between(sheets[name], sheets[other]))
    words = [word for word in session.setup.book.orders if session.recorder.simulator.order_record(word.name)]
    yield from _steering(choices, sheets[name])
    yield from _speeds(choices)
    yield from _strokes(choices, words)
    yield from _attacks(choices, words, enemies[:_TARGETS])
    yield from _others(choices, words)


def reason_of(session: Session, refusal: Values) -> str:
    return session.story.line(0, refusal).text.rpartition(": ")[2].rstrip(".")


def turn_told(turn: Turn) -> str:
    least, most = turn.rounds
    when = f"in {least}-{most} rounds" if least < most else f"in {most} round{'s' * (most > 1)}" if most else "at once"
    return when + (f", {turn.irons}% irons" if turn.irons else "")


def _steering(choices: Choices, sheet: Sheet) -> Advice:
    if rounds := choices.session.story.reading(sheet, "turn"):
        heading = grid.COMPASS[choices.session.story.reading(sheet, "next_heading")]
        yield "steer", f"she comes to {heading} {turn_told(Turn((rounds,) * 2, 0))}"
        return
    turns: dict[Turn, list[str]] = {}
    reasons = []
    for steps in (*range(-5, 0), *range(1, 7)):
        heading = grid.COMPASS[grid.turn(sheet["heading"] // 30, steps)]
        if isinstance(turn := choices.turn_to(heading), Turn):
            turns.setdefault(turn, []).append(heading)
        elif turn:
            reasons.append(reason_of(choices.session, turn))
    told = [f"{' '.join(turns[turn])}: {turn_told(turn)}" for turn in sorted(turns, key=lambda turn: turn.rounds)]
    yield from (("steer", text) for text in (told if len(told) <= 2 else ["; ".join(told).replace(" rounds", "")]))
    if reasons and not turns:
        yield "steer", f"not now: {max(reasons, key=reasons.count)}"


def _made(choices: Choices, orders: Orders) -> float:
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
    """Each order that names an enemy or a spell, with what it would do this round."""
    candidates: list[tuple[Word, Any]] = []
    for word in words:
        if isinstance(word, ShipWord) and word.name != "tow":
            candidates += [(word, enemy) for enemy in enemies]
        elif isinstance(word, NameWord):
            named = choices.session.setup.known.get(word.name, ())[:_SPELLS]
            candidates += [(word, name) for name in named if word.name not in choices.refusals({word.name: name})]
        elif word.name == "cut":
            candidates.append((word, True))
    without = [{word.name: None if isinstance(word, NameWord) else False} for word, _ in candidates]
    effects = choices.effects([{word.name: value} for word, value in candidates] + without) if candidates else []
    idle: dict[str, list[str]] = {}
    for (word, value), effect, otherwise in zip(candidates, effects, effects[len(candidates) :], strict=False):
        if told := _difference(effect, otherwise):
            yield word.name, told if value is True else f"{value}: {told}"
        elif isinstance(word, NameWord):
            idle.setdefault(word.name, []).append(value)
        elif word.name == "fire" and value == enemies[0]:
            refusal = choices.refusals({"fire": value}).get("fire")
            yield "fire", f"{value}: {reason_of(choices.session, refusal) if refusal else 'no harm expected'}"
    yield from ((word, ", ".join(values)) for word, values in idle.items())


def _others(choices: Choices, words: list[Word]) -> Advice:
    candidates: list[Orders] = []
    for word in words:
        if word.name in (*choices.orders, "cut", "row") or isinstance(word, ShipWord):
            continue
        for value in word.choices if isinstance(word, ChoiceWord) else (True,):
            with contextlib.suppress(ValueError):
                word.encode(value, choices.session.setup.known)
                candidates.append({word.name: value})
    if legal := choices.would_act_on(candidates):
        yield "also", ", ".join(map(spoken, legal))


def _difference(effect: Effect, otherwise: Effect) -> str:
    def about(amount: float, what: str) -> list[str]:
        return [f"{amount:.{int(amount < 0.95)}f} {what}"] if amount >= 0.1 else []

    done = about(effect.hull - otherwise.hull, "hull") + about(effect.people - otherwise.people, "crew")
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
