"""The driver's short cuts: sleeping phases and the roster must never pass over a ship that has work."""

import numpy as np
import pytest

from navalsim.engine.batch import Batch, State
from navalsim.engine.core import Battle, Fate, Ship
from navalsim.engine.loop import run_phases
from navalsim.engine.phase import Gate, phase, phase_in_action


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


def batch_of(battles, ships):
    template = State(ships)
    template.one(Battle), template.each(Ship)
    return Batch(template.take(np.zeros(battles, np.intp)), {})


@pytest.mark.parametrize(("battles", "ships"), [(1, 2), (300, 3), (3, 300)])
def test_a_phase_in_action_runs_for_those_in_action_at_that_moment(battles, ships):
    batch, dice = batch_of(battles, ships), np.random.default_rng(1)
    fates = batch[Ship]["fate"] = dice.integers(0, len(Fate), (battles, ships))
    over = batch[Battle]["over"] = np.arange(battles) % 3 == 2
    run_phases(batch, [count_fighters, change_places, count_fighters, count_fighters])
    expected = ((fates == Fate.AFLOAT) + 2 * (fates == Fate.AWAITED)) * ~over[:, None]
    assert batch[Ship]["speed"].tolist() == expected.tolist()


@pytest.mark.parametrize("field", ["reach", "hull", "hands"])
def test_any_one_ship_wakes_a_sleeping_phase(field):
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
