import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import Fate, Ship
from navalsim.errors import InputError
from navalsim.logs.write import log_of
from navalsim.mechanics.damage.people import Lot, People, fates_of, tell_fates
from navalsim.scenario.resolve import resolve
from navalsim.views.battle import print_battle
from tests.support.harness import at_sea, scenario, ship, simulator_of

MIRA = {"name": "Mira", "fights_as": 5}


def boarding(people, dice):
    ours, theirs = ship("frigate", people=people, lashed_to="Them"), ship("frigate", at=(0, 1))
    return at_sea(ours, theirs, dice=dice).order(board="Them")


def fates(battle):
    return {person["name"]: person["fate"] for person in battle.sheet()["people"]}


def test_one_who_fights_as_five_strikes_four_more_blows():
    felled = [boarding(people, {"melee": 1}).play().event("melee")["felled"] for people in ([], [MIRA])]
    assert felled[1] == felled[0] + 4


def test_she_stops_fighting_when_she_falls():
    battle = boarding([MIRA], {"melee": 60, ("Them", "melee"): 1, "named_casualty": 1}).play(2)
    first, second = (melee["marines"] + melee["sailors"] for melee in battle.events("melee", "Us"))
    assert (first - second, fates(battle)) == (4, {"Mira": "fallen"})


def test_it_takes_all_her_hits_to_fell_her():
    battle = boarding([MIRA | {"hits": 3, "wounds": 1}], {"melee": 1, "named_casualty": 1}).play(2)
    assert [event["fate"] for event in battle.events("person")] == ["wounded", "fallen"]


def test_she_is_a_prisoner_when_her_ship_strikes():
    assert fates(at_sea(ship("frigate", people=[MIRA])).order(strike=True).play()) == {"Mira": "prisoner"}


@pytest.mark.parametrize(("face", "fate"), [(25, "drowned"), (26, "shipwrecked")])
def test_where_no_boats_are_counted_one_in_four_goes_down_with_the_ship(face, fate):
    battle = at_sea(ship("galleon", people=[MIRA]), rules="powder", dice={"named_drowning": face})
    battle.recorder.play({"dice": battle._given(), "edits": [{"ship": "Us", "fate": "sunk"}]})
    assert fates(battle) == {"Mira": fate}


@pytest.mark.parametrize(("boats", "fate"), [(0, "drowned"), (100, "shipwrecked")])
def test_she_cannot_drown_if_the_boats_save_everyone(boats, fate, capsys):
    wreck = ship("frigate", people=[MIRA], damage={"hull": 50}, boats=boats)
    tables = {"lifeboats": {"boat_people": 300}}
    battle = at_sea(wreck, dice={"sinking": 1, "sinking_rounds": 6, "named_drowning": 1}, tables=tables).play(10)
    log = log_of(battle.recorder)
    assert log.summary()["ships"][0]["people"][0]["fate"] == fate
    print_battle(log)
    assert capsys.readouterr().out.split()[-3:] == ["Mira", "Us", fate]


def test_she_falls_as_often_as_anyone_aboard_and_a_study_agrees_with_the_log():
    simulator = simulator_of("frigate-duel", ships__Valiant__people=[{"name": name} for name in "ABCDEFGHIJ"])
    ended = simulator.play(1, range(1_000), kept=[People])
    lots, valiant = np.array(list(fates_of(simulator.setup, ended).values())), ended[Ship][:, 0]
    afloat = valiant["fate"] == Fate.AFLOAT
    share = 1 - valiant["hands"][afloat].mean() / valiant["hands_full"][0]
    assert (lots[:, afloat] == Lot.FALLEN).mean() == pytest.approx(share, abs=0.02) and share > 0.05
    logged = Recorder(simulator, 1, 7).play_to_the_end().rounds[-1]["ships"][0]["people"]
    assert [person["fate"] for person in logged] == [Lot(lot).name.lower() for lot in lots[:, 7]]


def test_a_scenario_without_named_people_does_not_run_their_phase():
    assert tell_fates not in simulator_of("frigate-duel").round
    assert tell_fates in Simulator(resolve(scenario(ship("frigate", people=[MIRA])))).round


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"people": [MIRA], "count": 2}, 'two people are named "Mira"'),
        ({"people": [MIRA | {"wounds": 1}]}, "fewer than `hits`"),
        ({"people": [{"name": str(number)} for number in range(13)]}, "at most 12"),
    ],
)
def test_mistakes_in_people_are_explained(keys, message):
    with pytest.raises(InputError, match=message):
        resolve(scenario(ship("frigate", **keys)))
