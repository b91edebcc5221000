"""A scenario's events."""

import pytest

import navalsim
from navalsim.errors import Mistakes
from navalsim.logs.write import log_of
from navalsim.mechanics.sight.light import Light
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.warnings import warnings_of
from tests.mechanics.outcome.cases import SAILERS, with_fates
from tests.support.harness import at_sea, ship


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_wind_has_changed_when_orders_are_given_for_the_events_round_and_stays_so(rules):
    events = [{"round": 5, "wind": {"force": 2}}, {"round": 3, "wind": {"from": "SW"}}]
    battle = at_sea(ship(SAILERS[rules]), rules=rules, events=events).play(6)
    winds = [tuple(record["wind"].values()) for record in battle.recorder.rounds]
    assert winds == [("N", 4)] * 2 + [("SW", 4)] * 2 + [("SW", 2)] * 3


def test_a_text_is_read_as_it_is_written():
    events = [{"round": 1, "text": "A sail! {ship} [bold]"}, {"round": 3, "text": "Dusk falls.", "visibility": 6}]
    battle = at_sea(ship("brig"), events=events).play(3)
    story = navalsim.story(log_of(battle.recorder))
    assert {(0, "A sail! {ship} [bold]"), (2, "Dusk falls."), (2, "Ships can now be seen at 6 hexes.")} <= set(story)
    assert battle.recorder.batch.one(Light).visibility == 6


def test_an_event_of_a_round_that_never_comes_is_not_told():
    battle = at_sea(ship("brig"), events=[{"round": 2, "text": "Too late."}])
    assert with_fates(battle, Them="sunk").over and not battle.events("scene")


@pytest.mark.parametrize(
    ("event", "cause"),
    [({"round": 2}, "needs a `text`"), ({"text": "When?"}, "round"), ({"round": 2, "wind": {"from": "up"}}, "from")],
)
def test_a_wrong_event_is_refused(event, cause):
    with pytest.raises(Mistakes, match=cause):
        at_sea(ship("brig"), events=[event])


def test_check_warns_of_an_event_after_the_last_round():
    setup = at_sea(ship("brig"), max_rounds=5, events=[{"round": 6, "text": "Never."}]).recorder.setup
    assert any("round 6 is after max_rounds" in str(warning) for warning in warnings_of(setup))
