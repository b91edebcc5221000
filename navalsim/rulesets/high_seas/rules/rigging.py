"""Masts and rigging, and what their damage does."""

from navalsim.engine.core import Ship
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, Flag, ShipRecord

MAST_FELL = event("mast_fell", masts_left=int, rigging_lost=int)


class Rig(ShipRecord):
    rigging: I16
    rigging_full: I16
    each_mast: I16
    mast_damage: I16  # to the masts that still stand
    masts: I8
    masts_full: I8
    lowered: Flag  # a galley's mast, out of harm's way


@inlined
def mast_points(rig: Rig) -> int:
    return rig.masts * rig.each_mast - rig.mast_damage


@inlined
def hurt_rig(rig: Rig, masts: int, rigging: int) -> None:
    rig.mast_damage = min(rig.mast_damage + masts, rig.masts * rig.each_mast)
    rig.rigging = max(0, rig.rigging - rigging)


@inlined
def mast_totters(rig: Rig) -> bool:
    return rig.masts > 0 and rig.mast_damage >= rig.each_mast and not rig.lowered


@kernel
def lose_mast(ref: Referee, ship: Ship, rig: Rig) -> None:
    """It takes its points of damage over the side, and its share of what rigging is left."""
    lost = (2 * rig.rigging + rig.masts) // (2 * rig.masts)
    rig.rigging -= lost
    rig.masts -= 1
    rig.mast_damage = min(max(0, rig.mast_damage - rig.each_mast), rig.masts * rig.each_mast)
    note(ref, MAST_FELL, ship, rig.masts, lost)
