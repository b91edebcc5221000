"""A ship whose last hand falls is lost to what felled him."""

from tests.rulesets.one_roll.table import one_roll, pool
from tests.rulesets.powder.waters import powder
from tests.support.harness import ship


def test_to_the_ram_that_swept_her_deck():
    tables = {"ramming": {"end_crew_percent": 100, "side_crew_percent": 100}}
    battle = powder(ship("trireme", heading="N"), ship("cog", at=(0, -1)), force=0, dice={"ram": 1}, tables=tables)
    assert battle.order(row=3, ram="Them").play().recorder.result()["cause"] == "ram"


def test_to_the_arrows_though_her_hull_was_hurt_only_in_a_collision():
    dice = {("Us", "archers_pool"): pool(3, 3), "collision": 1, "collision_dealt": 1}
    battle = one_roll(ship("courier", heading="S"), ship("rowboat", at=(0, 2), sailors=1), dice)
    battle.order(fire=True, archers="crew").order("Them", speed=0).play()
    assert battle.events("collided") and battle.recorder.result()["cause"] == "gunfire"
