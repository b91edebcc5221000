"""The ways in which a rule module can harm a ship. None can leave her in a state that the rules do not expect."""

from navalsim.engine.core import Cause
from navalsim.engine.kernel import inlined
from navalsim.mechanics.damage import harm as damage
from navalsim.mechanics.damage.harm import MOST_HULL, Harm, Wounds


@inlined
def hurt_hull(harm: Harm, wounds: Wounds, points: int) -> None:
    """They are marked off with the round's other damage, and count as gunfire above the waterline."""
    damage.hurt_hull(harm, wounds, max(0, int(points)), Cause.GUNFIRE, 0)


@inlined
def hurt_people(harm: Harm, count: int) -> None:
    """So many fall, of any rank, when the round's damage is marked off."""
    harm.people, harm.pending = harm.people + min(max(0, count), MOST_HULL), True
