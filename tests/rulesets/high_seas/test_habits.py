"""What the veteran, monsters and raiders do when they are left to themselves."""

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Cause, Fate, Ship
from navalsim.logs.verify import verify
from navalsim.logs.write import log_of
from navalsim.mechanics.damage.crew import Crew
from navalsim.scenario.resolve import resolve
from navalsim.telling.library import story_for
from navalsim.views.story import story_of
from tests.support.harness import at_sea, scenario, ship, simulator_of

SCENARIOS = [("wizards-caravel",), ("sea-monster",), ("storm",), ("2 cog", "marine-raiders + giant-whale")]


def left_alone(battle, rounds=1):
    for _ in range(rounds):
        battle.recorder.play({"orders": battle.recorder.captains_orders(), "dice": battle._given()})
    return battle


def orders_of(battle, name="Us"):
    return battle.recorder.captains_orders()[name]


def test_the_veteran_puts_out_fires_stops_leaks_and_mends_what_he_can():
    wreck = ship("frigate", damage={"hull": 20, "fire": 10, "masts_lost": 1, "rigging": 12})
    sheet = left_alone(at_sea(wreck), 21).sheet()
    assert (sheet["fire"], sheet["fothered"], sheet["patched"], sheet["masts"][0], sheet["rigging"][0]) == (
        0,
        5,
        2,
        3,
        19,
    )


def test_he_reloads_before_he_repairs():
    battle = at_sea(ship("frigate", damage={"rigging": 5}), ship("frigate", at=(0, 8)))
    assert orders_of(battle)["mend_rigging"] == 5
    assert "mend_rigging" not in orders_of(battle.order(fire="Them").play())


def test_he_streams_a_sea_anchor_before_the_storm_takes_his_rudder():
    assert "sea_anchors" not in orders_of(at_sea(ship("cog", heading="S"), force=10))
    assert orders_of(at_sea(ship("cog", heading="S", damage={"masts_lost": 2}), force=10))["sea_anchors"] == 1


@pytest.mark.parametrize(("enemy_at", "careens"), [((900, 0), True), ((40, 0), False)])
def test_too_short_handed_to_fother_he_careens_if_no_enemy_can_come_up_in_time(enemy_at, careens):
    us = ship("cutter-small", heading="S", sailors=2, damage={"hull": 4, "below": 4})
    battle = left_alone(at_sea(us, ship("cog", at=enemy_at), {"turn_turtle": 100}, force=2), 11)
    assert bool(battle.events("laying_up")) == careens


def test_he_calls_for_the_spell_that_will_do_most():
    def cast(foe, **keys):
        spells = {"lightning": 1, "fireball": 1, "gust-of-wind": 1, "cloudburst": 1}
        return orders_of(at_sea(ship("caravel", casters=[{"level": 12, "spells": spells}], **keys), foe)).get("cast")

    assert cast(ship("frigate", at=(0, 5))) == "gust-of-wind"
    assert cast(ship("quadrireme", at=(0, 5))) == "fireball"
    assert cast(ship("quadrireme", at=(0, 5)), damage={"fire": 20}) == "cloudburst"
    assert cast(ship("quadrireme", at=(0, 50))) is None


def test_he_hacks_at_a_monster_and_does_not_strike_to_it():
    us = ship("cog", start="hove-to", damage={"hull": 18})
    battle = at_sea(us, ship("giant-octopus", at=(0, -1), heading="S"), {"monster_grip": 1}).play()
    assert orders_of(battle)["cut"] and "strike" not in orders_of(battle)


@pytest.mark.parametrize(("type", "speed"), [("frigate", 1), ("cog", None)])
def test_he_lets_raiders_board_only_if_he_can_beat_them(type, speed):
    assert orders_of(at_sea(ship(type), ship("marine-raiders", at=(8, 0)))).get("speed") == speed


def test_a_monster_swims_round_an_island_to_its_prey():
    island = {"patches": [{"at": [-1, -6], "rows": ["###", "###"]}]}
    us = ship("cog", start="anchored", orders=[{"round": 1, "anchor": True}, {"round": 99}])
    battle = left_alone(at_sea(us, ship("giant-whale", at=(0, -12)), {"monster_capsize": 100}, map=island), 5)
    assert battle.events("monster_rammed") and not battle.events("ran_aground")


def test_a_badly_hurt_monster_makes_off():
    assert orders_of(at_sea(ship("cog"), ship("kraken", at=(9, 9), damage={"hull": 42})), "Them")["flee"]


def test_raiders_are_drawn_to_the_sound_of_pumps():
    def course(damage):
        ours = [
            ship("cog", at=(0, -30), start="hove-to", damage=damage),
            ship("cog", "Near", at=(0, 20), start="hove-to"),
        ]
        return orders_of(at_sea(ours, ship("marine-raiders")), "Them")["steer"]

    assert (course({}), course({"hull": 4, "fothered": 1})) == ("S", "N")


@pytest.mark.parametrize("words", SCENARIOS, ids=" against ".join)
def test_a_battle_is_the_same_alone_as_in_a_batch_and_all_of_it_is_told(words):
    simulator = simulator_of(*words)
    ended = simulator.play(3, range(200), [Crew])
    assert (ended[Ship]["hands"] + ended[Crew]["fallen"] == ended[Ship]["hands_full"]).all()
    assert (ended[BattleState]["round"] < 600).mean() > 0.97
    for number in range(3):
        recorder = Recorder(simulator, 3, number).play_to_the_end()
        assert (recorder.batch[Ship][0] == ended[Ship][number]).all()
        log = log_of(recorder)
        verify(log)
        for line in story_of(log):
            assert line.event["kind"] in story_for("high-seas").events and f": {line.event['kind']} (" not in line.text


@pytest.mark.parametrize(
    ("name", "cause"), [("wizards-caravel", Cause.MAGIC), ("sea-monster", Cause.MONSTER), ("storm", Cause.WEATHER)]
)
def test_each_bundled_scenario_can_go_either_way_and_often_turns_on_its_hazard(name, cause):
    ended = simulator_of(name).play(1, range(300))
    assert 0.1 < (ended[BattleState]["winner"] == 0).mean() < 0.9
    assert (ended[Ship]["cause"] == cause).any(axis=1).mean() > 0.2


def test_listing_wizards_and_monsters_in_another_order_changes_nothing():
    spells = [{"level": 9, "spells": {"fireball": 2, "gust-of-wind": 2, "wall-of-force": 2, "create-water": 2}}]
    ours = [ship("caravel", f"Blue {n}", at=(0, 3 * n), casters=spells) for n in range(3)]
    theirs = [ship("cog", "Red", at=(20, 0), casters=spells), ship("hemiolia", "Pots", at=(20, 4), fire_pots=5)]
    theirs += [
        ship(type, type, at=(24, 3 * n)) for n, type in enumerate(("giant-octopus", "marine-raiders", "giant-whale"))
    ]

    def ends(step):
        document = scenario(ours[::step], theirs[::step])
        document["sides"] = document["sides"][::step]
        ships = Simulator(resolve(document)).play(5, range(200))[Ship]
        return np.sort(ships, order="key")[["key", "q", "r", "hull", "hands", "fate", "left"]]

    forward = ends(1)
    assert (forward["fate"] != Fate.AFLOAT).any() and (forward == ends(-1)).all()
