"""The phases that go before and after a rule module's habits."""

import functools

import numpy as np

from navalsim.engine.batch import Batch, Kind
from navalsim.engine.core import BattleState
from navalsim.engine.phase import Phase
from navalsim.inputs.code import File, mistake_at
from navalsim.rulebook.orders import ANYONE, ChoiceWord, CountWord, Word


@functools.cache
def blanking(record: Kind, words: tuple[Word, ...]) -> Phase:
    """Captains keep no memory, so a habit starts each round from blank orders."""

    def blank_orders(batch: Batch) -> None:
        over = batch[BattleState]["over"]
        kept = batch[record][over]
        for word in words:
            batch[record][word.name] = word.blank
        batch[record][over] = kept

    return Phase(blank_orders, (record,))


def checking(record: Kind, words: tuple[Word, ...], file: File, line: int) -> list[Phase]:
    """A habit may give only an order that a player could. One that is just given or not needs no check."""
    numbers = [word for word in words if type(word) is not Word]

    def check_orders(batch: Batch) -> None:
        for word in numbers:
            given, allowed = batch[record][word.name], _allowed(word, batch.ships)
            for number in (int(np.min(given)), int(np.max(given))):
                if number not in allowed:
                    cause = f"a habit set {word.name} to {number}, which must be from {allowed[0]} to {allowed[-1]}"
                    raise mistake_at(file, line, cause)

    return [Phase(check_orders, (record,))] if numbers else []


def _allowed(word: Word, ships: int) -> range:
    if isinstance(word, ChoiceWord):
        return range(len(word.choices))
    return range(word.most + 1) if isinstance(word, CountWord) else range(ANYONE, ships)
