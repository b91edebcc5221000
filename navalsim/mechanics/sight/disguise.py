"""Disguises: feigning surrender, and being found out."""

from enum import IntEnum

from navalsim.engine.core import BattleState, Fate, Orders, Ship, at_war, in_action, range_to
from navalsim.engine.journal import Referee, event, note, word
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I16, I32, Each, Flag, OrderRecord, ShipRecord, Table
from navalsim.mechanics.motion.way import Held, Way, refuse
from navalsim.mechanics.sight.light import UNLIMITED, Light
from navalsim.rulebook.orders import NOBODY


class GivenAway(IntEnum):
    LOOKED_AT = 0
    FIRED = 1
    REHOISTED = 2


DROPPED, FEIGNED = event("disguise_dropped", how=GivenAway), event("feigned")
FEIGN, NO_DISGUISE = word("feign"), word("no disguise")
BARE_WAY = 100  # hundredths of a hex. To heave to in earnest might leave her helpless for an hour


class Disguises(Table):
    close_look: I32


class Ruse(OrderRecord):
    feign: Flag


class Guise(ShipRecord):
    feigned: I16  # the rounds for which she has seemed to have struck
    struck_at: I16  # her hull when she began to
    pace: I16  # the best speed of what she seems to be, in hundredths of a hex
    passed_by: I16  # a bit for each party that leaves what she seems to be alone
    masked: Flag
    conjuring: Flag  # she has cast a spell or the like, which no trader would
    feigns: Flag  # her captain may


@inlined
def seeming_fate(ship: Ship, guise: Guise) -> int:
    return Fate.STRUCK.value if in_action(ship) and guise.masked and guise.feigned > 0 else int(ship.fate)


@inlined
def seems_hostile(ship: Ship, other: Ship, guise: Guise) -> bool:
    """Whether a ship takes the other, whose guise this is, for one that she may attack."""
    if guise.masked and other.party != ship.party:
        return not (guise.passed_by >> ship.party) & 1
    return at_war(ship, other)


@kernel
def unmask(ref: Referee, ship: Ship, guise: Guise, how: int) -> None:
    guise.masked, guise.feigned = False, 0
    note(ref, DROPPED, ship, how)


@phase_in_action
def feign_surrender(ref: Referee, ship: Ship, orders: Orders, ruse: Ruse, guise: Guise) -> None:
    """She spills her wind, with her colours down. To hoist them again is to give the game away."""
    if ruse.feign and guise.masked:
        if not guise.feigned:
            guise.struck_at = ship.hull
            note(ref, FEIGNED, ship)
        guise.feigned, orders.speed = min(guise.feigned + 1, 30_000), min(orders.speed, BARE_WAY)
    elif guise.feigned:
        unmask(ref, ship, guise, GivenAway.REHOISTED)
    elif ruse.feign:
        refuse(ref, ship, FEIGN, NO_DISGUISE)


@phase
def see_through_disguises(
    ref: Referee,
    battle: BattleState,
    light: Light,
    ship: Ship,
    orders: Orders,
    way: Way,
    guise: Guise,
    ships: Each[Ship],
    table: Disguises,
) -> None:
    """It comes after the round's shooting, so that her first broadside is a surprise."""
    if not guise.masked or not takes_part(battle, ship):
        return
    close = table.close_look if light.visibility == UNLIMITED else min(table.close_look, light.visibility)
    reach = min(ship.reach, orders.within) if orders.within else ship.reach
    # `quiet` is 0 only in a round in which somebody was shot at.
    looked_at, fired = way.held & Held.LASHED != 0, guise.conjuring
    shooting = battle.round > 0 and not battle.quiet and orders.fire != NOBODY and not looked_at
    for other in ships:
        if takes_part(battle, other) and (at_war(ship, other) or at_war(other, ship)):
            apart, meant = range_to(ship, other), orders.fire < 0 or orders.fire == other.index
            looked_at = looked_at or apart <= close
            fired = fired or (shooting and meant and apart <= reach)
    if fired or looked_at:
        unmask(ref, ship, guise, GivenAway.FIRED.value if fired else GivenAway.LOOKED_AT.value)


@inlined
def takes_part(battle: BattleState, ship: Ship) -> bool:
    """She is in action, or was until this round."""
    return in_action(ship) or (ship.fate > Fate.AWAITED and ship.left == battle.round)
