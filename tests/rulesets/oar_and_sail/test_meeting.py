import pytest

from navalsim.engine.core import BattleState
from navalsim.errors import InputError
from navalsim.scenario.loading import Source
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of


@pytest.mark.parametrize(("rules", "vessel"), [("oar-and-sail", "warship"), ("shipwright", "caravel")])
def test_two_fleets_meet_in_force_4_unless_the_roll_is_asked_for(rules, vessel):
    def forces(**settings):
        simulator = simulator_of(vessel, vessel, rules=rules, max_rounds=1, **settings)
        return set(simulator.play(1, range(600))[BattleState]["force"].tolist())

    assert forces() == {4}
    assert forces(wind__force="random") == {0, 3, 6, 10}
    assert resolve(scenario(ship(vessel), force=None, rules=rules)).wind.force is None


def test_two_fleets_under_powder_roll_the_wind():
    assert Source(("brig", "brig"), "powder").load().wind.force is None


def test_rules_with_no_roll_for_the_wind_refuse_a_random_force():
    with pytest.raises(InputError, match="high-seas has no roll for it"):
        Source(("brig", "brig"), None, {"wind.force": "random"}).load()
