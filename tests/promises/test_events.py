"""Every kind of event occurs in some bundled or test scenario, and the story has words for it."""

import importlib
import inspect
from pathlib import Path

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.journal import EVENTS
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.resolve import resolve
from navalsim.story.library import story_for
from tests.promises.random_scenarios import random_scenario
from tests.support.harness import simulator_of

TESTS = Path(__file__).parents[1]


def scenes_that_name(kind):
    """The tests of single rules that speak of an event, with each of their sets of arguments."""
    for path in sorted(TESTS.rglob("test_*.py")):
        if path != Path(__file__) and f'"{kind}"' in path.read_text(encoding="utf-8"):
            module = importlib.import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))
            for name, test in vars(module).items():
                if name.startswith("test_") and f'"{kind}"' in inspect.getsource(test):
                    yield from (
                        (test, case)
                        for case in cases_of(test)
                        if case.keys() == inspect.signature(test).parameters.keys()
                    )


def cases_of(test):
    cases = [{}]
    for names, rows in (mark.args for mark in getattr(test, "pytestmark", ()) if mark.name == "parametrize"):
        more = [{names: row} if isinstance(names, str) else dict(zip(names, row, strict=True)) for row in rows]
        cases = [case | other for case in cases for other in more]
    return cases


def test_every_kind_of_event_occurs_and_is_told(monkeypatch):
    seen, record = {}, Recorder._record

    def watching(recorder, *arguments):
        played = record(recorder, *arguments)
        seen.update({event["kind"]: event for event in played["events"]})
        return played

    monkeypatch.setattr(Recorder, "_record", watching)
    for name in bundled_scenarios():
        simulator = simulator_of(name)
        for number in range(1 if len(simulator.setup.ships) > 20 else 4):
            Recorder(simulator, 1, number).play_to_the_end()
    for rules in ruleset_names():
        for seed in range(6):
            Recorder(Simulator(resolve(random_scenario(rules, seed))), 1).play_to_the_end()
    # The hexes that a ship enters are logged as her path.
    declared = {name for name, _ in EVENTS.values()} - {"entered"}
    for kind in sorted(declared):
        for scene, arguments in scenes_that_name(kind) if kind not in seen else ():
            if kind not in seen:
                scene(**arguments)
    assert declared - seen.keys() == set()
    assert len(declared) > 100
    for event in seen.values():
        assert story_for("any").line(0, event)
