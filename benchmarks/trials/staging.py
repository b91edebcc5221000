"""Setting up trials, and playing many of them in one batch."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from navalsim import grid
from navalsim.battle.simulator import Simulator, in_order
from navalsim.captains.view import View
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.loading import Source
from navalsim.scenario.resolve import resolve

BOARDING_CREW = 70  # a ship with so many who fight is armed, though she has no engines and no ram


class Figure(NamedTuple):
    trial: str
    subject: str
    value: float
    met: bool


class Heat(NamedTuple):
    """Some battles of one scenario. `arrange` may move the ships before the first round."""

    simulator: Simulator
    battles: int
    arrange: Callable[[State], None] | None = None


def match(rules: str, blue: str, red: str, settings: dict | None = None, bots: tuple = ()) -> Simulator:
    return Simulator(Source((blue, red), rules, settings or {}).load(), bots)


def staged(rules: str, ours: dict, theirs: dict, objective: dict | None = None, **keys) -> Simulator:
    blue = {"name": "Blue", "ships": [{"name": "Us"} | ours]} | ({"objective": objective} if objective else {})
    return Simulator(
        resolve({"rules": rules, "sides": [blue, {"name": "Red", "ships": [{"name": "Them"} | theirs]}], **keys})
    )


def first_look(simulator: Simulator) -> State:
    """One battle as its lookouts see it before the first round."""
    with running(Mode.INTERPRETED):
        batch = Batch(simulator.unopened(1, np.arange(1)), simulator.common)
        run_phases(batch, [*simulator.opening, *simulator.plan.lookout])
    return batch


@functools.cache
def armed_types(rules: str) -> list[str]:
    def is_armed(name: str) -> bool:
        view = first_look(match(rules, name, name))[View][0, 0]
        return bool(view["power"].any() or view["ram_stroke"] or view["fighters"] >= BOARDING_CREW)

    return [name for name in printed_rulebook(rules).types if is_armed(name)]


def places(random: np.random.Generator, count: int, nearest: int, farthest: int) -> tuple[np.ndarray, np.ndarray]:
    """Displacements on any bearing, and at any distance between those."""
    angle, hexes = random.uniform(0, 2 * np.pi, count), random.uniform(nearest, farthest, count)
    q = np.sin(angle) * 2 / np.sqrt(3)
    r = -np.cos(angle) - q / 2
    scale = hexes / ((np.abs(q) + np.abs(r) + np.abs(q + r)) / 2)
    return np.rint(q * scale).astype(int), np.rint(r * scale).astype(int)


def compass(heading: int) -> str:
    return grid.COMPASS[heading % grid.HEADINGS]


def play(heats: Sequence[Heat], seed: int) -> list[State]:
    """How each heat's battles end. Those with the same phases and tables share a batch, with its orders or bot."""
    groups: dict[object, list[int]] = {}
    for number, (simulator, *_) in enumerate(heats):
        tables = frozenset((kind, np.asarray(value).tobytes()) for kind, value in simulator.common.items())
        phases = tuple((step.name, getattr(step, "gates", ())) for step in (*simulator.orders, *simulator.round))
        kind = simulator.template.ships, frozenset(simulator.template.arrays), phases, tables
        groups.setdefault(kind, []).append(number)
    results = {}
    for numbers in groups.values():
        fresh = State.joined([_opened(heats[number], number, seed) for number in numbers])
        ended = in_order(heats[numbers[0]].simulator.finish([fresh], [View]))
        results |= {number: ended.take(np.flatnonzero(ended[BattleState]["variant"] == number)) for number in numbers}
    return [results[number] for number in range(len(heats))]


def _opened(heat: Heat, number: int, seed: int) -> State:
    """Each heat has dice of its own, so that one unlucky draw does not count against every type."""
    numbers = np.arange(heat.battles) + 1_000_000 * number
    batch = Batch(heat.simulator.unopened(seed, numbers), heat.simulator.common)
    batch[BattleState]["variant"] = number
    run_phases(batch, heat.simulator.opening)
    if heat.arrange:
        heat.arrange(batch)
        run_phases(batch, [index_neighbours])
    return batch
