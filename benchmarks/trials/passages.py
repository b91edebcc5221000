"""The trials of getting somewhere: to an anchored boat, to a mark, and through a chart."""

from collections.abc import Iterator

import numpy as np

from navalsim import grid
from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import BattleState, Cause, Fate, Ship
from navalsim.rulesets.shipwright.rules.helm import Drive

from .search import least_rounds
from .staging import Figure, Heat, compass, first_look, places, play, staged

BOATS = {
    "high-seas": "boat",
    "oar-and-sail": "boat",
    "one-roll": "fishing-boat",
    "powder": "lifeboat",
    "shipwright": "currach",
}
FORCES = {"powder": range(1, 7)}  # elsewhere, those in which every point of sail works
WITHIN = 2  # hexes of the mark
ROUNDS = 600
EMERGENCY_ROUNDS = 10
NO_IRONS = {"high-seas": {"irons": {"rounds": "0"}}}  # for timing, since a search cannot be unlucky
FLEE_SET = 200


def _boat(rules: str, at: tuple[int, int]) -> dict:
    orders = [{"round": 1, "anchor": True, "fire": "hold"}, {"round": ROUNDS + 1}]
    return {"type": BOATS[rules], "at": list(at), "heading": "N", "start": "anchored", "orders": orders}


def _force(rules: str, random: np.random.Generator) -> int:
    return int(random.choice(FORCES.get(rules, range(3, 8))))


def _set_down(state: State, random: np.random.Generator, q: np.ndarray, r: np.ndarray) -> None:
    """In a wind from any quarter, on any heading that has it abaft the beam."""
    ours, battles = state[Ship][:, 0], state[BattleState]
    battles["wind"] = battles["first_wind"] = random.integers(12, size=len(state))
    ours["q"], ours["r"], ours["heading"] = q, r, (battles["wind"] + random.integers(4, 9, len(state))) % 12


def _taken(ended: list[State]) -> tuple[float, int]:
    """The share of battles won, of those that the weather did not end; and how often she fled."""
    battles, ships = (np.concatenate([each[kind] for each in ended]) for kind in (BattleState, Ship))
    fair = ships["cause"][:, 0] != Cause.WEATHER
    return float(np.mean(battles["winner"][fair] == 0)), int(np.sum(ships["fate"][:, 0] == Fate.ESCAPED))


