"""A ram tells only with real way on her, however hard a thin crew pulls."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from tests.rulesets.oar_and_sail import sea
from tests.rulesets.one_roll.table import one_roll
from tests.rulesets.powder.waters import powder
from tests.rulesets.shipwright import yard
from tests.support.harness import scenario, ship


def outcome(battle):
    return "rammed" if battle.events("rammed") else battle.refusals()[-1]


@pytest.mark.parametrize(("rowers", "told"), [(12, "too slow"), (63, "too slow"), (64, "rammed"), (100, "rammed")])
def test_a_galley_needs_more_than_the_15_inches_of_her_cruise(rowers, told):
    """64 rowers of 100 make 16 of her 25 inches."""
    cruised = 15 * rowers // 100 // 3
    battle = sea.at_sea(ship("large-galley", heading="S", rowers=rowers), ship("warship", at=(0, cruised + 2)))
    battle.order(row="cruise").order("Them", speed=0).play()
    assert outcome(battle.order(row="fast", ram="Them").play()) == told


@pytest.mark.parametrize(("sailors", "told"), [(113, "too slow"), (114, "rammed")])
def test_a_powder_trireme_needs_more_than_her_two_hexes_of_battle_speed(sailors, told):
    battle = powder(ship("trireme", heading="N", sailors=sailors), ship("cog", at=(0, -1)), force=0)
    assert outcome(battle.order(row=3, ram="Them").play()) == told


@pytest.mark.parametrize(("rowers", "told"), [(76, "too slow"), (77, "rammed")])
def test_a_great_galley_needs_more_than_her_base_move_of_six(rowers, told):
    battle = yard.at_sea(ship("great-galley", heading="N", rowers=rowers), ship("cog", at=(0, -3)))
    assert outcome(battle.order(row="sprint", ram="Them").order("Them", speed=0).play()) == told


@pytest.mark.parametrize(("tatters", "told"), [(14, "too slow"), (13, "rammed")])
def test_a_one_roll_ship_cannot_ram_at_the_half_speed_of_battered_masts(tatters, told):
    ours = ship("warship", heading="S", ram=True, damage={"masts_superficial": tatters})
    assert outcome(one_roll(ours, ship("warship", at=(0, 2))).order(ram="Them").order("Them", speed=0).play()) == told


@pytest.mark.parametrize(
    ("rules", "type", "thin"),
    [
        ("oar-and-sail", "large-galley", {"rowers": 12}),
        ("powder", "trireme", {"sailors": 60}),
        ("shipwright", "great-galley", {"rowers": 30}),
    ],
)
def test_a_captain_does_not_try_to_ram_with_benches_too_thin(rules, type, thin):
    ours, theirs = ship(type, heading="S", **thin), ship(type, at=(0, 6), start="anchored")
    recorder = Recorder(
        Simulator(resolve(scenario(ours, theirs, rules=rules, force=3, max_rounds=8))), 1
    ).play_to_the_end()
    assert not any("ram" in record["inputs"]["orders"].get("Us", {}) for record in recorder.rounds[1:])
