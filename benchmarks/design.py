#!/usr/bin/env python3
"""The measurements behind the engine's design: mass fire as arrays, records, the batch's size, and short cuts."""

import random
import time
from unittest import mock

import numba
import numpy as np
from report import against, heading, row, simulator_of

from navalsim.battle import simulator as battle
from navalsim.captains import answers
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState
from navalsim.engine.loop import run_phases
from navalsim.rulesets.high_seas.rules.gunnery import Volley, lay_artillery
from navalsim.rulesets.high_seas.rules.mass_fire import fire_each_piece, fire_massed

# A frigate duel without these phases has no damage control, fire, weather or boats.
HAZARDS = """turn_the_hands_to lay_up ride_to_sea_anchors drive_before_the_gale fight_fires control_damage
leave_the_artillery burn catch_fire weather_the_storm abandon_ship"""


def best_of(work, tries: int = 5) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return min(once() for _ in range(tries))


def shot_by_shot(volleys: list[tuple[list[int], int]]) -> list[list[int]]:
    """What a referee does without mass fire: a die for each engine, its damage, and a die for each point."""
    dice, results = random.Random(1), []
    for engines, percent in volleys:
        parts = [0, 0, 0]
        for die, count in enumerate(engines, 1):
            for _ in range(count):
                if dice.random() * 100 < percent:
                    for _ in range(dice.randint(1, die)):
                        place = dice.random()
                        parts[(place >= 0.6) + (place >= 0.75)] += 1
        results.append(parts)
    return results


def mass_fire() -> None:
    """Frigates abeam at three hexes and full speed, where the chance is 40%."""
    simulator = simulator_of("frigate-duel", ships__Heron__at=[0, 3], ships__Heron__heading="E")
    batch = Batch(next(simulator.fresh(1, range(10_000))), simulator.common)
    run_phases(batch, simulator.round[: simulator.round.index(lay_artillery) + 1])
    laid = batch.shared(Volley)
    count = int(laid["ship"][0])

    def resolve(step) -> None:
        laid["ship"][0] = count
        run_phases(batch, [step])

    plain = [(engines, 40) for engines in laid["artillery"][1 : count + 1].tolist()]
    loop = best_of(lambda: shot_by_shot(plain), 3)
    heading(f"{count:,} frigate broadsides", "a second", "against the loop")
    row("a Python loop, shot by shot", f"{count / loop:,.0f}", "1")
    for name, step in (("`per-engine`, as arrays", fire_each_piece), ("mass fire, as arrays", fire_massed)):
        seconds = best_of(lambda step=step: resolve(step))
        row(name, f"{count / seconds:,.0f}", f"{loop / seconds:.0f}")


@numba.njit
def _on_records(ships):
    for ship in ships:
        if ship.a > 0 and ship.b < ship.c:
            ship.d, ship.e = ship.e + ship.f * ship.g, ship.h - ship.a


@numba.njit
def _on_columns(a, b, c, d, e, f, g, h):
    for ship in range(len(a)):
        if a[ship] > 0 and b[ship] < c[ship]:
            d[ship], e[ship] = e[ship] + f[ship] * g[ship], h[ship] - a[ship]


def layout() -> None:
    """A branching rule on eight fields of sixteen, and putting fresh battles in the places of finished ones."""
    ships, names = battle.SHIPS_A_BATCH, "abcdefghijklmnop"
    dice = np.random.default_rng(1)
    columns = {name: dice.integers(-9, 9, ships, np.int16) for name in names}
    records = np.rec.fromarrays(columns.values(), names=list(names)).view(np.ndarray)
    places, whole = np.sort(dice.choice(ships, ships // 12, replace=False)), records.view(f"V{records.itemsize}")

    def refill_columns() -> None:
        for column in columns.values():
            column[places] = column[: len(places)]

    def refill_records() -> None:
        whole[places] = whole[: len(places)]

    heading("layout", "a rule, ns a ship", "refilling, ns a ship")
    for name, rule, refill in (
        ("records (ours)", lambda: _on_records(records), refill_records),
        ("a column a field", lambda: _on_columns(*list(columns.values())[:8]), refill_columns),
    ):
        row(name, f"{best_of(rule, 20) / ships * 1e9:.1f}", f"{best_of(refill, 20) / len(places) * 1e9:.1f}")


def batch_size() -> None:
    simulator, usual = simulator_of("frigate", "frigate"), battle.SHIPS_A_BATCH
    simulator.play(1, range(200))
    heading("ships a batch", "ns a ship-round")
    for ships in (512, 4_096, usual, 4 * usual):
        began = time.perf_counter()
        ship_rounds = simulator.play(1, range(100_000), size=ships // 2)[BattleState]["ship_rounds"].sum()
        row(f"{ships:,}" + " (ours)" * (ships == usual), f"{(time.perf_counter() - began) / ship_rounds * 1e9:.0f}")


def short_cuts() -> None:
    """Each is taken away in turn. None but the hazards can change a battle."""

    def pace(simulator: battle.Simulator, battles: int) -> float:
        ship_rounds = simulator.play(1, range(battles))[BattleState]["ship_rounds"].sum()
        return best_of(lambda: simulator.play(1, range(battles)), 2) / ship_rounds * 1e9

    heading("ns a ship-round", "ours", "without", "bar")
    duel, apart, safe = (simulator_of("frigate", "frigate") for _ in range(3))
    for phases in apart.orders, apart.round:
        phases[:] = (  # a `company` holds the phases as they were before they were joined
            step.company[step.company.index(step)] if getattr(step, "company", ()) else step for step in phases
        )
    for phases in safe.orders, safe.round:
        phases[:] = (step for step in phases if step.name not in HAZARDS.split())
    usual = pace(duel, 60_000)
    row("shared passes, frigate duel", f"{usual:.0f}", f"{pace(apart, 60_000):.0f}", "")
    without = pace(safe, 60_000)
    bar = against(f"they cost {1 - without / usual:.0%}, at most 15%", without >= 0.85 * usual)
    row("the hazards, frigate duel", f"{usual:.0f}", f"{without:.0f}", bar)
    for rules, type in ("oar-and-sail", "warship"), ("powder", "frigate"), ("one-roll", "warship"):
        simulator = simulator_of(type, type, rules=rules)
        usual = pace(simulator, 30_000)
        with mock.patch.object(answers, "ANSWERS", 1):
            row(f"the table of answers, {rules}", f"{usual:.0f}", f"{pace(simulator, 30_000):.0f}", "")


if __name__ == "__main__":
    mass_fire()
    layout()
    batch_size()
    short_cuts()
