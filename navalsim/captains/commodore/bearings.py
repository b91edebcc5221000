"""The commodore's geometry: directions as headings, and distances along them."""

from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState
from navalsim.engine.hexes import advance, bearing, dot
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.motion.strokes import NORMAL

# In thousandths of a hex, two steps across hex sides and two along an odd heading.
_EVEN_STRIDE, _ODD_STRIDE = 2_000, 1_732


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
