import contextlib

import pytest

from navalsim.battle.edits import editable
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.campaign.sequel import sequel_of
from navalsim.errors import InputError
from navalsim.logs.read import read_log
from navalsim.logs.verify import verify
from navalsim.logs.write import log_of, write_log
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from navalsim.views.story import story_of
from tests.play.test_play import smallest_scenario
from tests.support.harness import at_sea, scenario, ship, simulator_of


def lashed():
    people = [{"name": "Mira", "hits": 3}]
    return at_sea(ship("frigate", lashed_to="Them", people=people), ship("frigate", at=(0, 1)))


def ruled(battle, *edits):
    battle.recorder.play({"orders": battle.orders, "edits": list(edits)})
    return battle


def test_an_edit_is_made_told_and_verified():
    battle = ruled(lashed(), {"ship": "Them", "hull": 20, "marines": 2}, {"person": "Mira", "hits": 1}, {"force": 6})
    before = battle.recorder.rounds[0]["ships"][1]
    assert battle.sheet("Them")["hull"] == [20, 60] and battle.recorder.rounds[-1]["wind"]["force"] == 6
    assert battle.sheet("Them")["hands"][0] == before["hands"][0] - before["gauges"]["marines"] + 2
    assert battle.sheet()["people"] == [{"name": "Mira", "fate": "wounded", "hits": [1, 3]}]
    assert len(battle.events("ruling")) >= 3
    log = log_of(battle.recorder.play_to_the_end())
    assert "The referee rules: Them's hull goes from 60 to 20." in [line.text for line in story_of(log)]
    assert verify(log).recorder.over


def test_a_ship_given_no_hull_sinks():
    assert ruled(lashed(), {"ship": "Them", "hull": 0}).recorder.result()["reason"] == "sunk"


def test_a_ship_that_is_moved_leaves_her_grapples_behind():
    battle = ruled(lashed(), {"ship": "Them", "at": [20, 20], "heading": "S"})
    assert battle.sheet()["lines"] == 0 and battle.sheet("Them")["path"][0] == [20, 21]


def test_a_boarding_fought_by_hand_gives_a_prize():
    battle = ruled(lashed(), {"ship": "Us", "takes": "Them", "lost": 3, "felled": 20})
    assert battle.recorder.result() == {"winner": "Blue", "reason": "captured", "cause": "boarding", "rounds": 1}
    assert [battle.sheet(name)["hands"] for name in ("Us", "Them")] == [[227, 230], [210, 230]]
    assert battle.event("boarding_settled")


def test_boarders_who_are_beaten_off_lose_their_hold():
    battle = ruled(lashed(), {"ship": "Them", "repels": "Us"})
    assert battle.sheet()["lines"] == 0 and not battle.recorder.over


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"ship": "Us", "hull": 61}, "from 0 to 60"),
        ({"ship": "Us", "riging": 1}, 'did you mean "rigging"'),
        ({"ship": "Us", "at": [0, 1]}, "Them lies in that hex"),
        ({"ship": "Us", "maintenance": "good"}, "cannot be changed"),
        ({"ship": "Them", "lines": 2}, "holds no ship"),
        ({"ship": "Us", "takes": "Us"}, "two enemies"),
        ({"person": "Myra", "hits": 1}, 'did you mean "Mira"'),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(edit, message):
    battle = lashed()
    with pytest.raises(InputError, match=message):
        ruled(battle, {"ship": "Us", "hull": 1}, edit)
    assert battle.play().recorder.rounds == lashed().play().recorder.rounds


