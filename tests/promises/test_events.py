"""Every kind of event occurs in some battle, and the story of that battle's ruleset has words for it."""

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.journal import DECLARED_AT, EVENTS
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.resolve import resolve
from navalsim.telling.library import story_for
from tests.promises.random_scenarios import random_scenario
from tests.promises.rare_events import play_rare_events
from tests.support.harness import simulator_of
from tests.support.telling import is_told

ONLY_IN_VIEWS = ("sighted", "lost_sight", "unmasked")


def test_every_kind_of_event_occurs_and_is_told(monkeypatch):
    seen, play = {}, Recorder.play

    def watched(recorder, inputs):
        record = play(recorder, inputs)
        for event in recorder.rounds[0]["events"] + record["events"]:
            seen[recorder.setup.book.name, event["kind"]] = event
        return record

    monkeypatch.setattr(Recorder, "play", watched)
    for name in bundled_scenarios():
        Recorder(simulator_of(name), 1).play_to_the_end()
    for rules in ruleset_names():
        for seed in range(6):
            Recorder(Simulator(resolve(random_scenario(rules, seed))), 1).play_to_the_end()
    play_rare_events()
    # The hexes that a ship enters are logged as her path.
    declared = {name for code, (name, _) in EVENTS.items() if code not in DECLARED_AT} - {"entered"}
    assert declared - {kind for _, kind in seen} == set()
    assert [(rules, kind) for (rules, kind), event in seen.items() if not is_told(event, rules)] == []
    described = {kind for rules in ruleset_names() for kind in story_for(rules).events}
    assert described - declared == {"rules_changed", *ONLY_IN_VIEWS}  # the first is in logs of another version
