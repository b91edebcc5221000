"""Dice, as a pure function of seed, battle, round, ship, purpose and index."""

import hashlib
from typing import Any

import numpy as np

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.journal import Entry, Referee, event, write
from navalsim.engine.kernel import inlined, kernel, plain_form_of
from navalsim.engine.records import Dice, Each

EVERY = -1  # in a die given by hand: whichever ship, or whichever index
ROLLED = event("roll", purpose=int, index=int, dice=int, sides=int, face=int, given=bool)
# numba makes a float of anything that mixes signed and unsigned, so every constant here is cast.
_U = np.uint64
_ROUND, _PURPOSE, _INDEX = _U(0x9E3779B97F4A7C15), _U(0xD1B54A32D192ED03), _U(0x8CB92BA72F3D8DD7)
_NO_SHIP = _U(0x2545F4914F6CDD1D)
_64_BITS = 2**64 - 1


def key_of(side: str, name: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{side}\n{name}".encode(), digest_size=8).digest(), "little")


def _mix(bits: Any) -> Any:
    """The SplitMix64 finaliser. It serves arrays too."""
    bits = (bits ^ (bits >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> _U(27))) * _U(0x94D049BB133111EB)
    return bits ^ (bits >> _U(31))


mix = inlined(_mix)


@plain_form_of(mix)
def _plain_mix(bits: int) -> int:
    """Python's integers do not wrap. What is handed in may have run over, too."""
    bits &= _64_BITS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31


def streams_of(seed: int, numbers: np.ndarray) -> np.ndarray:
    """Each battle's stream. The seed is hashed before the number is added, so nearby seeds share no battles."""
    hashed = _mix(np.array([seed], dtype=np.uint64) ^ _NO_SHIP)
    return np.asarray(_mix(hashed + numbers.astype(np.uint64) * _PURPOSE))


def reseed(battles: np.ndarray, seed: int) -> None:
    """Give battles the dice of a seed, from their present round on."""
    battles["stream"] = streams_of(seed, battles["number"])
    _shake_all(battles)


def imagine(battles: np.ndarray, keys: np.ndarray, purpose: int, indexes: np.ndarray) -> None:
    """Give copies of battles a captain's own dice, which tell him nothing of the real ones."""
    purposes = np.full(len(battles), purpose, np.uint64) * _PURPOSE
    battles["stream"] = _mix((battles["dice"] ^ keys) + purposes + indexes.astype(np.uint64) * _INDEX)
    _shake_all(battles)


def _shake_all(battles: np.ndarray) -> None:
    battles["dice"] = _mix(battles["stream"] + battles["round"].astype(np.uint64) * _ROUND)


@inlined
def shake(battle: BattleState) -> None:
    """Make ready the dice of the battle's present round."""
    battle.dice = mix(battle.stream + _U(battle.round) * _ROUND)


@inlined
def face_of(dice: np.uint64, key: np.uint64, purpose: int, sides: int, index: int) -> int:
    bits = mix((dice ^ key) + _U(purpose) * _PURPOSE + _U(index) * _INDEX)
    return int(np.int64(((bits >> _U(32)) * _U(sides)) >> _U(32))) + 1


@kernel
def _witnessed(journal: Each[Entry], ship: int, purpose: int, index: int, dice: int, sides: int, face: int) -> int:
    """Write a roll down. A die given by hand takes its place."""
    given = 0
    for place in range(1, journal[0].values[0] + 1):
        entry = journal[place]
        if entry.kind == purpose and entry.ship in (EVERY, ship) and entry.values[0] in (EVERY, index):
            face, given = min(max(entry.values[1], dice), dice * sides), 1
    write(journal, ROLLED, ship, (purpose, index, dice, sides, face, given, 0, 0))
    return face


@inlined
def roll(ref: Referee, ship: Ship, purpose: int, sides: int, index: int = 0) -> int:
    """One die. A ship that rolls twice for one purpose in a round must give each roll its own index."""
    face = face_of(ref.battle.dice, ship.key, purpose, sides, index)
    return _witnessed(ref.journal, ship.index, purpose, index, 1, sides, face) if ref.battle.watched else face


@inlined
def chance(ref: Referee, ship: Ship, purpose: int, percent: int, index: int = 0) -> bool:
    return roll(ref, ship, purpose, 100, index) <= percent


@kernel
def throw(ref: Referee, ship: Ship, purpose: int, dice: Dice, index: int = 0) -> int:
    """Dice as a table gives them, such as 5d6 or 1d6x10. One given by hand is the sum of the faces."""
    total = 0
    for die in range(dice[0]):
        total += face_of(ref.battle.dice, ship.key, purpose, dice[1], index * 128 + die)
    if ref.battle.watched and dice[0]:
        total = _witnessed(ref.journal, ship.index, purpose, index, dice[0], dice[1], total)
    return int(max(0, (total + dice[2]) * dice[3]))


@kernel
def roll_for_all(ref: Referee, purpose: int, sides: int, index: int = 0) -> int:
    """A die that belongs to no ship, such as the wind's."""
    face = face_of(ref.battle.dice, _NO_SHIP, purpose, sides, index)
    return _witnessed(ref.journal, EVERY, purpose, index, 1, sides, face) if ref.battle.watched else face


@kernel
def roll_for_pair(ref: Referee, purpose: int, sides: int, index: int = 0) -> int:
    """A die of the set-up that both battles of a swapped pair share."""
    face = face_of(ref.battle.pair_stream, _NO_SHIP, purpose, sides, index)
    return _witnessed(ref.journal, EVERY, purpose, index, 1, sides, face) if ref.battle.watched else face


@inlined
def whim(battle: BattleState, ship: Ship, purpose: int, sides: int, index: int = 0) -> int:
    """A captain's own die, which no rule sees and no log shows."""
    return face_of(battle.dice, ship.key, purpose, sides, index)


@inlined
def lot(battle: BattleState, ship: Ship, other: Ship, purpose: int) -> int:
    """A die with so many sides that it settles any tie: what `ship` draws for `other`. The highest wins."""
    return face_of(battle.dice, ship.key + mix(other.key), purpose, 1 << 30, 0)


def whims(dice: np.ndarray, keys: np.ndarray, purpose: int, count: int) -> np.ndarray:
    """For each of many ships, so many of a captain's own dice, as fractions from 0 up to 1."""
    rolls = np.full(count, purpose, np.uint64) * _PURPOSE + np.arange(count, dtype=np.uint64) * _INDEX
    return np.asarray((_mix((dice ^ keys)[:, None] + rolls) >> _U(11)) / 2**53)