def take_a_boat(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    random, winds = np.random.default_rng(seed), 2

    def arrange(state: State) -> None:
        _set_down(state, random, *places(random, len(state), 10, 40))

    heats = [
        Heat(
            staged(
                rules,
                {"type": name, "at": [0, 20], "heading": "S"},
                _boat(rules, (0, 0)),
                wind={"from": "N", "force": _force(rules, random)},
            ),
            battles // winds,
            arrange,
        )
        for name in types
        for _ in range(winds)
    ]
    ended = play(heats, seed)
    for number, name in enumerate(types):
        share, flights = _taken(ended[winds * number : winds * (number + 1)])
        yield Figure("takes an anchored boat", name, share, share >= 0.95 and not flights)


def reach_a_mark(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """The time is that of all her passages, over the least for them all. Marks that no search reaches are left out."""
    random, heats, marks = np.random.default_rng(seed), [], []
    for name in types:
        wind = int(random.integers(12))
        ours = {"type": name, "at": [0, 20], "heading": compass(wind + int(random.integers(4, 9)))}
        weather = {"from": compass(wind), "force": _force(rules, random)}
        simulator = staged(
            rules,
            ours,
            _boat(rules, (5_000, 0)),
            {"reach": [0, 0], "within": WITHIN},
            wind=weather,
            tables=NO_IRONS.get(rules, {}),
        )
        marks.append(places(random, battles, 15, 40))

        def arrange(state: State, at: tuple[np.ndarray, np.ndarray] = marks[-1]) -> None:
            state[Ship]["q"][:, 0], state[Ship]["r"][:, 0] = -at[0], -at[1]

        heats.append(Heat(simulator, battles, arrange))
    for name, heat, at, ended in zip(types, heats, marks, play(heats, seed), strict=True):
        rounds, arrived = ended[BattleState]["round"], ended[Ship]["fate"][:, 0] == Fate.ARRIVED
        least = _least(
            rules, first_look(heat.simulator), at, most := int(min(rounds[arrived].max(initial=0) + 10, 120))
        )
        possible = (arrived | (least <= most)) & (ended[Ship]["cause"][:, 0] != Cause.WEATHER)
        share, timed = float(np.mean(arrived[possible])), arrived & (least <= most)
        yield Figure("reaches a mark", name, share, share >= 0.95)
        ratio = float(rounds[timed].sum() / max(1, least[timed].sum()))
        yield Figure("time to it, over the least", name, ratio, ratio <= 1.3)


def _least(rules: str, seen: State, at: tuple[np.ndarray, np.ndarray], most: int) -> np.ndarray:
    base, emergency = seen[Drive]["sail"][0, 0].tolist() if Drive in seen else (1, 1)

    def boost(round: int, speed: int) -> int:
        return (
            speed + FLEE_SET
            if rules == "one-roll"
            else speed * emergency // base
            if round <= EMERGENCY_ROUNDS
            else speed
        )

    wind, heading = int(seen[BattleState]["wind"][0]), int(seen[Ship]["heading"][0, 0])
    marks = list(zip(at[0].tolist(), at[1].tolist(), strict=True))
    view = seen[View][0, 0]
    waits = {(int(view["soonest"]) + int(view["latest"]) + odd) // 2 for odd in (0, 1)} if not view["plod"] else {0}
    return np.mean([least_rounds(view, wind, heading, marks, WITHIN, boost, wait, most) for wait in waits], 0)


def _charts(random: np.random.Generator) -> Iterator[tuple[str, np.ndarray]]:
    """The hunter starts near [-22, 0] and the boat lies at [22, 0], in a square of 81 hexes about [0, 0]."""
    rows, columns = np.mgrid[-40:41, -40:41]
    width, height, off = random.integers(6, 13), random.integers(10, 24), random.integers(-5, 6)
    yield "round an island", (columns / width) ** 2 + ((rows - off) / height) ** 2 <= 1
    half, mouth = random.integers(11, 16), random.integers(-39, -30)
    outer = (columns >= mouth) & (columns <= -4) & (np.abs(rows) <= half + 3)
    yield "out of a bay", outer & ~((columns <= -8) & (np.abs(rows) <= half))
    gap, first, thick = random.integers(5, 9), random.integers(-25, 20), random.integers(1, 4)
    yield "through a gap", (np.abs(columns) <= thick) & ~((rows >= first) & (rows < first + gap))


def hunt_through_a_chart(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    random = np.random.default_rng(seed)

    def arrange(state: State) -> None:
        q, r = places(random, len(state), 0, 4)
        start_q, start_r = grid.axial(-22, 0)
        _set_down(state, random, start_q + q, start_r + r)

    for kind, land in _charts(random):
        rows = ["".join(row) for row in np.where(land, "#", ".")]
        # The bar runs from edge to edge of a map, so that there is no way round it.
        chart = {"at": [-40, -40], "rows": rows} if "gap" in kind else {"patches": [{"at": [-40, -40], "rows": rows}]}
        heats = [
            Heat(
                staged(
                    rules,
                    {"type": name, "at": [-22, 0], "heading": "S"},
                    _boat(rules, (22, 0)),
                    map=chart,
                    wind={"from": "N", "force": _force(rules, random)},
                ),
                battles,
                arrange,
            )
            for name in types
        ]
        for name, ended in zip(types, play(heats, seed), strict=True):
            share = _taken([ended])[0]
            yield Figure(f"hunts {kind}", name, share, share >= 0.9)
