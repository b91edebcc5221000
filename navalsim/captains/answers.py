"""The answers that searches have lately given in this batch, where the same position comes up again and again.

A question is everything that a search reads, hashed to two numbers of 64 bits. One picks its place in the table, and
the other tells whether the answer there is its own. So no battle depends on which others were played with it.
A watched battle always searches, and the tests hold the orders given in bulk to those.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from navalsim.engine.core import BattleState
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I16, I32, U64, Each, Shared

ANSWERS = 1 << 14  # more would seldom be in the processor's cache, and fetching one takes nearly as long as a search
_U = np.uint64
_VALUE, _PLACE, _PROOF = _U(0x9FB21C651E98DF25), _U(0x9E3779B97F4A7C15), _U(0xD1342543DE82EF95)


class Search(IntEnum):
    MOVE = 1
    PASSAGE = 2


class Answer(Shared):
    proof: U64
    hexes: I32
    heading: I16
    range: I16

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return min(battles * ships, ANSWERS)


class Question(NamedTuple):
    place: np.uint64
    proof: np.uint64


@inlined
def question_for(search: int) -> Question:
    return Question(_U(search), _U(search))


@inlined
def given(question: Question, *values: int) -> Question:
    """The question, with these numbers as part of it."""
    word, (place, proof) = _U(0), question
    for value in values:
        word = _U(word * _VALUE + _U(value))
    return Question(_U((place + word) * _PLACE), _U((proof ^ proof >> _U(32) ^ word) * _PROOF))


@inlined
def answer_to(answers: Each[Answer], question: Question) -> Answer:
    return answers[(question.place >> _U(32)) * _U(len(answers)) >> _U(32)]


@inlined
def is_open(battle: BattleState, answer: Answer, question: Question) -> bool:
    """Whether the answer is still to be found. If so, the caller must write it."""
    known, answer.proof = answer.proof == question.proof, question.proof
    return battle.watched or not known
