"""Captains only give orders and keep no memory; and every number is in a table that a scenario can override."""

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.captains.admiral import Candidates
from navalsim.captains.command import Intent
from navalsim.captains.commodore.convoy import Convoy
from navalsim.captains.commodore.line import Line, Place
from navalsim.captains.commodore.strength import Squadron, Weight
from navalsim.captains.commodore.targets import Company
from navalsim.captains.errands import Errand
from navalsim.captains.navigator.motion import Motion
from navalsim.captains.navigator.waters import Hulk
from navalsim.captains.signals import Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.loop import run_phases
from navalsim.engine.records import OrderRecord
from navalsim.logs.verify import verify
from navalsim.logs.write import log_of
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.rulebook.tables import MARKS
from navalsim.rulesets.high_seas.rules.sailing import Sails
from navalsim.rulesets.shipwright.captain.lookout import Survey
from navalsim.scenario.loading import bundled_scenarios
from tests.support.harness import simulator_of

# What lookouts and captains work out, and no rule reads.
WORKING = (View, Survey, Signal, Intent, Motion, Hulk, Candidates, Errand)
COMMODORES_WORKING = (Squadron, Weight, Company, Convoy, Place, Line)


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_captains_change_nothing_but_orders(scenario):
    recorder = Recorder(simulator_of(scenario), 2)
    for _ in range(8):
        before = recorder.snapshot()
        run_phases(recorder.batch, recorder.simulator.orders)
        for kind, array in before.arrays.items():
            if not (issubclass(kind, OrderRecord) or kind in (*WORKING, *COMMODORES_WORKING)):
                assert np.array_equal(recorder.batch[kind], array), kind.__name__
        if not recorder.over:
            recorder.play({"orders": recorder.captains_orders()})


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_a_captain_who_takes_over_gives_the_orders_of_one_who_was_always_there(scenario):
    log = log_of(Recorder(simulator_of(scenario), 4).play_to_the_end())
    middle = min(12, log.last_round - 1)
    # Verifying calls no captain, so this match's captains have never seen the battle.
    assert verify(log, until=middle).recorder.captains_orders() == log.rounds[middle + 1]["inputs"]["orders"]


@pytest.mark.parametrize("captain", ["veteran", "admiral"])
def test_a_captain_cannot_see_the_enemys_timers(captain):
    def orders(rounds, heading, irons):
        recorder = Recorder(simulator_of("frigate-duel", sides__Blue__captain=captain, ships__Heron__at=[14, 3]), 3)
        sails, way = recorder.batch[Sails][0, 1], recorder.batch[Way][0, 1]
        sails.maneuver_rounds, sails.next_heading, way.irons = rounds, heading, irons
        return recorder.captains_orders()["Valiant"]

    assert orders(1, 6, 0) == orders(7, 10, 0) == orders(0, 0, 0)
    assert orders(0, 0, 1) == orders(0, 0, 30)


def test_the_admirals_playouts_leave_the_real_dice_alone():
    simulator = simulator_of("frigate-duel", sides__Blue__captain="admiral", max_rounds=6)
    recorder = Recorder(simulator, 8, 1).play_to_the_end()
    assert verify(log_of(recorder)).values > 100
    assert simulator.play(8, range(3))[Ship][1].tolist() == recorder.batch[Ship][0].tolist()


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_number_has_a_mark_and_its_own_value_is_a_legal_override(rules):
    entries = [entry for table in printed_rulebook(rules).tables.values() for entry in table.values()]
    assert len(entries) > 40
    for entry in entries:
        assert entry.mark in MARKS
        assert entry.parse(entry.value) == entry.value


def test_a_scenario_can_override_a_table():
    never = {"tables__to_hit__most_percent": 0, "tables__to_hit__least_percent": 0, "max_rounds": 5}
    ended = simulator_of("frigate-duel", ships__Heron__at=[0, 5], ships__Heron__heading="E", **never).play(1, range(50))
    assert (ended[BattleState]["quiet"] < 5).all()
    assert np.mean(ended[Ship]["hull"] == 60) > 0.9
