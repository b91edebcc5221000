"""What each order offers a ship in the coming round, or why she cannot obey it."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from navalsim import grid
from navalsim.logs.types import Orders, Sheet
from navalsim.play.choices import Choices, Effect, Turn
from navalsim.play.orders import reason_of, turn_told
from navalsim.play.session import Session
from navalsim.play.situation import enemies_of
from navalsim.rulebook.orders import ChoiceWord, NameWord, ShipWord, Word

_TARGETS, _SPEEDS, _SPELLS = 3, 30, 30


@frozen
class Offer:
    word: str
    value: Any
    gives: str = ""  # such as "in 1-8 rounds, 5% irons". Empty if nothing is expected of it
    why_not: str = ""  # if she would refuse it
    turn: Turn | None = None
    effect: Effect | None = None  # of the whole round, under this order


def offers_for(session: Session, name: str) -> list[Offer]:
    """Each heading, speed and stroke; each attack on her nearest enemies; and whatever else she would act on."""
    return list(each_offer(session, name))


def each_offer(session: Session, name: str) -> Iterator[Offer]:
    """The same, worked out as they are asked for. Between two of them no trial is in hand."""
    choices, sheets = Choices(session, name), session.sheets()
    enemies = enemies_of(session.log().header, sheets, name)[:_TARGETS]
    words = [word for word in session.setup.book.orders if session.recorder.simulator.order_record(word.name)]
    yield from _headings(choices, sheets[name])
    yield from _speeds(choices)
    yield from _strokes(choices, words)
    yield from _attacks(choices, words, enemies)
    yield from _others(choices, words)


def _headings(choices: Choices, sheet: Sheet) -> Iterator[Offer]:
    """While a turn is in hand that cannot be called off, there is only that one."""
    story = choices.session.story
    if rounds := story.reading(sheet, "turn"):
        heading = grid.COMPASS[story.reading(sheet, "next_heading")]
        yield Offer("steer", heading, f"she comes to {heading} {turn_told(Turn((rounds,) * 2, 0))}")
        return
    for steps in (*range(-5, 0), *range(1, 7)):
        heading = grid.COMPASS[grid.turn(sheet["heading"] // 30, steps)]
        if isinstance(turn := choices.turn_to(heading), Turn):
            yield Offer("steer", heading, turn_told(turn), turn=turn)
        else:
            why_not = reason_of(choices.session, turn) if turn else "she would be too long coming round"
            yield Offer("steer", heading, why_not=why_not)


def _made(choices: Choices, orders: Orders) -> float:
    return abs(float(choices.tried(orders)["ships"][choices.index]["speed"]))


def _speeds(choices: Choices) -> Iterator[Offer]:
    """Where her move ends decides what bears, on both sides."""
    if not (best := _made(choices, {"speed": "full"})):
        return
    yield Offer("speed", "full", f"up to {best:g}")
    speeds = range(1, min(math.ceil(best), _SPEEDS) + 1)
    for speed, effect in zip(speeds, choices.effects([{"speed": speed} for speed in speeds]), strict=True):
        yield Offer("speed", speed, _difference(effect, Effect(0, 0, 0, 0, effect.lashed)), effect=effect)


def _strokes(choices: Choices, words: list[Word]) -> Iterator[Offer]:
    for word in words:
        for stroke in word.choices if isinstance(word, ChoiceWord) and word.name == "row" else ():
            if refusal := choices.refusals({"row": stroke}).get("row"):
                yield Offer("row", stroke, why_not=reason_of(choices.session, refusal))
            else:
                yield Offer("row", stroke, f"makes {_made(choices, {'row': stroke, 'speed': 'full'}):g}")


def _attacks(choices: Choices, words: list[Word], enemies: list[str]) -> Iterator[Offer]:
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
    # One trial for each enemy finds why she would refuse each attack on her.
    refusals = {
        enemy: choices.refusals({word.name: value for word, value in candidates if value == enemy}) for enemy in enemies
    }
    for (word, value), effect, otherwise in zip(candidates, effects, effects[len(candidates) :], strict=False):
        gives = _difference(effect, otherwise)
        refusal = None if gives else refusals.get(value, {}).get(word.name)
        yield Offer(word.name, value, gives, reason_of(choices.session, refusal) if refusal else "", effect=effect)


def _others(choices: Choices, words: list[Word]) -> Iterator[Offer]:
    candidates: list[Orders] = []
    for word in words:
        if word.name in (*choices.orders, "cut", "row") or isinstance(word, ShipWord):
            continue
        for value in word.choices if isinstance(word, ChoiceWord) else (True,):
            with contextlib.suppress(ValueError):
                word.encode(value, choices.session.setup.known)
                candidates.append({word.name: value})
    yield from (Offer(word, value) for orders in choices.would_act_on(candidates) for word, value in orders.items())


def _difference(effect: Effect, otherwise: Effect) -> str:
    def about(amount: float, what: str) -> list[str]:
        return [f"{amount:.{int(amount < 0.95)}f} {what}"] if amount >= 0.1 else []

    done = about(effect.hull - otherwise.hull, "hull") + about(effect.people - otherwise.people, "crew")
    cost = about(effect.own_hull - otherwise.own_hull, "hull") + about(effect.own_people - otherwise.own_people, "crew")
    hold = effect.lashed - otherwise.lashed
    parts = [
        done and f"about {' and '.join(done)}",
        cost and f"at a cost of {' and '.join(cost)}",
        abs(hold) >= 0.02 and f"about {abs(hold):.0%} to {'hold her' if hold > 0 else 'get free'}",
    ]
    return ", ".join(str(part) for part in parts if part)
