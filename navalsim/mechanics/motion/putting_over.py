"""Turns that take effect at once, up to a limit for the round."""

from navalsim.engine.core import Ship
from navalsim.engine.hexes import headings_between, turn
from navalsim.engine.journal import HEADING, Referee, event, note
from navalsim.engine.kernel import inlined
from navalsim.mechanics.motion.way import Way, be_carried

HELM_OVER = event("helm_over", heading=HEADING, ordered=HEADING)


@inlined
def towards(heading: int, wanted: int, swing: int) -> int:
    """The heading that a turn of at most `swing` points reaches, the shorter way round."""
    points = min(swing, headings_between(heading, wanted))
    return turn(heading, points if turn(wanted, -heading) <= 6 else -points)


@inlined
def put_helm_over(ref: Referee, ship: Ship, wanted: int, swing: int) -> None:
    """Ordered to turn more than she can, she turns as far as she can."""
    ship.heading = towards(ship.heading, wanted, swing)
    note(ref, HELM_OVER, ship, ship.heading, wanted)


@inlined
def back_water(ship: Ship, way: Way, pace: int) -> None:
    be_carried(way, turn(ship.heading, 6), 0 if way.held else pace)
