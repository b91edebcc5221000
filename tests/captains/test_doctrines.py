import numpy as np
import pytest

from navalsim import grid
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Cause, Fate, Ship
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of


def battles(simulator, count):
    return [Recorder(simulator, 1, number).play_to_the_end().rounds for number in range(count)]


def events(rounds, kind, name=None):
    return [e for record in rounds for e in record["events"] if e["kind"] == kind and name in (None, e["ship"])]


def apart(record, one, other):
    (q, r), (p, s) = (grid.axial(*record["ships"][index]["at"]) for index in (one, other))
    return grid.distance(q - p, r - s)


def first_orders(ours, theirs, **keys):
    return Recorder(Simulator(resolve(scenario(ours, theirs, **keys))), 1).captains_orders()["Us"]


def test_a_gunner_fights_at_the_range_that_he_is_given():
    def usual_range(hexes):
        simulator = simulator_of(
            "frigate", "cargo-large", sides__Blue__doctrine={"name": "gunner", "range": hexes}, sides__Red__speed_in=6
        )
        return np.median(
            [e["range"] for rounds in battles(simulator, 12) for e in events(rounds, "volley", "Blue frigate")]
        )

    assert usual_range(8) >= usual_range(2) + 2


def test_a_boarder_takes_ships_that_a_gunner_would_sink():
    def boarded(doctrine):
        ended = simulator_of("frigate", "brig", sides__Blue__doctrine=doctrine).play(1, range(1_000))
        return np.mean(ended[BattleState]["cause"] == Cause.BOARDING)

    assert boarded("boarder") > 0.1 > 4 * boarded("gunner")


def test_a_faster_runner_mostly_gets_away():
    ended = simulator_of("corvette", "third-rate", sides__Blue__doctrine="runner").play(1, range(500))
    assert np.mean(ended[Ship]["fate"][:, 0] == Fate.ESCAPED) > 0.7


def test_a_merchant_runs_from_a_warship_unbidden():
    ended = simulator_of("clipper", "frigate").play(1, range(500))
    assert np.mean(ended[Ship]["fate"][:, 0] == Fate.ESCAPED) > 0.6


def test_a_trireme_goes_for_the_side_more_than_the_bow_and_backs_off():
    played = battles(simulator_of("trireme", "trireme"), 40)
    blows = [event["where"] for rounds in played for event in events(rounds, "rammed")]
    assert blows.count("side") > blows.count("bow") > 0
    assert sum(len(events(rounds, "backed_off")) for rounds in played) > sum(len(events(r, "lost_ram")) for r in played)


def test_a_trireme_saves_her_rowers_until_the_enemy_is_near():
    strokes = [first_orders(ship("trireme"), ship("trireme", at=(hexes, 0), heading="W"))["row"] for hexes in (60, 18)]
    assert strokes == ["normal", "battle"]


def test_a_line_keeps_closer_order_than_a_crowd():
    def spread(doctrine):
        ours = ship("frigate", count=4, heading="S", doctrine=doctrine)
        stay = [{"round": 1, "anchor": True}, {"round": 30}]  # were she to run, the line would be let go in chase
        document = scenario(ours, ship("cog", at=(150, 0), start="anchored", orders=stay), max_rounds=16)
        for each in document["sides"][0]["ships"]:
            each["crew"] = "excellent"
        played = battles(Simulator(resolve(document)), 20)
        return np.median([max(apart(rounds[-1], n, n + 1) for n in range(3)) for rounds in played])

    assert spread("line") <= 8 < spread("gunner")


@pytest.mark.parametrize(("target", "way"), [("nearest", "W"), ("weakest", "E"), ("strongest", "W"), ("Small", "E")])
def test_she_steers_for_the_target_that_her_doctrine_names(target, way):
    theirs = [ship("first-rate", at=(-60, 30), start="anchored"), ship("brig", "Small", at=(70, 35), start="anchored")]
    document = scenario(ship("frigate", heading="S", doctrine={"target": target}), theirs, max_rounds=14)
    columns = Simulator(resolve(document)).play(1, range(20))[Ship]["q"][:, 0]
    assert np.median(columns) * (1 if way == "E" else -1) > 20


@pytest.mark.parametrize(
    ("doctrine", "type", "order"), [({}, "third-rate", "flee"), ({"strike_at": 40}, "corvette", "strike")]
)
def test_a_beaten_captain_runs_if_he_has_the_legs_and_strikes_if_not(doctrine, type, order):
    beaten = ship("frigate", damage={"hull": 40}, doctrine=doctrine)
    assert first_orders(beaten, ship(type, at=(0, 5)))[order] is True
    assert order not in first_orders(beaten | {"doctrine": {"strike_at": 0, "flee_at": 0}}, ship(type, at=(0, 5)))


def test_a_frigate_cuts_free_of_more_hands_and_boards_fewer():
    lashed = ship("frigate", lashed_to="Them")
    assert first_orders(lashed, ship("first-rate", at=(0, 1)))["cut"] is True
    assert first_orders(lashed, ship("cog", at=(0, 1)))["board"] is True
