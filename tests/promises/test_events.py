"""Every kind of event occurs in some bundled or test scenario, and the story has words for it."""

import importlib
import inspect
from pathlib import Path

from navalsim.battle import Game
from navalsim.engine.journal import EVENTS
from navalsim.match import Match
from navalsim.rulebooks.rulebook import rulebook_names
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.resolve import resolve
from navalsim.views.story.telling import tellings
from tests.harness import game_of
from tests.promises.random_scenarios import random_scenario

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
    seen, record = {}, Match._record

    def watching(match, *arguments):
        played = record(match, *arguments)
        seen.update({event["kind"]: event for event in played["events"]})
        return played

    monkeypatch.setattr(Match, "_record", watching)
    for name in bundled_scenarios():
        game = game_of(name)
        for number in range(1 if len(game.setup.ships) > 20 else 4):
            Match(game, 1, number).play_to_the_end()
    for rules in rulebook_names():
        for seed in range(6):
            Match(Game(resolve(random_scenario(rules, seed))), 1).play_to_the_end()
    # The hexes that a ship enters are logged as her path.
    declared = {name for name, _ in EVENTS.values()} - {"entered"}
    for kind in sorted(declared):
        for scene, arguments in scenes_that_name(kind) if kind not in seen else ():
            if kind not in seen:
                scene(**arguments)
    assert declared - seen.keys() == set()
    assert len(declared) > 100
    for kind, event in seen.items():
        assert tellings()[kind].teller(event)
