"""Lying at anchor or hove to, for rulesets in which a ship otherwise starts and stops at once."""

from navalsim.engine.core import Orders, Ship, in_action
from navalsim.engine.dice import throw
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, Dice, ShipRecord, Table
from navalsim.mechanics.motion.way import Held, LyingStill, Way, lies_at_rest

CAPSTAN = purpose("capstan")
GETTING_UNDER_WAY = event("getting_under_way", rounds=int)
ANCHORED, WEIGHING_ANCHOR = event("anchored"), event("weighing_anchor", rounds=int)


class GettingUnderWay(Table):
    weigh_anchor_rounds: Dice
    fill_rounds: I32


class Mooring(ShipRecord):
    rounds: I16  # before she is free to move; 0 while she means to stay


@phase
def ride_at_anchor(
    ref: Referee, ship: Ship, orders: Orders, way: Way, mooring: Mooring, table: GettingUnderWay, still: LyingStill
) -> None:
    """Before the helm. A ship that is still making sail is held as an anchor would hold her."""
    if in_action(ship) and not (way.held or orders.anchor) and lies_at_rest(way, still) and table.fill_rounds:
        way.held, mooring.rounds = Held.ANCHORED.value, table.fill_rounds + 1
        note(ref, GETTING_UNDER_WAY, ship, table.fill_rounds)
    if not ((orders.anchor or way.held & Held.ANCHORED) and in_action(ship)):
        return
    if orders.anchor:
        if mooring.rounds or not way.held & Held.ANCHORED:
            note(ref, ANCHORED, ship)
        way.held, mooring.rounds = way.held | Held.ANCHORED, 0
        return
    if not mooring.rounds:
        mooring.rounds = throw(ref, ship, CAPSTAN, table.weigh_anchor_rounds) + 1
        note(ref, WEIGHING_ANCHOR, ship, mooring.rounds - 1)
    mooring.rounds -= 1
    if not mooring.rounds:
        way.held &= ~Held.ANCHORED.value
