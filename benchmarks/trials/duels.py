"""The trials of fighting: mishaps, endings, better ships, fixed doctrines and dull tactics."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from navalsim import grid
from navalsim.captains.bot import Bot
from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import BattleState, Cause, Reason, Ship
from navalsim.errors import InputError

from .staging import Figure, Heat, match, places, play, staged

NOISE = 2.5  # standard errors by which a figure may be on the wrong side of its bar, since so many are measured
DOCTRINES = ("gunner", "boarder", "rammer")
DULL = ("sit_still", "crawl", "circle", "lie_to_windward", "lure")
EDGED = {"at": [-30, -30], "rows": ["." * 60] * 60}


def _wins(ended: State, side: int = 0) -> float:
    return float(np.mean(ended[BattleState]["winner"] == side))


def _blue_share(ended: State) -> tuple[float, float]:
    """Of the decided battles, and the noise in that."""
    decided = max(1, int(np.sum(ended[BattleState]["winner"] >= 0)))
    return _wins(ended) * len(ended) / decided, NOISE * 0.5 / decided**0.5


def mishaps(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """The share of battles whose loser's last ship was put out by a collision or a grounding."""
    random = np.random.default_rng(seed)

    def arrange(state: State) -> None:
        """Each heads for the other, if the wind lets her."""
        q, r = places(random, len(state), 2, 20)
        ships, wind = state[Ship], state[BattleState]["wind"].astype(int)
        for side, sign in enumerate((1, -1)):
            heading = np.array([grid.bearing(-sign * dq, -sign * dr) // 2 for dq, dr in zip(q, r, strict=True)])
            ships["q"][:, side], ships["r"][:, side] = sign * q, sign * r
            ships["heading"][:, side] = (wind + np.clip((heading - wind) % 12, 2, 10)) % 12

    def duel(name: str, **keys) -> Heat:
        ours, theirs = ({"type": name, "at": [column, 0], "heading": "S"} for column in (0, 9))
        return Heat(staged(rules, ours, theirs, wind={"from": "random"}, **keys), battles, arrange)

    trials = {
        "open sea": [duel(name) for name in types],
        "an edged map": [duel(name, map=EDGED) for name in types],
        "squadrons": [
            Heat(match(rules, f"3 {name}", f"3 {name}", {"berths.range": int(random.integers(8, 41))}), battles)
            for name in types
        ],
    }
    for trial, heats in trials.items():
        for name, ended in zip(types, play(heats, seed), strict=True):
            share = float(np.mean(np.isin(ended[BattleState]["cause"], (Cause.COLLISION, Cause.GROUNDING))))
            yield Figure(f"decided by a mishap: {trial}", name, share, share < 0.02)


def every_pair(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """A pair gets half the battles of other trials."""
    pairs = list(itertools.combinations_with_replacement(types, 2))
    heats = [Heat(match(rules, *pair), battles // 2) for pair in pairs]
    for pair, ended in zip(pairs, play(heats, seed), strict=True):
        reasons, views = ended[BattleState]["reason"], ended[View]
        # A ship can force a fight if she can turn, and can row or sail close-hauled.
        able = ((views["step"] > 0) & (views["plod"] + views["polar"][..., 2] * (views["top"] > 0) > 0)).any(1)
        unfinished = float(np.mean(reasons == Reason.ROUND_LIMIT))
        parted = float(np.mean((reasons == Reason.LOST_CONTACT) & able))
        yield Figure("unfinished", " v ".join(pair), unfinished, unfinished < 0.03)
        yield Figure("lost contact, though one could force a fight", " v ".join(pair), parted, not parted)


def _improvements(rules: str, vessel) -> dict[str, dict]:
    """Settings that make Blue's ship the better in one way, where the ruleset has that way."""

    def more(*keys: str, by: int) -> dict:
        values = {key: getattr(vessel, key) for key in keys}
        return {
            f"sides.Blue.{key}": [each + by * bool(each) for each in value] if isinstance(value, tuple) else value + by
            for key, value in values.items()
        }

    ways = {"hull": more("hull", by=max(2, vessel.hull // 4))}
    if rules == "high-seas":
        ways |= {"speed": more("speed_in", by=6), "weapons": more("ballistas", by=4)}
    elif rules == "oar-and-sail":
        ways["hull"] |= {"sides.Blue.roll_hull": False, "sides.Red.roll_hull": False}
        ways |= {"speed": more("light_in", "strong_in", "oars_in", by=5), "weapons": more("catapults", by=1)}
    elif rules == "one-roll":
        ways |= {"speed": more("speed", by=2), "weapons": more("catapults", by=1)}
    elif rules == "powder":
        ways |= {"weapons": more("cannon", by=2)}
    elif rules == "shipwright":
        ways |= {"speed": more("sail_move", "sail_emergency", by=2), "weapons": {"sides.Red.outfit": "none"}}
    if rules in ("high-seas", "one-roll", "powder"):
        ways["crew quality"] = {"sides.Blue.crew": "excellent"}
    return ways


def better_ships(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """Blue's share of the decided duels against a plain twin."""
    heats = {}
    for name in types:
        for way, settings in _improvements(rules, match(rules, name, name).setup.ships[0].vessel).items():
            try:
                heats[way, name] = Heat(match(rules, name, name, settings), battles)
            except InputError:  # she has no room for it
                continue
        heats["ships", name] = Heat(match(rules, f"2 {name}", name), battles // 2)
    for (way, name), ended in zip(heats, play(list(heats.values()), seed), strict=True):
        share, noise = _blue_share(ended)
        yield Figure(f"wins with more {way}", name, share, share >= 0.5 - noise)


def fixed_doctrines(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """What the best doctrine gains in wins: against a twin, the next type in the list, and three against three.

    The best of three figures is high by luck alone, so the bar is allowed one standard error.
    """
    for trial, fleet, step in (("a twin", "", 0), ("another type", "", 1), ("squadrons", "3 ", 0)):
        pairs = [(name, types[(number + step) % len(types)]) for number, name in enumerate(types)]
        heats = [
            Heat(match(rules, fleet + ours, fleet + theirs, {"sides.Blue.doctrine": doctrine}), battles)
            for ours, theirs in pairs
            for doctrine in ("auto", *DOCTRINES)
        ]
        wins = np.array([_wins(ended) for ended in play(heats, seed)]).reshape(len(pairs), -1)
        for (ours, theirs), (own, *fixed) in zip(pairs, wins, strict=True):
            gain, subject = max(fixed) - own, f"{ours} v {theirs}" if step else ours
            yield Figure(
                f"gain by a doctrine: {trial}",
                f"{subject} ({DOCTRINES[np.argmax(fixed)]})",
                gain,
                gain < 0.08 + (0.5 / battles) ** 0.5,
            )


def dull_tactics(rules: str, types: list[str], battles: int, seed: int) -> Iterator[Figure]:
    """The dull side's share of the decided mirror duels."""
    file = Path(__file__).parents[1] / "dull_tactics.py"
    for tactic in ("random", *DULL):
        settings, bots = (
            ({"sides.Blue.captain": "random"}, ())
            if tactic == "random"
            else ({}, (Bot.from_file("Blue", file, tactic),))
        )
        heats = [Heat(match(rules, name, name, settings, bots), battles) for name in types]
        for name, ended in zip(types, play(heats, seed), strict=True):
            share, noise = _blue_share(ended)
            yield Figure(f"won by a dull tactic: {tactic.replace('_', ' ')}", name, share, share <= 0.5 + noise)
