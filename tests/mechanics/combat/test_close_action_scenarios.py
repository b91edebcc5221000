"""The bundled galley and boarding scenarios show what they were written to show, and tell it in words."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.engine.journal import WORDS
from navalsim.rulebook.registry import part_of, ruleset_names
from navalsim.telling.library import story_for
from tests.support.harness import simulator_of


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("trireme-battle", ["amidships", "shears away", "backs water and draws her ram clear"]),
        ("corvus-fleet", ["drops her corvus", " rams ", "is taken"]),
        ("longship-raid", ["mans the capstan", "boarders swarm over", "is taken"]),
        ("pirates", ["gets her grapples into Providence", "Providence is taken"]),
    ],
)
def test_each_scenario_tells_of_its_own_kind_of_fighting(name, phrases):
    simulator = simulator_of(name)
    records = [record for number in range(6) for record in Recorder(simulator, 1, number).play_to_the_end().rounds]
    lines = [story_for("high-seas").line(0, event) for record in records for event in record["events"]]
    assert [phrase for phrase in phrases if not any(phrase in line.text for line in lines)] == []
    assert [line.text for line in lines if f": {line.event['kind']} (" in line.text] == []


def reasons():
    orders = set()
    for name in ruleset_names():
        part_of(name, "rules.round")
        orders |= {word.name for word in part_of(name, "book").BOOK.orders}
    return sorted(set(WORDS.values()) - orders)


@pytest.mark.parametrize("reason", reasons())
def test_every_refusal_has_its_words(reason):
    event = {"kind": "refused", "ship": "Gull", "order": "fire", "reason": reason}
    assert any(story_for(name).line(1, event).text.startswith("Gull cannot fire: ") for name in ruleset_names())
