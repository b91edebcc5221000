"""Marking off a round's `Harm`: the steps that every ruleset takes."""

from navalsim.engine.core import Cause, Fate, Ship, in_action
from navalsim.engine.journal import Referee, note
from navalsim.engine.kernel import inlined
from navalsim.mechanics.damage.crew import Crew, lose_people
from navalsim.mechanics.damage.harm import Harm, Wounds, cause_of_losses, clear, hurt_hull, put_out
from navalsim.mechanics.outcome.striking import CAPTURED


@inlined
def mark_hull(ship: Ship, harm: Harm, wounds: Wounds, below_percent: int) -> None:
    """Take the round's damage off her hull. So many percent of the shot in it is below the waterline."""
    hurt_hull(harm, wounds, harm.shot, Cause.GUNFIRE, below_percent)
    ship.hull = max(0, ship.hull - harm.hull)


@inlined
def mark_people(ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, crew: Crew) -> int:
    """Take off the round's casualties, and give the `Cause` of them. It clears the harm, so it comes last."""
    cause = cause_of_losses(harm, wounds)
    lose_people(ref, ship, crew, harm)
    clear(harm)
    return cause


@inlined
def lose_if_unmanned(ref: Referee, ship: Ship, crew: Crew, cause: int) -> None:
    """A ship in action with nobody left aboard is captured."""
    if in_action(ship) and not ship.hands:
        put_out(ref, ship, Fate.CAPTURED, Cause.BOARDING.value if crew.melees else cause)
        note(ref, CAPTURED, ship)
