"""A ship's legal orders and their odds, set out in a few lines."""

import itertools
from collections.abc import Iterator

from navalsim.play.choices import Turn
from navalsim.play.offers import Offer, offers_for
from navalsim.play.orders import spoken, turn_told
from navalsim.play.session import Session
from navalsim.rulebook.orders import NameWord

_SPEEDS = 12  # columns
Advice = Iterator[tuple[str, str]]  # a word of the orders, and what to say of it


def advice_for(session: Session, name: str) -> Advice:
    spells = [word.name for word in session.setup.book.orders if isinstance(word, NameWord)]
    others = []
    for word, run in itertools.groupby(offers_for(session, name), lambda offer: offer.word):
        offers = list(run)
        if layout := {"steer": _steering, "speed": _speeds, "row": _strokes}.get(word):
            yield from ((word, text) for text in layout(offers))
        elif offers[0].effect:
            yield from ((word, text) for text in _attacks(offers, word in spells))
        else:
            others += [spoken({word: offer.value}) for offer in offers]
    if others:
        yield "also", ", ".join(others)


def _steering(offers: list[Offer]) -> list[str]:
    turns: dict[Turn, list[str]] = {}
    for offer in offers:
        if offer.turn:
            turns.setdefault(offer.turn, []).append(offer.value)
    if not turns:
        reasons = [offer.why_not for offer in offers]
        return [offers[0].gives or f"not now: {max(reasons, key=reasons.count)}"]
    told = [f"{' '.join(turns[turn])}: {turn_told(turn)}" for turn in sorted(turns, key=lambda turn: turn.rounds)]
    return told if len(told) <= 2 else ["; ".join(told).replace(" rounds", "")]


def _speeds(offers: list[Offer]) -> list[str]:
    best = offers[0].gives
    trades = [(each.value, round(each.effect.hull), round(each.effect.own_hull)) for each in offers if each.effect]
    if len({trade[1:] for trade in trades}) == 1:
        return [best]
    if len(trades) > _SPEEDS:
        trades = [list(run)[-1] for _, run in itertools.groupby(trades, key=lambda trade: trade[1:])]
    notes = f"({best})", "hull that she does", "hull that she takes"
    columns = zip(zip(*trades[:_SPEEDS], strict=True), notes, strict=True)
    return ["".join(f"{number or '-':<4}" for number in column) + note for column, note in columns]


def _strokes(offers: list[Offer]) -> list[str]:
    legal = [offer for offer in offers if not offer.why_not]
    return [", ".join(f"{offer.value} {offer.gives}" for offer in legal)] * (len({offer.gives for offer in legal}) > 1)


def _attacks(offers: list[Offer], spells: bool) -> list[str]:
    told = [offer.gives if offer.value is True else f"{offer.value}: {offer.gives}" for offer in offers if offer.gives]
    if spells and (idle := [offer.value for offer in offers if not offer.gives]):
        told.append(", ".join(idle))
    if (nearest := offers[0]).word == "fire" and not nearest.gives:
        told.insert(0, f"{nearest.value}: {nearest.why_not or 'no harm expected'}")
    return told
