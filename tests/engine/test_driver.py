"""The driver's short cuts: sleeping phases and the roster must never pass over a ship that has work."""

import numpy as np
import pytest

from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.dice import mix
from navalsim.engine.interpreter import plain
from navalsim.engine.loop import mode_for, run_phases
from navalsim.engine.modes import Mode, preferring, running
from navalsim.engine.phase import Gate, in_one_pass, passes_of, phase, phase_if, phase_in_action
from navalsim.engine.pools import roll_pools
from navalsim.engine.records import I8, I16, Each, ShipRecord


@phase
def count_everyone(ship: Ship) -> None:
    ship.speed += 1


@phase_in_action
def count_fighters(ship: Ship) -> None:
    ship.speed += 1


@phase
def change_places(ship: Ship) -> None:
    if ship.fate == Fate.AWAITED:
        ship.fate = Fate.AFLOAT
    elif ship.fate == Fate.AFLOAT:
        ship.fate = Fate.STRUCK


@phase
def divide_by_her_hull(ship: Ship) -> None:
    ship.speed = 100 // ship.hull


@phase_in_action
def strike_at_speed(ship: Ship) -> None:
    if ship.speed > 1:
        ship.fate = Fate.STRUCK


@phase_if("touching")
def double_speeds(ship: Ship) -> None:
    ship.speed *= 2


@phase
def add_the_last_ships_speed(ship: Ship, ships: Each[Ship]) -> None:
    ship.hull += ships[len(ships) - 1].speed


@pytest.fixture(params=Mode)
def any_mode(request):
    with running(request.param):
        yield


def batch_of(battles, ships):
    template = State(ships)
    template.one(BattleState), template.each(Ship)
    return Batch(template.take(np.zeros(battles, np.intp)), {})


@pytest.mark.parametrize(("battles", "ships"), [(1, 2), (300, 3), (3, 300)])
def test_a_phase_in_action_runs_for_those_in_action_at_that_moment(battles, ships, any_mode):
    batch, dice = batch_of(battles, ships), np.random.default_rng(1)
    fates = batch[Ship]["fate"] = dice.integers(0, len(Fate), (battles, ships))
    over = batch[BattleState]["over"] = np.arange(battles) % 3 == 2
    run_phases(batch, [count_fighters, change_places, count_fighters, count_fighters])
    expected = ((fates == Fate.AFLOAT) + 2 * (fates == Fate.AWAITED)) * ~over[:, None]
    assert batch[Ship]["speed"].tolist() == expected.tolist()


@pytest.mark.parametrize("field", ["reach", "hull", "hands"])
def test_any_one_ship_wakes_a_sleeping_phase(field, any_mode):
    sleeper = count_everyone.asleep_until(Gate(Ship, field, 5))
    for ships in range(1, 20):
        batch = batch_of(1, ships)
        batch[Ship][field] = 4
        run_phases(batch, [sleeper])
        assert not batch[Ship]["speed"].any()
        for waker in range(ships):
            batch[Ship][field] = 4 + (np.arange(ships) == waker)
            run_phases(batch, [sleeper])
        assert batch[Ship]["speed"].tolist() == [[ships] * ships]


def test_a_ship_that_leaves_the_action_in_a_pass_is_left_out_of_the_rest_of_it(any_mode):
    batch = batch_of(200, 3)
    batch[Ship]["speed"] = [0, 1, 0]
    run_phases(batch, in_one_pass(count_fighters, strike_at_speed, count_fighters))
    assert batch[Ship]["speed"].tolist() == [[2, 2, 2]] * 200
    assert batch[Ship]["fate"].tolist() == [[Fate.AFLOAT, Fate.STRUCK, Fate.AFLOAT]] * 200


def test_in_a_pass_of_mixed_phases_every_ship_is_through_one_before_any_begins_the_next(any_mode):
    batch = batch_of(200, 3)
    batch[BattleState]["touching"] = touching = np.arange(200) == 150
    run_phases(batch, [count_everyone, *in_one_pass(double_speeds, count_fighters, add_the_last_ships_speed)])
    assert batch[Ship]["hull"].tolist() == [[2 + each] * 3 for each in touching.tolist()]


