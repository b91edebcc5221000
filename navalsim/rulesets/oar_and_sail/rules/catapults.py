"""Catapults: every shot in the batch, resolved at once."""

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.journal import DAMAGES, SHIP, event, purpose
from navalsim.engine.phase import array_phase
from navalsim.engine.pools import roll_pools, sum_pools
from navalsim.engine.records import I32, Dice, Table
from navalsim.inputs.values import Throw
from navalsim.mechanics.combat.mounts import Salvo, salvoes_by_group, throw_each
from navalsim.mechanics.damage.harm import Harm

HIT, DAMAGE = purpose("catapult"), purpose("catapult_damage")
CATAPULTS = event("catapults", DAMAGES, target=SHIP, range=int, stones=int, hit_in_6=int, hits=int, damage=int)


class Catapults(Table):
    hit_in_6: I32
    damage: Dice


@array_phase(Salvo, Harm, Catapults)
def loose_catapults(batch: Batch) -> None:
    table, harm = batch.shared(Catapults), batch.flat(Harm)
    for _, first, salvoes in salvoes_by_group(batch):
        ships, targets, stones = (salvoes[column].astype(np.int64) for column in ("ship", "target", "count"))
        hits = sum_pools(roll_pools(batch, ships, stones, HIT, 6, first) <= table.hit_in_6, stones)
        damage = sum_pools(throw_each(batch, ships, hits, DAMAGE, Throw(*table.damage.tolist()), first), hits)
        np.add.at(harm["shot"], targets, damage.astype(np.int32))
        harm["pending"][targets[hits > 0]] = True
        if batch.watched:
            rows = np.column_stack(
                (targets, salvoes["range"], stones, np.full_like(hits, table.hit_in_6), hits, damage)
            )
            batch.notes.extend(
                (CATAPULTS, int(ship), tuple(row)) for ship, row in zip(ships, rows.tolist(), strict=True)
            )