@pytest.mark.parametrize("rules", ruleset_names())
def test_whatever_the_referee_may_set_the_battle_goes_on_and_its_log_can_be_read(rules, tmp_path):
    simulator, made = simulator_of(smallest_scenario(rules)), 0
    recorder, name = Recorder(simulator, 1), simulator.setup.ships[0].name
    for key, words in editable(simulator).items():
        for value in words or (0, 1, 3, 100, 10_000):
            with contextlib.suppress(InputError), recorder.trying():
                recorder.play({"edits": [{"ship": name, key: value}]})
                if not recorder.over:
                    recorder.play({"orders": recorder.captains_orders()})
                write_log(log_of(recorder), tmp_path / "edited.jsonl")
                made += 1
            if made:
                assert read_log(tmp_path / "edited.jsonl").rounds[1]["events"][0]["kind"] == "ruling"
    assert made > 40


def test_a_crew_that_the_referee_regrades_turns_and_shoots_by_its_new_grade():
    battle = at_sea(ship("frigate"), ship("frigate", at=(0, 2)))
    ruled(battle.order(steer="SE", fire=True), {"ship": "Us", "crew": "very poor"})
    assert battle.event("volley")["modifiers"]["crew"] == -2
    (die,) = (roll for roll in battle.events("roll", "Us") if roll["roll"] == "maneuver")
    assert battle.event("maneuver_begun")["rounds"] == die["faces"][0] + 2


@pytest.mark.parametrize(
    ("rules", "type", "key"),
    [
        ("high-seas", "frigate", "crew"),
        ("high-seas", "trireme", "rowing_crew"),
        ("powder", "frigate", "crew"),
    ],
)
def test_a_grade_given_by_the_referee_fights_as_one_given_by_the_scenario(rules, type, key):
    def ending(grade, *edits):
        document = scenario(ship(type, **{key: grade}), ship(type, at=(12, 3), heading="W"), rules=rules)
        recorder = Recorder(Simulator(resolve(document)), 5)
        recorder.play({"edits": list(edits)})
        return [record["ships"] for record in recorder.play_to_the_end().rounds[1:]]

    assert ending("very-poor", {"ship": "Us", key: "excellent"}) == ending("excellent") != ending("very-poor")


def two_wizards():
    casters = [{"name": "Mira", "level": 9, "spells": {"lightning": 2}}, {"level": 5, "spells": {"lightning": 1}}]
    return at_sea(ship("frigate", casters=casters), ship("frigate", at=(0, 2)))


def test_spells_that_the_referee_takes_away_come_off_the_highest_caster():
    battle = ruled(two_wizards().order(cast="lightning"), {"ship": "Us", "lightning_uses": 1})
    assert (battle.event("spell_cast")["level"], battle.sheet()["spell_uses"]) == (5, 0)
    ruled(battle.order(cast="lightning"), {"ship": "Us", "lightning_uses": 3})
    assert (battle.events("spell_cast")[-1]["level"], battle.sheet()["spell_uses"]) == (9, 2)
    log = log_of(battle.recorder)
    story = [line.text for line in story_of(log)]
    assert "The referee rules: Us's lightning uses goes from 3 to 1." in story
    assert {"Us's caster looses lightning at Them.", "Mira, aboard Us, looses lightning at Them."} <= set(story)
    assert sequel_of(log, 2).document["sides"][0]["ships"][0]["damage"] == {"spells": {"lightning": 1}}
    assert verify(log_of(battle.recorder.play_to_the_end())).recorder.over


@pytest.mark.parametrize(
    ("edit", "message"), [({"lightning_uses": 4}, "from 0 to 3"), ({"gust_of_wind_uses": 1}, "no caster")]
)
def test_the_referee_gives_no_spell_that_was_not_prepared(edit, message):
    with pytest.raises(InputError, match=message):
        ruled(two_wizards(), {"ship": "Us", **edit})


def test_a_settled_boarding_is_told_as_the_referee_gave_it_whatever_else_befalls_the_loser():
    battle = ruled(lashed().order("Them", fire=True), {"ship": "Them", "repels": "Us", "felled": 150})
    assert 0 < battle.event("casualties")["fallen"] < 80
    assert battle.event("boarding_settled", "Them")["felled"] == 150
