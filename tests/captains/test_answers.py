"""Looking up a search's answer must give what searching again would."""

import pytest

from navalsim.captains import answers
from navalsim.captains.navigator import passage
from navalsim.captains.veteran import moves
from navalsim.engine import interpreter
from navalsim.engine.core import Ship
from navalsim.engine.modes import Mode, running
from tests.support.harness import simulator_of

FLEETS = [
    ("high-seas", "trireme", "quadrireme"),
    ("high-seas", "2 longship", "trireme + cog"),
    ("oar-and-sail", "warship", "warship"),
    ("oar-and-sail", "2 small-galley", "large-galley + longship"),
    ("one-roll", "warship", "warship"),
    ("powder", "frigate", "cog"),
    ("shipwright", "galleon", "2 dromond"),
]


@pytest.mark.parametrize(("rules", "blue", "red"), FLEETS)
def test_battles_are_the_same_with_a_table_too_small_to_answer_anything(rules, blue, red, monkeypatch):
    simulator = simulator_of(blue, red, rules=rules)
    with_answers = simulator.play(5, range(1_500))[Ship]
    monkeypatch.setattr(answers, "ANSWERS", 1)
    assert (simulator.play(5, range(1_500))[Ship] == with_answers).all()


@pytest.mark.parametrize("search", [moves._search, passage._by_steps])
def test_copies_of_one_battle_share_their_searches(search, monkeypatch):
    simulator, calls = simulator_of("warship", "warship", rules="oar-and-sail", max_rounds=25), []
    plain = interpreter.plain(search)
    monkeypatch.setattr(interpreter, "_plain_functions", {search: lambda *given: calls.append(1) or plain(*given)})

    def searches(copies):
        calls.clear()
        with running(Mode.INTERPRETED):
            list(simulator.finish([next(simulator.fresh(1, range(1))).take([0] * copies)]))
        return len(calls)

    # The two ships of a battle may want the same place in so small a table, and then each puts the other out.
    assert 0 < searches(20) < 3 * searches(1)
