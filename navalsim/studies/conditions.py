"""Conditions on a row, such as `winner = Red and cause = boarding and rounds < 40`. They are parsed, never run."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.studies.cells import Cell
from navalsim.studies.rows import LOSSES, Column, Rows, columns_of

Test = Callable[[Rows], Rows]
_TOKEN = re.compile(r"""\s*("[^"]*"|'[^']*'|[<>=!]=|[<>=()]|[^\s<>=!()"'][^\s<>=!()]*)""")
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MOST_TOKENS = 200


def amounts_of(cell: Cell) -> dict[str, Test]:
    """The columns that hold numbers, and each kind of loss summed over all sides."""

    def total(loss: str) -> Test:
        return lambda rows: rows[loss].sum(1)

    own: dict[str, Test] = {name: column.of for name, column in columns_of(cell).items() if column.words is None}
    return own | {loss: total(loss) for loss in LOSSES}


def column_named(name: str, known: Sequence[str]) -> str | None:
    return names.find(name, known) or names.find("_".join(name.rsplit(".", 1)), known)


def parse_condition(text: str, cell: Cell) -> Test:
    try:
        return _Parser(text, cell).whole()
    except ValueError as error:
        raise InputError(f'condition "{text[:200]}": {error}') from None


class _Parser:
    """`or` joins `and`s, which join comparisons; `not` and brackets do as usual."""

    def __init__(self, text: str, cell: Cell) -> None:
        if stray := _TOKEN.sub("", text).strip():
            raise ValueError(f"unexpected {stray[0]}")
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]
        if len(self.tokens) > _MOST_TOKENS:
            raise ValueError("it is too long")
        self.amounts = amounts_of(cell)
        self.worded = {name: column for name, column in columns_of(cell).items() if column.words}

    def whole(self) -> Test:
        test = self._either()
        if self.tokens:
            raise ValueError(f'expected "and" or "or" before {self.tokens[-1]}')
        return test

    def _took(self, word: str) -> bool:
        return bool(self.tokens and self.tokens[-1].lower() == word and self.tokens.pop())

    def _joined(self, word: str, part: Callable[[], Test], join: np.ufunc) -> Test:
        tests = [part()]
        while self._took(word):
            tests.append(part())
        return lambda rows: join.reduce([test(rows) for test in tests])

    def _either(self) -> Test:
        return self._joined("or", lambda: self._joined("and", self._single, np.logical_and), np.logical_or)

    def _single(self) -> Test:
        if self._took("not"):
            test = self._single()
            return lambda rows: ~test(rows)
        if self._took("("):
            test = self._either()
            if not self._took(")"):
                raise ValueError("a bracket is not closed")
            return test
        return self._comparison()

    def _phrase(self) -> str | None:
        """Words up to the next sign: a name with spaces needs no quotes."""
        words = []
        while self.tokens and self.tokens[-1].lower() not in ("and", "or", "(", ")", *_COMPARISONS):
            word = self.tokens.pop()
            words.append(word[1:-1] if word[0] in "\"'" else word)
        return " ".join(words) if words else None

    def _comparison(self) -> Test:
        name, known = self._phrase(), [*self.worded, *self.amounts]
        if name is not None and (found := column_named(name, known)) is None:
            raise ValueError(names.unknown("column", name, known))
        sign = self.tokens.pop() if self.tokens else ""
        if name is None or found is None or sign not in _COMPARISONS or (value := self._phrase()) is None:
            raise ValueError("expected a column, a sign and a value, such as winner = Red or rounds < 20")
        if found in self.worded:
            return _is_word(found, self.worded[found], sign, value)
        left, right, compare = self.amounts[found], self._amount(value), _COMPARISONS[sign]
        return lambda rows: compare(left(rows), right(rows))

    def _amount(self, text: str) -> Callable[[Rows], Any]:
        if other := column_named(text, list(self.amounts)):
            return self.amounts[other]
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", text):
            raise ValueError(f'expected a number or a column of numbers, not "{text}"')
        return lambda rows: float(text)


def _is_word(name: str, column: Column, sign: str, value: str) -> Test:
    if sign not in ("=", "==", "!="):
        raise ValueError(f"{name} holds words: compare it with = or !=")
    numbers = {word: number for number, word in (column.words or {}).items()} | (column.also or {})
    if word := names.find(value, numbers):
        return lambda rows: (column.of(rows) == numbers[word]) ^ (sign == "!=")
    if value.lower() not in ("", "none"):
        raise ValueError(names.unknown(name, value, [*numbers, "none"]))
    return lambda rows: np.isin(column.of(rows), list(numbers.values())) ^ (sign != "!=")
