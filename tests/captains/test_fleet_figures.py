"""A quick, seeded part of the sea trials of squadrons. `benchmarks/sea_trials.py` runs them for every armed type."""

import numpy as np
import pytest

from benchmarks.trials import fleets
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of

TYPES = {
    "high-seas": ["brig", "trireme-cataphract"],
    "oar-and-sail": ["warship", "small-galley"],
    "powder": ["frigate", "cog"],
    "shipwright": ["cog", "dromond"],
    "one-roll": ["warship", "legend"],
}


def mean_of(trial, battles):
    return np.mean([figure.value for rules, types in TYPES.items() for figure in trial(rules, types, battles, 1)])


@pytest.mark.parametrize(("trial", "bar"), [(fleets.line_against_the_default, 0.4), (fleets.line_on_station, 0.8)])
def test_lines_meet_the_bar_over_all_five_rulesets(trial, bar):
    assert mean_of(trial, 100) >= bar


def test_a_squadron_does_better_with_a_commodore_than_without():
    """By three standard errors of 1,000 battles. These ten types just miss the trial's own bar of 58%."""
    assert mean_of(fleets.against_no_commodore, 100) > 0.5 + 3 * 0.016


def test_one_ship_more_is_better_in_every_ruleset():
    shares = [
        figure.value for rules, types in TYPES.items() for figure in fleets.one_ship_more(rules, types[:1], 100, 1)
    ]
    assert min(shares) > 0.5


def blue_wins(simulator, battles):
    return np.mean(simulator.play(1, range(battles))[BattleState]["winner"] == 0)


def test_fourteen_armed_sloops_beat_a_brig():
    assert blue_wins(simulator_of("14 sloop-small", "brig"), 100) > 0.9


def test_a_stronger_escort_is_not_worse():
    sloop, brig, frigate = (
        blue_wins(simulator_of("shoal-convoy", ships__Warden__type=type), 600)
        for type in ("sloop-small", "brig", "frigate")
    )
    noise = 0.05  # about two standard errors of a difference
    assert sloop - noise < brig and max(sloop, brig) - noise < frigate


@pytest.mark.parametrize(
    ("rules", "trader", "raider", "escorts"),
    [("shipwright", "cog", "longship", ["currach", "dromond"]), ("powder", "cog", "brig", ["cutter", "frigate"])],
)
def test_on_open_water_a_stronger_escort_brings_more_convoys_in(rules, trader, raider, escorts):
    def brought_in(escort):
        ours = [ship(trader), ship(escort, "Escort", (6, 3))]
        document = scenario(ours, ship(raider, at=(60, 15), heading="W"), force=None, rules=rules)
        document["sides"][0]["objective"] = {"protect": "Us", "reach": [100, 0]}
        return blue_wins(Simulator(resolve(document)), 300)

    weak, strong = map(brought_in, escorts)
    assert strong > weak
