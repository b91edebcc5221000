"""Turning by distance moved: an allowance builds up in degrees as she goes, and is spent 30 at a time."""

from navalsim.engine.core import Orders, Ship
from navalsim.engine.gauge import Gauge
from navalsim.engine.hexes import headings_between, turn
from navalsim.engine.journal import HEADING, Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Flag, ShipRecord, Table
from navalsim.mechanics.motion.way import STEER, Held, Refusal, Way, refuse
from navalsim.rulebook.orders import NO_HEADING

SWUNG = event("swung", heading=HEADING, degrees=int, wanted=HEADING)
RODE = event("rode", anchored=bool)


class Turning(Table):
    rowed_degrees: I32
    rowed_in: I32
    sailed_degrees: I32
    sailed_in: I32
    kept_degrees: I32
    still_degrees: I32


class Tiller(ShipRecord):
    allowance: I16  # degrees
    tenths: I8  # of a further degree
    wanted: I8  # the heading that she is still coming round to, or NO_HEADING
    jammed: I16  # rounds before she can steer again
    no_anchor: Flag
    under_way: Flag  # at the start


@inlined
def points_in_hand(way: Way, tiller: Tiller) -> int:
    return 0 if way.held or tiller.jammed else min(6, tiller.allowance // 30)


@inlined
def put_helm_over(ref: Referee, ship: Ship, way: Way, tiller: Tiller, orders: Orders) -> None:
    """Before she moves, she turns as far towards the heading last ordered as her allowance goes."""
    if orders.anchor or way.held & Held.ANCHORED:
        _tend_anchor(ref, ship, way, tiller, orders.anchor)
    if orders.steer != NO_HEADING and (way.held or tiller.jammed):
        refuse(ref, ship, STEER, Refusal.HELD_FAST if way.held else Refusal.NO_RUDDER)
    elif orders.steer != NO_HEADING:
        tiller.wanted = orders.steer
    if tiller.wanted == NO_HEADING:
        return
    points = min(points_in_hand(way, tiller), headings_between(ship.heading, tiller.wanted))
    if points:
        clockwise = turn(tiller.wanted, -ship.heading)
        # With the new heading dead astern, she turns away from the wind.
        starboard = clockwise < 6 or (clockwise == 6 and turn(ship.heading, -ref.battle.wind) < 6)
        ship.heading = turn(ship.heading, points if starboard else -points)
        tiller.allowance -= 30 * points
        note(ref, SWUNG, ship, ship.heading, 30 * points, tiller.wanted)
    if ship.heading == tiller.wanted:
        tiller.wanted = NO_HEADING


@kernel
def _tend_anchor(ref: Referee, ship: Ship, way: Way, tiller: Tiller, ordered: bool) -> None:
    wanted = ordered and not tiller.no_anchor
    if bool(wanted) != bool(way.held & Held.ANCHORED):
        way.held ^= Held.ANCHORED.value
        note(ref, RODE, ship, wanted)


@inlined
def gain_steerage(tiller: Tiller, speed: int, rowed: bool, table: Turning) -> None:
    """After a round's move of `speed` hundredths of a hex."""
    degrees, inches = (table.rowed_degrees, table.rowed_in) if rowed else (table.sailed_degrees, table.sailed_in)
    earned = (3 * speed * degrees + 5 * inches) // (10 * inches) if speed else 10 * table.still_degrees
    kept = min(10 * tiller.allowance + tiller.tenths, 10 * table.kept_degrees)
    tiller.allowance, tiller.tenths = divmod(min(kept + earned, 3_600), 10)
    tiller.jammed = max(0, tiller.jammed - 1)


ALLOWANCE_GAUGE = Gauge("allowance", Tiller, "allowance", most=360)
