import random
from itertools import product

import pytest

from navalsim import grid
from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.engine.interpreter import plain, views_of
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.waters.sea import Sea
from tests.support.harness import ship, staged, still


def past(*between, target=(0, 6), **keys):
    others = [still("boat", f"Boat {n}", at) for n, at in enumerate(between)]
    return staged([still("frigate"), *others], still("frigate", at=target), **keys).order(fire="Them").play()


def test_a_ship_in_between_blocks_the_line():
    assert past((0, 3)).refusals() == ["line blocked"]


@pytest.mark.parametrize("at", [(1, 3), (0, 7), (0, -1)])
def test_a_ship_beside_or_beyond_the_line_does_not(at):
    assert past(at).events("volley")


@pytest.mark.parametrize(("between", "volleys"), [([(1, 0)], 1), ([(1, -1)], 1), ([(1, 0), (1, -1)], 0)])
def test_a_line_along_a_hex_edge_is_blocked_only_from_both_sides(between, volleys):
    assert len(past(*between, target=(2, 0)).events("volley")) == volleys


def test_sight_is_mutual():
    """Two ships, set down again and again among five boats, try to fire at each other."""
    boats = [ship("lorca", f"Boat {n}", (n, 9)) for n in range(5)]
    recorder = staged([ship("cog"), *boats], ship("cog", at=(0, 1)), force=0).recorder
    start, ships, chance, clear = recorder.snapshot(), recorder.batch[Ship], random.Random(1), 0
    for _ in range(500):
        recorder.restore(start, 0)
        ships["q"][0], ships["r"][0] = zip(*chance.sample(list(product(range(5), repeat=2)), 7), strict=True)
        events = recorder.play({"orders": {"Us": {"fire": "Them"}, "Them": {"fire": "Us"}}})["events"]
        fired = {event["ship"] for event in events if event["kind"] == "volley"}
        assert fired in (set(), {"Us", "Them"})
        clear += bool(fired)
    assert 200 < clear < 450


def test_one_hull_blocks_exactly_the_hexes_that_a_line_crosses_on_both_its_sides():
    state = State(3)
    state.each(Ship), state.each(Neighbour), state.one(Sea)
    ships, neighbours, (sea,) = (views_of(state[kind].reshape(-1)) for kind in (Ship, Neighbour, Sea))
    us, them, hull = ships
    near = [at for at in product(range(-7, 8), repeat=2) if 0 < grid.distance(*at) <= 7]
    for (them.q, them.r), (hull.q, hull.r) in product(near, repeat=2):
        crossed = all((hull.q, hull.r) in grid.line(them.q, them.r, lean) for lean in (1, -1))
        assert plain(clear_line)(sea, (), ships, neighbours, us, them) != crossed