def test_only_phases_that_stand_together_in_order_share_a_pass():
    one, two, three = in_one_pass(count_everyone, change_places, count_fighters)
    assert passes_of([one, two, three, one, two]) == [(one, two, three), (one, two)]
    assert passes_of([one, double_speeds, two, three]) == [(one,), (double_speeds,), (two,), (three,)]
    assert passes_of([count_everyone, change_places]) == [(one,), (two,)]


def test_a_batch_that_shrinks_keeps_every_other_battle_whole():
    batch = batch_of(10, 2)
    batch[BattleState]["number"], batch[Ship]["hull"] = np.arange(10), np.arange(20).reshape(10, 2)
    left = batch.without(np.array([0, 3, 6, 7, 9]))
    assert sorted(left[BattleState]["number"]) == [1, 2, 4, 5, 8]
    assert left[Ship]["hull"].tolist() == [[2 * number, 2 * number + 1] for number in left[BattleState]["number"]]
    assert left[BattleState]["row"].tolist() == [0, 1, 2, 3, 4]


def test_a_phase_with_no_code_is_interpreted_between_those_that_have_some():
    run_phases(batch_of(1, 1), [count_everyone, count_fighters])
    batch = batch_of(300, 3)
    batch[Ship]["hull"] = hulls = 1 + np.arange(900).reshape(300, 3) % 50
    with running(Mode.CACHED):
        run_phases(batch, [count_everyone, divide_by_her_hull, count_fighters])
    assert batch[Ship]["speed"].tolist() == (100 // hulls + 1).tolist()


def test_an_error_in_an_interpreted_rule_is_a_traceback_to_its_line():
    with running(Mode.INTERPRETED), pytest.raises(ZeroDivisionError) as error:
        run_phases(batch_of(1, 1), [divide_by_her_hull])
    assert str(error.traceback[-1].statement).strip() == "ship.speed = 100 // ship.hull"


def test_only_bulk_waits_for_the_compiler_and_only_a_big_battle_starts_it():
    def watched(ships):
        return mode_for(Batch(batch_of(1, ships), {}, watched=True))

    assert [watched(ships) for ships in (2, 200, 2_000)] == [Mode.INTERPRETED, Mode.CACHED, Mode.BACKGROUND]
    assert mode_for(batch_of(2, 2)) is Mode.COMPILED
    with preferring(watched(2)):  # as when an admiral makes his playouts
        assert mode_for(batch_of(2, 2)) is Mode.BACKGROUND


def test_the_two_forms_of_the_dices_hash_agree():
    bits = np.random.default_rng(1).integers(0, 2**64, 5_000, np.uint64)
    bits[:3] = 0, 2**63, 2**64 - 1
    assert [plain(mix)(each + 5 * 2**64) for each in bits.tolist()] == mix(bits).tolist()
    batch = batch_of(50, 2)
    batch[BattleState]["dice"], batch[Ship]["key"] = bits[:50], bits[:100].reshape(50, 2)
    faces = []
    for mode in Mode.INTERPRETED, Mode.COMPILED:
        with running(mode):
            faces.append(roll_pools(batch, np.arange(100), np.full(100, 20), 2**31 - 1, 1_000, 2**30).tolist())
    assert faces[0] == faces[1] and len(set(faces[0])) > 800


def test_a_record_refuses_a_field_that_it_would_drop():
    class Rig(ShipRecord):
        masts: "I8"

    assert Rig.dtype.names == ("masts",)
    for parent, body, complaint in (
        (ShipRecord, {"__annotations__": {"masts": int}}, "masts has no width"),
        (ShipRecord, {"__annotations__": {"masts": I8}, "masts": 3}, "masts cannot have a default"),
        (Rig, {"__annotations__": {"yards": I16}}, "would lose the fields that it inherits"),
    ):
        with pytest.raises(TypeError, match=complaint):
            type("Bad", (parent,), body)
