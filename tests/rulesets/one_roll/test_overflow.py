"""What a wrecked location cannot hold goes into the hull, and keeps its kind."""

from tests.rulesets.one_roll.table import duel, marks, one_roll, pool
from tests.support.harness import ship

NO_PORT_DECK = {"damage": {"port_deck": 6}}


def test_arrows_on_a_wrecked_deck_do_a_sound_hull_only_superficial_damage():
    dice = {("Us", "archers_pool"): pool(3, 3, 3)}
    battle = one_roll(ship("courier"), ship("warship", at=(0, 2), **NO_PORT_DECK), dice)
    assert marks(battle.order(speed=0, fire=True).order("Them", speed=0).play(), "hull") == (3, 0)


def test_a_catapult_does_its_width_of_each_kind_there():
    assert marks(duel((3, 3, 3), them=NO_PORT_DECK).play(), "hull") == (3, 3)
