"""The bundled rule modules, each taken alone, and `historical`, which has them all."""

import numpy as np
import pytest

import navalsim
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.errors import InputError
from tests.support.harness import staged, still


def alongside(module, hexes=2, dice=None, them=None, **tables):
    """Brigs heading north. They lie on our starboard beam, and so we on their port."""
    ours, theirs = still("brig", heading="N"), still("brig", at=(hexes, 0), heading="N", **(them or {}))
    return staged(ours, theirs, dice, wind="W", modules={module: True}, tables=tables)


def part(percent, volley):
    return (volley["damage"] * percent + 50) // 100


@pytest.mark.parametrize(("shot", "percents"), [("chain", (10, 35, 75, 20)), ("grape", (0, 0, 15, 220))])
def test_chain_and_grape_land_as_their_table_says(shot, percents):
    battle = alongside("shot", 2, them={"rigging": 200, "each_mast": 100}).order(fire="Them", shot=shot).play()
    volley = battle.event("volley")
    assert volley["damage"] > 10
    assert [volley[key] for key in ("hull", "masts", "rigging", "people")] == [part(each, volley) for each in percents]
    assert battle.sheet("Them")["hands"][0] <= battle.sheet("Them")["hands"][1] - volley["people"]


def test_grape_does_nothing_beyond_its_range():
    battle = alongside("shot", 6).order(fire="Them", shot="grape").play()
    assert battle.event("volley")["damage"] > 0 and battle.sheet("Them")["hands"] == battle.sheet()["hands"]


def test_shot_knocks_out_guns_on_the_side_that_it_strikes_and_they_fire_no_more():
    battle = alongside("guns", dice={"location": 1}, them={"hull": 100}).order(fire="Them").play()
    lost = battle.event("volley")["hull"] * 20 * 60 // 100 // 100  # twenty guns a side
    told = battle.event("guns_knocked_out", "Them")
    assert lost > 0 and (told["side"], told["lost"], told["left"]) == ("port", lost, 20 - lost)
    battle.order(fire=False).order("Them", fire="Us").play()
    assert sum(battle.event("volley", "Them")["engines"].values()) == 20 - lost


@pytest.mark.parametrize(("nerve", "face", "fate"), [(1, 1, "struck"), (1, 100, "afloat"), (90, 1, "afloat")])
def test_a_crew_with_no_morale_left_may_strike(nerve, face, fate):
    battle = alongside("morale", dice={"crew_nerve": face}, morale={"nerve": [nerve] * 5}).order(fire="Them").play()
    left, full = battle.sheet("Them")["hands"]
    assert battle.sheet("Them")["fate"] == fate and left < full
    assert battle.sheet("Them")["morale"] == max(0, nerve - 100 * (full - left) // full)


def test_house_rules_that_extend_historical_have_its_modules_and_may_drop_one(shell):
    shell.save("club.toml", 'extends = "historical"\nmodules.guns = false\ntables.shot.grape_range = 2')
    setup = navalsim.load("brig", "brig", rules="club.toml")
    assert setup.document["modules"] == {"morale": "bundled", "shot": "bundled"}
    assert setup.table("shot", "grape_range") == 2 and "guns" not in setup.book.tables
    assert "grape_range" in shell.prints("rules club.toml")


def test_a_module_for_high_seas_is_refused_under_other_rules():
    with pytest.raises(InputError, match="needs the high-seas rules"):
        navalsim.load("powder-and-shot", modules=["shot"])


def test_historical_battles_verify_and_are_the_same_in_bulk():
    setup = navalsim.load("brig", "brig", rules="historical")
    ended = Simulator(setup).play(1, range(8))
    logs = [navalsim.run(setup, 1, number) for number in range(8)]
    assert ended[BattleState]["round"].tolist() == [log.last_round for log in logs]
    hands = [[sheet["hands"][0] for sheet in log.rounds[-1]["ships"]] for log in logs]
    assert np.array_equal(ended[Ship]["hands"], hands) and all(map(navalsim.verify_log, logs))
