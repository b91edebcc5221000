from itertools import product

from navalsim.captains.navigator.traffic import _may_meet, _nears_her_track
from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.engine.interpreter import plain, views_of


def test_the_quick_look_at_her_track_never_passes_over_a_ship_that_he_may_meet():
    state = State(2)
    state.each(Ship)
    ship, other = views_of(state.flat(Ship))
    may_meet, nears = plain(_may_meet), plain(_nears_her_track)
    met = spared = 0
    runs = product(range(12), range(2), (1, 4), range(6), (0, 5), (0, 2))
    for (course, zig, hexes, her_course, most, swing), ship.q, ship.r in product(runs, range(-6, 7), range(-6, 7)):
        meets = may_meet(ship, course, zig, hexes, other, her_course, 0, most, swing)
        near = nears(ship.q, ship.r, course, hexes, her_course, most, swing)
        assert near or not meets
        met, spared = met + meets, spared + (not near)
    assert met > 1_000 and spared > 1_000
