"""Storm damage, in its printed order: half the rigging, the other half, the masts sprung, each mast, the rudder,
the sea anchors; and then she is swamped."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Cause, Ship, in_action, swims
from navalsim.engine.dice import roll
from navalsim.engine.hexes import turn
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.motion.way import Way, be_carried

from .boats import Boats
from .irons import Irons, Mishap, risk_irons
from .leaks import doom
from .rigging import Rig, hurt_rig, lose_mast, mast_points
from .sailing import Sails
from .sea_anchors import Drag


class Loss(IntEnum):
    HALF_THE_RIGGING = 0
    THE_RIGGING = 1
    MASTS_SPRUNG = 2
    MAST = 3
    RUDDER = 4
    SEA_ANCHOR = 5
    SWAMPED = 6


STORM = purpose("storm_damage")
WEATHERED = event("storm_weathered", chance=int, roll=int)
STORM_DAMAGE = event("storm_struck", loss=Loss, points=int, chance=int, roll=int)
BROACHED = event("broached")


class Storms(Table):
    percent: Annotated[Ints, np.int32, 18]
    roll_rounds: I32
    rigging_percent: I32
    masts_percent: I32
    drift_speed: I32


class Strain(ShipRecord):
    rounds: I16  # of gale since her last roll
    build_percent: I16  # scales her chance: a galley's or a boat's; 0 for a creature
    upkeep_percent: I8  # added to it, for her maintenance
    step: I8  # the next `Loss`, as far as MAST
    broached: Flag  # she lies across the seas, past help from any sea anchor


@inlined
def in_a_gale(battle: BattleState, table: Storms) -> bool:
    return bool(table.percent[battle.force] > 0)


@phase
def drive_before_the_gale(
    battle: BattleState, ship: Ship, way: Way, sails: Sails, strain: Strain, drag: Drag, table: Storms
) -> None:
    """After the helm: a ship that cannot make way goes to leeward, unless a sea anchor holds her."""
    adrift = not (way.best and way.pace) and not (way.held or way.irons or drag.streamed)
    if (
        in_a_gale(battle, table)
        and in_action(ship)
        and strain.build_percent
        and (adrift or (strain.broached and sails.rudderless))
    ):
        be_carried(way, turn(battle.wind, 6), 0 if way.held else table.drift_speed)


@phase
def weather_the_storm(
    ref: Referee,
    ship: Ship,
    strain: Strain,
    way: Way,
    sails: Sails,
    rig: Rig,
    drag: Drag,
    boats: Boats,
    leaks: Leaks,
    harm: Harm,
    table: Storms,
    irons: Irons,
) -> None:
    if not (in_a_gale(ref.battle, table) and strain.build_percent and swims(ship)):
        return
    strain.rounds += 1
    if strain.rounds >= table.roll_rounds:
        strain.rounds = 0
        percent = table.percent[ref.battle.force] * strain.build_percent // 100 + strain.upkeep_percent
        percent, face = min(max(percent, 0), 100), roll(ref, ship, STORM, 100)
        if face > percent:
            note(ref, WEATHERED, ship, percent, face)
        else:
            loss = _next_loss(strain, rig, sails, drag)
            damage = _suffer(loss, rig, sails, drag, boats, leaks, harm, table)
            note(ref, STORM_DAMAGE, ship, loss, damage, percent, face)
            strain.step = min(loss + 1, Loss.MAST.value) if not rig.lowered else strain.step
            if loss == Loss.MAST:
                lose_mast(ref, ship, rig)
                risk_irons(ref, ship, way, irons, Mishap.MAST, 100)
    strain.broached &= sails.rudderless
    if sails.rudderless and not (drag.streamed or strain.broached):
        strain.broached, sails.maneuver_rounds = True, 0
        ship.heading = turn(ref.battle.wind, 3 if turn(ship.heading, -ref.battle.wind) < 6 else -3)
        note(ref, BROACHED, ship)


@kernel
def _next_loss(strain: Strain, rig: Rig, sails: Sails, drag: Drag) -> int:
    """What she has lost already, or has stowed, is passed over."""
    if rig.masts and not rig.lowered:
        return strain.step if rig.rigging else max(int(strain.step), Loss.MASTS_SPRUNG.value)
    if not sails.rudderless:
        return Loss.RUDDER.value
    return Loss.SEA_ANCHOR.value if drag.streamed and not strain.broached else Loss.SWAMPED.value


@kernel
def _suffer(
    loss: int, rig: Rig, sails: Sails, drag: Drag, boats: Boats, leaks: Leaks, harm: Harm, table: Storms
) -> int:
    """Gives the points of rigging or masts that it cost her."""
    damage = 0
    if loss <= Loss.THE_RIGGING:
        first = (rig.rigging_full * table.rigging_percent + 50) // 100
        damage = min(first if loss == Loss.HALF_THE_RIGGING else rig.rigging_full - first, rig.rigging)
        hurt_rig(rig, 0, damage)
    elif loss == Loss.MASTS_SPRUNG:
        damage = min((rig.masts * rig.each_mast * table.masts_percent + 50) // 100, mast_points(rig))
        hurt_rig(rig, damage, 0)
    elif loss == Loss.RUDDER:
        sails.rudderless, sails.maneuver_rounds = True, 0
    elif loss == Loss.SEA_ANCHOR:
        boats.aboard -= boats.aboard > 0 and not drag.stock
        drag.stock, drag.streamed = max(0, drag.stock - 1), drag.streamed - 1
    elif loss == Loss.SWAMPED:
        doom(leaks, harm, Cause.WEATHER)
    return damage
