"""Every shot in the batch, resolved at once: THAC0 against armour rating, criticals, stone shot and flame."""

from typing import Any

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import Ship
from navalsim.engine.journal import FELLS, SHIP, event, purpose
from navalsim.engine.phase import array_phase
from navalsim.engine.pools import roll_pools, sum_pools
from navalsim.engine.records import I8, I16, I32, Dice, Flag, Ints, Shared, ShipRecord, Table
from navalsim.inputs.values import Throw
from navalsim.mechanics.combat.mounts import Salvo, salvoes_by_group, throw_each
from navalsim.mechanics.damage.harm import Harm

from ..book.outfit import WEAPONS
from .defences import Castles, Nets, Netting
from .helm import ShipwrightOrders

ATTACK, DAMAGE = purpose("attack"), purpose("weapon_damage")
STONE, WOUND, SAVE = map(purpose, ("stone_attack", "wound", "crew_save"))
WEAPONS_SHOT = event("weapons_shot", FELLS, target=SHIP)
NO_CRITICAL = 21


class Shooting(Table):
    hit_points: I32
    projector_risk: I32
    stone_radius_ft: I32
    flame_radius_ft: I32
    people_armour: I32
    people_hit_points: I32
    saving_throw: I32


class Ordnance(Shared):
    """What each kind of `Weapon` does."""

    damage: Dice
    most: I32  # hit points
    usual: I32  # hundredths of a hit point a shot, against a middling armour rating
    thac0: I8
    critical: I8
    net_hits: I8
    catapult: Flag
    flame: Flag


class Timbers(ShipRecord):
    """The ship as a target."""

    deck_area: I32  # square feet
    hit_points: I32  # taken, and not yet a whole hull point
    criticals: I16  # this round's
    kindled: I16  # likewise, fires
    fires: I16
    armour: I8
    volatile: Flag  # she carries a fire projector


@array_phase(Salvo, Ordnance, Timbers, Nets, Castles, Harm, ShipwrightOrders, Shooting, Netting)
def shoot_weapons(batch: Batch) -> None:
    for kind, first, salvoes in salvoes_by_group(batch):
        _resolve(batch, kind, first, salvoes)


def _resolve(batch: Batch, kind: int, first: int, salvoes: Ints) -> None:
    weapon, table, timbers = batch.shared(Ordnance)[kind], batch.shared(Shooting), batch.flat(Timbers)
    ships, targets, shots = (salvoes[column].astype(np.int64) for column in ("ship", "target", "count"))
    faces = roll_pools(batch, ships, shots, ATTACK, 20, first)
    needed = int(weapon.thac0) - timbers["armour"][targets].astype(np.int64)
    hit = faces >= np.repeat(needed, shots)
    hits, stones = sum_pools(hit, shots), batch.flat(ShipwrightOrders)["stone_shot"][ships] & weapon.catapult
    risk = table.projector_risk * timbers["volatile"][targets] * (weapon.critical < NO_CRITICAL)
    criticals = sum_pools(hit & (faces >= np.repeat(weapon.critical - risk, shots)), shots) * ~stones
    solid = hits * ~stones
    damage = sum_pools(throw_each(batch, ships, solid, DAMAGE, Throw(*weapon.damage.tolist()), first), solid)
    harm, nets, felled = batch.flat(Harm), batch.flat(Nets), np.zeros_like(hits)
    if weapon.flame:
        felled = _scorch(batch, weapon, ships, targets, hits, first)
        _add(timbers["kindled"], targets, hits)
        nets["alight"][targets[hits > 0]] = True
    elif stones.any():
        felled = _scatter_stones(batch, weapon, ships, targets, hits * stones, first)
    if weapon.net_hits:
        _add(nets["hits"], targets, hits * int(weapon.net_hits))
    _add(timbers["hit_points"], targets, damage)
    _add(timbers["criticals"], targets, criticals)
    _add(harm["people"], targets, felled)
    harm["pending"][targets[hits > 0]] = True
    if batch.watched:
        columns = {"target": targets, "range": salvoes["range"], "shots": shots, "stone_shot": stones, "hits": hits}
        columns |= {"armour": timbers["armour"][targets], "criticals": criticals, "damage": damage, "felled": felled}
        columns["exposed"] = _exposed(batch, targets)
        for place, ship in enumerate(ships.tolist()):
            values = {name: column[place].item() for name, column in columns.items()}
            batch.notes.append((WEAPONS_SHOT, ship, {"weapon": WEAPONS[kind], "thac0": int(weapon.thac0)} | values))


def _add(column: Ints, targets: Ints, amounts: Ints) -> None:
    np.add.at(column, targets, amounts.astype(column.dtype))


def _exposed(batch: Batch, targets: Ints) -> Ints:
    hands = batch.flat(Ship)["hands"][targets].astype(np.int64)
    outside: Ints = np.maximum(0, hands - batch.flat(Castles)["shelters"][targets])
    return outside


def _caught(batch: Batch, targets: Ints, hits: Ints, radius_ft: int) -> Ints:
    """The people within a radius of the hits, with those outside her castles spread evenly over keel times beam."""
    hands = _exposed(batch, targets)
    each = -(-hands * (314 * int(radius_ft) ** 2) // (100 * batch.flat(Timbers)["deck_area"][targets]))
    caught: Ints = np.minimum(hands, hits * each)
    return caught


def _scatter_stones(batch: Batch, weapon: Any, ships: Ints, targets: Ints, hits: Ints, first: int) -> Ints:
    """An attack roll against each person in the area. Only netting allows a saving throw."""
    table = batch.shared(Shooting)
    caught = _caught(batch, targets, hits, table.stone_radius_ft)
    struck = sum_pools(roll_pools(batch, ships, caught, STONE, 20, first) >= weapon.thac0 - table.people_armour, caught)
    netted = struck * (batch.flat(Nets)["hit_points"][targets] > 0)
    saves = roll_pools(batch, ships, netted, SAVE, 20, first) + batch.shared(Netting).save_bonus >= table.saving_throw
    struck -= sum_pools(saves, netted)
    wounds = throw_each(batch, ships, struck, WOUND, Throw(*weapon.damage.tolist()), first)
    return sum_pools(wounds >= table.people_hit_points, struck)


def _scorch(batch: Batch, weapon: Any, ships: Ints, targets: Ints, hits: Ints, first: int) -> Ints:
    """A saving throw halves the damage. The flame reaches nobody until it has burnt through any netting."""
    table = batch.shared(Shooting)
    caught = _caught(batch, targets, hits, table.flame_radius_ft) * (batch.flat(Nets)["hit_points"][targets] == 0)
    wounds = throw_each(batch, ships, caught, WOUND, Throw(*weapon.damage.tolist()), first)
    saved = roll_pools(batch, ships, caught, SAVE, 20, first) >= table.saving_throw
    return sum_pools(np.where(saved, wounds // 2, wounds) >= table.people_hit_points, caught)
