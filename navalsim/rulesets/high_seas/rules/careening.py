"""Careening a ship, or beaching an ancient galley, so that the carpenters can reach her bottom."""

from navalsim.engine.core import Cause, Ship, in_action
from navalsim.engine.dice import chance
from navalsim.engine.hexes import advance
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.motion.way import Held, Refusal, Way, refuse
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at

from .leaks import capsize
from .refusals import BEACH, CAREEN, Hindrance
from .repairs import Duties, Work
from .sailing import Sails

TURTLE = purpose("turn_turtle")
LAYING_UP = event("laying_up", beached=bool, rounds=int)
LAID_UP = event("laid_up", beached=bool)
RIGHTED = event("righted", beached=bool)
TURNED_TURTLE = event("turned_turtle", chance=int)


class Careening(Table):
    most_force: I32
    rounds: I32


class Bilge(ShipRecord):
    heaved: I16  # rounds of work from floating upright
    beached: Flag  # and not careened
    light: Flag  # enough to be beached


@inlined
def by_a_beach(sea: Sea, chart: Each[Sounding], ship: Ship) -> bool:
    """Land lies in the next hex, or sand that dries."""
    for side in range(0, 12, 2):
        dq, dr = advance(side, 0, 1)
        ground = hazard_at(sea, chart, ship.q + dq, ship.r + dr, 1)
        if ground == Ground.LAND or ground == Ground.SAND:
            return True
    return False


@phase
def lay_up(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Duties,
    bilge: Bilge,
    way: Way,
    sails: Sails,
    work: Work,
    leaks: Leaks,
    harm: Harm,
    chart: Each[Sounding],
    table: Careening,
) -> None:
    """After the helm. The work goes on while the order stands, and is undone at the same pace."""
    wanted = orders.careen or orders.beach
    if not (in_action(ship) and (wanted or bilge.heaved)):
        return
    begun = not bilge.heaved
    if begun and not _begin(ref, sea, chart, ship, orders.beach, bilge, way, table):
        return
    was_dry = work.bottom_dry
    bilge.heaved = min(table.rounds, bilge.heaved + 1) if wanted else bilge.heaved - 1
    work.bottom_dry = bilge.heaved == table.rounds
    way.held = way.held | Held.LAID_UP if bilge.heaved else way.held & ~Held.LAID_UP.value
    way.pace = 0
    if work.bottom_dry and not was_dry:
        note(ref, LAID_UP, ship, bilge.beached)
    elif not bilge.heaved:
        note(ref, RIGHTED, ship, bilge.beached)
    at_risk = begun or ref.battle.gust or ref.battle.force > table.most_force
    if at_risk and not bilge.beached and chance(ref, ship, TURTLE, sails.irons_percent):
        note(ref, TURNED_TURTLE, ship, sails.irons_percent)
        capsize(leaks, harm, Cause.WEATHER)


@kernel
def _begin(
    ref: Referee, sea: Sea, chart: Each[Sounding], ship: Ship, beach: bool, bilge: Bilge, way: Way, table: Careening
) -> bool:
    order = BEACH if beach else CAREEN
    if beach and not (bilge.light and by_a_beach(sea, chart, ship)):
        refuse(ref, ship, order, Refusal.NOT_POSSIBLE_HERE)
    elif not beach and ref.battle.force > table.most_force:
        refuse(ref, ship, order, Hindrance.WIND_TOO_STRONG)
    elif way.held & (Held.LASHED | Held.SEIZED):
        refuse(ref, ship, order, Refusal.HELD_FAST)
    elif way.pace and not way.held:
        refuse(ref, ship, order, Hindrance.UNDER_WAY)
    else:
        bilge.beached = beach
        note(ref, LAYING_UP, ship, beach, table.rounds)
        return True
    return False


@phase
def leave_the_artillery(ship: Ship, bilge: Bilge, crew: Crew) -> None:
    """After the repairs have had their hands: no artillery can be served on a deck that is not level."""
    if bilge.heaved:
        crew.busy = spare_hands(ship, crew)
