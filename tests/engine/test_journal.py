"""Two rulesets may declare one event, but only alike."""

from enum import IntEnum

import pytest

from navalsim.engine.journal import DAMAGES_HER, event
from navalsim.mechanics.waters.grounding import RAN_AGROUND
from navalsim.mechanics.waters.sea import Ground


def test_an_event_declared_again_with_a_copy_of_its_enum_is_the_same_event():
    copy = IntEnum("Copy", {member.name: member.value for member in Ground})
    assert event("ran_aground", DAMAGES_HER, ground=copy, damage=int) == RAN_AGROUND


@pytest.mark.parametrize(
    ("blows", "values"),
    [
        ([DAMAGES_HER], {"ground": IntEnum("Other", ["ICE"]), "damage": int}),
        ([DAMAGES_HER], {"damage": int, "ground": Ground}),
        ([], {"ground": Ground, "damage": int}),
    ],
)
def test_another_event_of_the_same_name_is_refused(blows, values):
    with pytest.raises(ValueError, match="two different events are named ran_aground"):
        event("ran_aground", *blows, **values)
