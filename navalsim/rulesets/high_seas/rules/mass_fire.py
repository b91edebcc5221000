"""Resolving every volley in the batch at once, with numpy: gather, resolve as arrays, scatter the damage."""

from typing import Annotated, Any

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState
from navalsim.engine.journal import SHIP, Blow, event, purpose
from navalsim.engine.phase import array_phase
from navalsim.engine.pools import roll_pools, score_pools, sum_pools
from navalsim.engine.records import I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.combat.arcs import ARCS, Arc
from navalsim.mechanics.combat.missiles import massed
from navalsim.mechanics.damage.harm import Harm

from .batteries import KINDS, Battery, Engines
from .gunnery import Volley
from .rigging import Rig

TO_HIT, PIECE_DAMAGE, LOCATION = map(purpose, ("to_hit", "engine_damage", "location"))
VOLLEY = event("volley", Blow("hull", "hull"), target=SHIP)
KIND_NAMES = ("ballista", "light", "medium", "heavy")
# Dice indexes: a ship's second volley, and each kind of piece in it, has a run of its own.
_SECOND_VOLLEY, _EACH_KIND = 100_000, 1_000


class ToHit(Table):
    base_percent: I32
    step_percent: I32
    least_percent: I32
    most_percent: I32
    direct_fire: I32
    raking_percent: I32
    target_speed: Annotated[Ints, np.int32, 4]
    weather: Annotated[Ints, np.int32, 18]
    close_range: Annotated[Ints, np.int32, 3]
    target_size: Annotated[Ints, np.int32, 5]


class Damage(Table):
    location_percent: Annotated[Ints, np.int32, 3]
    casualty_percent: I32
    below_percent: I32
    mast_falls_in_6: I32


class Aim(ShipRecord):
    """For a rule module: shot that does not land as the table of locations says."""

    special: Flag
    range: I32  # hexes beyond which it does nothing
    percent: Annotated[Ints, np.int32, 4]  # of a volley's damage: hull, masts, rigging and people


class Fired(ShipRecord):
    """For a rule module: what each of her volleys has done to a hull this round."""

    target: Annotated[Ints, np.int32, 2]
    hull: Annotated[Ints, np.int32, 2]


def modifiers_of(volleys: Ints, table: Any) -> dict[str, Any]:
    by_range = np.array([0, *table.close_range, 0], np.int32)
    return {
        "armour": volleys["armour"],
        "direct fire": table.direct_fire,
        "range": by_range.take(volleys["range"], mode="clip"),
        "target size": table.target_size.take(volleys["size"]),
        "target speed": table.target_speed.take(volleys["target_speed"]),
        "weather": table.weather.take(volleys["force"]),
        "crew": volleys["crew"],
    }


def hit_percent(modifiers: dict[str, Any], table: Any) -> Ints:
    percent = table.base_percent + table.step_percent * sum(modifiers.values())
    return np.minimum(np.maximum(percent, table.least_percent), table.most_percent)  # type: ignore[no-any-return]


_USES = (Volley, Battery, Harm, Rig, ToHit, Damage, Engines)


@array_phase(*_USES)
def fire_massed(batch: Batch) -> None:
    _fire(batch, each_piece=False)


@array_phase(*_USES)
def fire_each_piece(batch: Batch) -> None:
    _fire(batch, each_piece=True)


def _fire(batch: Batch, each_piece: bool) -> None:
    laid = batch.shared(Volley)
    first, second = int(laid["ship"][0]), int(laid["target"][0])
    laid["ship"][0] = laid["target"][0] = 0
    if Fired in batch:
        batch[Fired]["hull"][~batch[BattleState]["over"]] = 0
    _resolve(batch, laid[1 : first + 1], 0, each_piece)
    # A second volley starts from the remainder of the first.
    _resolve(batch, laid[len(laid) - second :][::-1], _SECOND_VOLLEY, each_piece)


