"""Striking the colours."""

from navalsim.engine.core import Cause, Fate, Orders, Ship
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase_in_action
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Wounds, put_out, worst_cause

STRUCK = event("struck")
CAPTURED = event("captured")
SCRATCH = 25  # percent of her hull: a smaller mishap is not given as the cause of her striking


@phase_in_action
def strike_colours(ref: Referee, ship: Ship, orders: Orders, crew: Crew, wounds: Wounds) -> None:
    """It is her captain's choice, unless she has none left and her people are cowed."""
    if orders.strike or crew.cowed:
        give_up(ref, ship, crew, wounds)


@kernel
def give_up(ref: Referee, ship: Ship, crew: Crew, wounds: Wounds) -> None:
    """With boarders fighting on her deck she is captured; otherwise she has struck."""
    if crew.melees:
        put_out(ref, ship, Fate.CAPTURED, Cause.BOARDING)
        note(ref, CAPTURED, ship)
    else:
        cause = worst_cause(wounds)
        scratch = cause != Cause.GUNFIRE and 100 * wounds.by_cause[cause] < SCRATCH * ship.hull_full
        put_out(ref, ship, Fate.STRUCK, Cause.NONE.value if scratch else cause)
        note(ref, STRUCK, ship)
