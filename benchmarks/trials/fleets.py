"""The trials of squadrons: the commodore, the line, numbers, and a fight among prizes and wrecks."""

import math
import random
from collections.abc import Callable, Iterator

import numpy as np

from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.captains.view import View
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Cause, Fate, Ship
from navalsim.engine.loop import run_phases
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.resolve import resolve

from .duels import NOISE
from .staging import Figure, Heat, play

SHIPS, SPACING = 6, 3
DRAWS = 5  # scenarios for each type
WORKING_WINDS = (3, 6)  # Beaufort, where a ruleset does not roll its own
Stage = Callable[[str, str, random.Random], Simulator]


def abreast(
    rules: str, type: str, dice: random.Random, counts: tuple[int, int] = (SHIPS, SHIPS), commodore: bool = True
) -> Simulator:
    """Two squadrons in line abreast. Each pair of battles draws its own wind and bearing, and swaps berths."""
    sides = [
        {"name": "Blue", "ships": [{"type": type, "count": counts[0]}]},
        {"name": "Red", "commodore": commodore, "ships": [{"type": type, "count": counts[1]}]},
    ]
    berths = {"range": dice.randint(20, 50), "swap": True}
    return Simulator(resolve({"rules": rules, "wind": _wind(rules, dice), "berths": berths, "sides": sides}))


def columns(rules: str, type: str, dice: random.Random) -> Simulator:
    """Two squadrons in line ahead, on any bearing from each other, and on any course with the wind free."""
    wind = dice.randrange(grid.HEADINGS)
    far = grid.offset(*grid.advance(dice.randrange(grid.HEADINGS), 0, dice.randint(35, 55)))
    sides = []
    for name, doctrine, at in (("Blue", "line", (0, 0)), ("Red", "auto", far)):
        heading = 30 * ((wind + dice.randint(3, 9)) % grid.HEADINGS)
        ships = {"type": type, "count": SHIPS, "spacing": SPACING, "at": list(at), "heading": heading}
        sides.append({"name": name, "doctrine": doctrine, "ships": [ships]})
    weather = _wind(rules, dice) | {"from": 30 * wind}
    return Simulator(resolve({"rules": rules, "wind": weather, "berths": {"swap": True}, "sides": sides}))


def _wind(rules: str, dice: random.Random) -> dict:
    return {} if printed_rulebook(rules).usual_force is None else {"force": dice.randint(*WORKING_WINDS)}


def _drawn(stage: Stage, rules: str, type: str, seed: int) -> list[Simulator]:
    dice = random.Random(f"{seed} {rules} {type}")
    return [stage(rules, type, dice) for _ in range(DRAWS)]


def _endings(stage: Stage, rules: str, types: list[str], battles: int, seed: int) -> Iterator[tuple[str, np.ndarray]]:
    heats = [Heat(simulator, battles // DRAWS) for type in types for simulator in _drawn(stage, rules, type, seed)]
    ended = [state[BattleState] for state in play(heats, seed)]
    for number, type in enumerate(types):
        yield type, np.concatenate(ended[number * DRAWS : (number + 1) * DRAWS])


def _blue_wins(trial: str, bar: float, endings: Iterator[tuple[str, np.ndarray]]) -> Iterator[Figure]:
    """Of the decided battles. A type misses only if she is under the bar by more than noise."""
    for type, ended in endings:
        decided = max(1, int(np.sum(ended["winner"] >= 0)))
        share = int(np.sum(ended["winner"] == 0)) / decided
        yield Figure(trial, type, share, share >= bar - NOISE * 0.5 / math.sqrt(decided))


def against_no_commodore(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    endings = _endings(lambda *drawn: abreast(*drawn, commodore=False), rules, types, battles, seed)
    return _blue_wins("six a side, against no commodore", 0.58, endings)


def one_ship_more(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """Equal numbers win half, so one more must win at least that."""

    def stage(rules: str, type: str, dice: random.Random) -> Simulator:
        theirs = dice.randint(1, SHIPS - 1)
        return abreast(rules, type, dice, (theirs + 1, theirs))

    return _blue_wins("one ship more", 0.5, _endings(stage, rules, types, battles, seed))


def among_prizes(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    for type, ended in _endings(abreast, rules, types, battles, seed):
        share = float(np.mean(np.isin(ended["cause"], (Cause.COLLISION, Cause.GROUNDING))))
        yield Figure("decided by a mishap: six a side", type, share, share < 0.02)


def line_against_the_default(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    return _blue_wins("a line of six, against the default", 0.4, _endings(columns, rules, types, battles, seed))


def line_on_station(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """It plays a quarter of the battles of other trials, since each gives many rounds."""
    for type in types:
        counts = [
            _rounds_on_station(each, seed, battles // DRAWS // 4 + 1) for each in _drawn(columns, rules, type, seed)
        ]
        kept, rounds = np.sum(counts, 0)
        yield Figure("a line of six, on station", type, kept / max(1, rounds), kept >= 0.8 * rounds)


def _rounds_on_station(simulator: Simulator, seed: int, battles: int) -> tuple[int, int]:
    """Of the rounds of Blue's followers, until one of the line is grappled or has lost a quarter of her hull."""
    batch = Batch(next(simulator.fresh(seed, range(battles))), simulator.common)
    whole, kept, rounds = np.ones(len(batch), bool), 0, 0
    while whole.any():
        run_phases(batch, [*simulator.orders, *simulator.round])
        ships = batch[Ship][:, :SHIPS]
        hurt = (4 * ships["hull"] <= 3 * ships["hull_full"]) | (ships["fate"] != Fate.AFLOAT)
        whole &= ~(hurt | batch[View]["lashed"][:, :SHIPS]).any(1) & ~batch[BattleState]["over"]
        kept, rounds = kept + int(_on_station(batch)[whole].sum()), rounds + int(whole.sum()) * (SHIPS - 1)
    return kept, rounds


def _on_station(state: State) -> np.ndarray:
    """Within two hexes of a place `SPACING` from the ship before her: dead astern, or on the line from van to rear."""
    ships = state[Ship][:, :SHIPS]
    at = ships["q"] * math.sqrt(3) / 2 - 1j * (ships["r"] + ships["q"] / 2)
    wake = -1j * np.exp(-1j * np.radians(30.0 * ships["heading"][:, :-1]))
    bearing = np.exp(1j * np.angle(at[:, -1:] - at[:, :1]))
    errors = [abs(at[:, 1:] - at[:, :-1] - SPACING * astern) for astern in (wake, bearing)]
    return np.minimum(*errors).round(6) <= 2
