"""The commodore's geometry: directions as headings, distances along them, and the courses that a line can sail."""

from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState
from navalsim.engine.hexes import advance, bearing, dot, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.motion.strokes import NORMAL
from navalsim.mechanics.weather.wind import changes_tack

# In thousandths of a hex, two steps across hex sides and two along an odd heading.
_EVEN_STRIDE, _ODD_STRIDE = 2_000, 1_732
# Percent of their true gain credited to the present course; to that, with a slow helm; and to the present tack.
HOLD, HOLD_SLOW_HELM, HOLD_TACK = 105, 130, 300


@kernel
def heading_to(dq: int, dr: int) -> int:
    """The heading that lies nearest to a direction."""
    direction = bearing(dq, dr)
    left, right = direction // 2, (direction + 1) // 2 % 12
    even, odd = (right, left) if left % 2 else (left, right)
    (even_q, even_r), (odd_q, odd_r) = advance(even, 0, 2), advance(odd, 0, 2)
    return even if dot(dq, dr, even_q, even_r) * _ODD_STRIDE >= dot(dq, dr, odd_q, odd_r) * _EVEN_STRIDE else odd


@kernel
def hexes_along(dq: int, dr: int, heading: int) -> int:
    """How far a displacement goes on a heading, to the nearest hex. Negative is astern."""
    q, r = advance(heading, 0, 2)
    return (4 * dot(dq, dr, q, r) + dot(q, r, q, r)) // (2 * dot(q, r, q, r))


@inlined
def cruising_speed(battle: BattleState, view: View, heading: int) -> int:
    """What she can keep up on a heading, under sail or oars, in hundredths of a hex."""
    return max(sail_speed(battle, view, heading), int(view.strokes[NORMAL]))


@kernel
def best_course(battle: BattleState, view: View, dq: int, dr: int, held: int) -> int:
    """The heading that gains most towards a place. A whole line is slow to turn, so the one `held` is favoured."""
    beating = not cruising_speed(battle, view, heading_to(dq, dr))
    best, most = held, 0
    for points in range(12):
        heading = turn(held, points)
        stride = _ODD_STRIDE if heading % 2 else _EVEN_STRIDE
        gain = cruising_speed(battle, view, heading) * hexes_along(100 * dq, 100 * dr, heading) * stride // _EVEN_STRIDE
        if not points:
            gain = gain * (HOLD_SLOW_HELM if view.delay else HOLD) // 100
        if beating and not changes_tack(held, heading, battle.wind):
            gain = gain * HOLD_TACK // 100
        if gain > most:
            best, most = heading, gain
    return best


@kernel
def course_across(battle: BattleState, view: View, direction: int, held: int, favoured: int) -> int:
    """The course that brings a direction most nearly abeam; of two, the lesser turn, or the one nearer `favoured`."""
    best, least = held, (12, 0)
    for heading in range(12):
        turns = 2 * headings_between(heading, held) + headings_between(heading, favoured)
        cost = abs(headings_between(heading, direction) - 3), turns
        if cost < least and cruising_speed(battle, view, heading) >= 100:
            best, least = heading, cost
    return best
