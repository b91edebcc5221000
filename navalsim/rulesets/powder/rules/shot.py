"""Rolling every broadside in the batch at once, with numpy: a d20 a cannon, and a d24 a hit."""

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.journal import DAMAGES, SHIP, Blow, event, purpose
from navalsim.engine.phase import array_phase
from navalsim.engine.pools import roll_pools, sum_pools
from navalsim.engine.records import Ints
from navalsim.mechanics.combat.arcs import PORT, STARBOARD
from navalsim.mechanics.damage.harm import Harm

from ..book.vessel import MOST_CANNON
from .cannon import Broadside, Cannon

TO_HIT, DAMAGE = purpose("cannon"), purpose("cannon_damage")
CANNONADE = event(
    "cannonade",
    DAMAGES,
    Blow("people", "hits", only_if=("at_person", True)),
    target=SHIP,
    side=("port", "starboard"),
    range=int,
    cannon=int,
    at_person=bool,
    needed=int,
    hits=int,
    damage=int,
)


@array_phase(Broadside, Harm, Cannon)
def fire_cannon(batch: Batch) -> None:
    laid = batch.shared(Broadside)
    broadsides = laid[1 : laid["ship"][0] + 1]
    laid["ship"][0] = 0
    for side in (PORT, STARBOARD):
        if len(of_side := np.flatnonzero(broadsides["side"] == side)):
            _resolve(batch, broadsides.take(of_side), side * MOST_CANNON)


def _resolve(batch: Batch, broadsides: Ints, first_die: int) -> None:
    table, harm = batch.shared(Cannon), batch.flat(Harm)
    ships, targets = broadsides["ship"].astype(np.intp), broadsides["target"].astype(np.intp)
    cannon, at_person = broadsides["cannon"].astype(np.int64), broadsides["at_person"]
    at_ship = table.ship_roll.take(broadsides["range"]) - broadsides["crew"]
    # A poor crew may need more than the die can show, but a natural 20 always hits.
    needed = np.where(at_person, table.person_roll, np.minimum(at_ship, 20))
    hits = sum_pools(roll_pools(batch, ships, cannon, TO_HIT, 20, first_die) >= np.repeat(needed, cannon), cannon)
    in_hull = hits * ~at_person
    damage = sum_pools(roll_pools(batch, ships, in_hull, DAMAGE, int(table.damage_die), first_die), in_hull)
    harm["pending"][targets] = True
    np.add.at(harm["shot"], targets, damage.astype(np.int32))
    np.add.at(harm["people"], targets, (hits - in_hull).astype(np.int32))
    if batch.watched:
        columns = targets, broadsides["side"], broadsides["range"], cannon, at_person, needed, hits, damage
        batch.notes.extend(
            (CANNONADE, int(ship), tuple(map(int, row))) for ship, *row in zip(ships, *columns, strict=True)
        )