def _resolve(batch: Batch, volleys: Ints, first_die: int, each_piece: bool) -> None:
    if not len(volleys):
        return
    table = batch.shared(ToHit)
    ships, targets = volleys["ship"].astype(np.intp), volleys["target"].astype(np.intp)
    modifiers = modifiers_of(volleys, table)
    percent = hit_percent(modifiers, table)
    if each_piece:
        damage = _roll_each_piece(batch, volleys, percent, first_die)
    else:
        remainders = batch.flat(Battery)["remainder"]
        damage, remainders[ships] = massed(volleys["potential"], percent, remainders[ships])
    if table.raking_percent != 100:
        damage = np.where(volleys["raking"], (damage * table.raking_percent + 50) // 100, damage)
    hull, masts, rigging = _locate(batch, ships, volleys["aloft"], damage, first_die)
    people = np.zeros_like(hull)
    if Aim in batch:
        hull, masts, rigging, people = _as_aimed(batch, volleys, damage, np.stack([hull, masts, rigging, people]))
    if Fired in batch:
        fired, which = batch.flat(Fired), int(first_die > 0)
        fired["target"][ships, which], fired["hull"][ships, which] = targets % batch.ships, hull
    if batch.watched:
        masts, rigging = _carried_away(batch, targets, masts, rigging)
    _scatter(batch, targets, hull, masts, rigging)
    if batch.watched:
        _note(
            batch,
            volleys,
            modifiers,
            {"chance": percent, "damage": damage, "hull": hull, "masts": masts, "rigging": rigging, "people": people},
        )


def _roll_each_piece(batch: Batch, volleys: Ints, percent: Ints, first_die: int) -> Ints:
    damage = np.zeros(len(volleys), np.int64)
    for kind in range(KINDS):
        counts, first = volleys["artillery"][:, kind].astype(np.int64), first_die + kind * _EACH_KIND
        faces = roll_pools(batch, volleys["ship"], counts, TO_HIT, 100, first)
        hits = sum_pools(faces <= np.repeat(percent, counts), counts)
        die = int(batch.shared(Engines).damage[kind])
        damage += (
            hits if die == 1 else sum_pools(roll_pools(batch, volleys["ship"], hits, PIECE_DAMAGE, die, first), hits)
        )
    return damage


def _locate(batch: Batch, ships: Ints, aloft: Ints, damage: Ints, first_die: int) -> tuple[Ints, Ints, Ints]:
    """Each point rolls for where it lands. Aloft on a galley whose mast is down, it is a miss."""
    on_hull, on_masts, _ = batch.shared(Damage).location_percent
    # One sum counts both: hull in the low half of the integer, masts in the high.
    tally = np.zeros(101, np.int64)
    tally[1 : on_hull + 1], tally[on_hull + 1 : on_hull + on_masts + 1] = 1, 1 << 32
    sums = score_pools(batch, ships, damage, LOCATION, tally, first_die)
    hull, masts = sums & 0xFFFFFFFF, sums >> 32
    return hull, masts * aloft, (damage - hull - masts) * aloft


def _as_aimed(batch: Batch, volleys: Ints, damage: Ints, usual: Ints) -> Ints:
    """[hull, masts, rigging or people, volley]. The people are added to the targets' harm here."""
    aims = batch.flat(Aim)[volleys["ship"]]
    parts = (damage * (volleys["range"] <= aims["range"]) * aims["percent"].T.clip(0, 10_000) + 50) // 100
    parts[1:3] *= volleys["aloft"]
    parts = np.where(aims["special"], parts, usual)
    np.add.at(batch.flat(Harm)["people"], volleys["target"], parts[3].astype(np.int32))
    return parts


def _carried_away(batch: Batch, targets: Ints, masts: Ints, rigging: Ints) -> tuple[Ints, Ints]:
    """Cut each volley's hits aloft to what the ones before it have left. Marking does as much for their sum."""
    rigs, harm = batch.flat(Rig), batch.flat(Harm)
    spars = rigs["masts"].astype(np.int64) * rigs["each_mast"] - rigs["mast_damage"] - harm["masts"]
    for hits, left in ((masts, spars), (rigging, rigs["rigging"] - harm["rigging"])):
        for place, target in enumerate(targets):
            hits[place] = min(hits[place], max(0, left[target]))
            left[target] -= hits[place]
    return masts, rigging


def _scatter(batch: Batch, targets: Ints, hull: Ints, masts: Ints, rigging: Ints) -> None:
    harm = batch.flat(Harm)
    harm["pending"][targets] = True
    for column, damage in (("shot", hull), ("masts", masts), ("rigging", rigging)):
        np.add.at(harm[column], targets, damage.astype(np.int32))


def _note(batch: Batch, volleys: Ints, modifiers: dict[str, Any], results: dict[str, Ints]) -> None:
    for place, volley in enumerate(volleys):
        arc = Arc(ARCS[abs(volley.angle)])
        named = {name: int(np.broadcast_to(values, len(volleys))[place]) for name, values in modifiers.items()}
        values = {
            "target": int(volley.target),
            "range": int(volley.range),
            "arc": arc.name.lower(),
            "side": None if arc in (Arc.AHEAD, Arc.ASTERN) else "starboard" if volley.angle > 0 else "port",
            "raking": bool(volley.raking),
            "engines": {
                name: count for name, count in zip(KIND_NAMES, volley.artillery.tolist(), strict=True) if count
            },
            "potential": int(volley.potential),
            "modifiers": {name: value for name, value in named.items() if value},
            **{name: int(column[place]) for name, column in results.items()},
        }
        if not values["people"]:
            del values["people"]
        if volley.raking and (percent := int(batch.shared(ToHit).raking_percent)) != 100:
            values["raking_percent"] = percent
        batch.notes.append((VOLLEY, int(volley.ship), values))
