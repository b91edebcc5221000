"""Harm done in a round. Rules add to it, and the ruleset marks it off together once everything has been rolled."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Cause, Fate, Ship, in_action
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Flag, Ints, ShipRecord

CAUSES = len(Cause)
MOST_HULL = 2**15 - 1  # no ship has more, and a greater blow could overflow the totals


class Harm(ShipRecord):
    pending: Flag  # there is something to mark
    hull: I32
    below: I32  # hundredths of the hull points that are below the waterline
    shot: I32  # hull points from artillery, which fells people too; not counted in `hull` yet
    masts: I32
    rigging: I32
    people: I32  # anyone aboard
    rowers: I32
    deck_hands: I32  # anyone but rowers
    fighters: I32  # marines first


class Wounds(ShipRecord):
    """All the hull damage that she has taken, by its cause."""

    by_cause: Annotated[Ints, np.int32, CAUSES]


@inlined
def share_of_hull(percent: int, ship: Ship) -> int:
    return (percent * ship.hull_full + 50) // 100


@inlined
def hurt_hull(harm: Harm, wounds: Wounds, damage: int, cause: int, below_percent: int) -> None:
    damage = min(damage, MOST_HULL)
    harm.hull += damage
    harm.below += damage * below_percent
    harm.pending = True
    wounds.by_cause[cause] += damage


@kernel
def worst_cause(wounds: Wounds) -> int:
    """What has done her hull the most damage; NONE if nothing has done any."""
    worst = Cause.NONE.value
    for cause in range(CAUSES):
        if wounds.by_cause[cause] > wounds.by_cause[worst]:
            worst = cause
    return worst


@inlined
def cause_of_losses(harm: Harm, wounds: Wounds) -> int:
    """What is felling her people this round, unless it is a melee. It must be asked before the harm is cleared."""
    if harm.rowers or harm.deck_hands:
        return Cause.RAM.value
    if not (harm.people or harm.shot):
        return Cause.NONE.value
    return Cause.MAGIC.value if not harm.shot and worst_cause(wounds) == Cause.MAGIC else Cause.GUNFIRE.value


@inlined
def clear(harm: Harm) -> None:
    harm.pending = False
    harm.hull = harm.shot = harm.below = harm.masts = harm.rigging = 0
    harm.people = harm.rowers = harm.deck_hands = harm.fighters = 0


@inlined
def put_out(ref: Referee, ship: Ship, fate: Fate, cause: int) -> None:
    """Take a ship out of the action. One that is out already, such as a prize that sinks, keeps her round."""
    if in_action(ship):
        ship.left = ref.battle.round
    ship.fate, ship.cause = fate, cause
