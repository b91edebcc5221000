"""What a captain does about secrets: lying in wait, playing a part, and not mistaking a search for a flight.

These follow his other orders, in the battle as his side knows it.
"""

from navalsim.engine.batch import State
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.hexes import advance, dot
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each, Flag, ShipRecord
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.mechanics.sight.disguise import BARE_WAY, Guise, Ruse
from navalsim.mechanics.sight.search import Search
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import ANYONE, NO_HEADING, NOBODY
from navalsim.scenario.setup import Setup

SPRING_RANGE = 3  # hexes at which he throws off the disguise
PATIENCE = 30  # rounds for which he feigns surrender to an enemy who does not come alongside
LOITERING = 50  # percent of her seeming speed at which he lets himself be caught


class Ambush(ShipRecord):
    waits: Flag  # she starts at rest, and stays so until her side sights an enemy
    anchored: Flag
    lying_low: Flag  # working: she is to do nothing this round that would give her away


def set_ambushes(template: State, setup: Setup) -> None:
    for given, ambush in zip(setup.ships, template.each(Ambush), strict=True):
        ambush.waits, ambush.anchored = given.entry.start != "under-way", given.entry.start == "anchored"


@phase_in_action
def keep_running(ship: Ship, orders: Orders, search: Search) -> None:
    """Before his other orders. One who has shaken off the enemy that he ran from does not go looking for her."""
    if orders.flee and not search.engaged[ship.party]:
        orders.by_captain = False


@phase_in_action
def own_up_to_searching(ship: Ship, orders: Orders, ambush: Ambush, search: Search) -> None:
    """He cannot tell when a verdict is near, so he always says whether he is running. It is never from a guess."""
    if orders.by_captain and not search.engaged[ship.party]:
        orders.flee = False
    orders.by_captain = orders.by_captain or not orders.flee
    if ambush.waits and search.seeks[ship.party] and not search.met[ship.party]:
        orders.steer, orders.speed, orders.anchor, orders.row = NO_HEADING, 0, ambush.anchored, -1


@phase_in_action
def play_the_part(
    battle: BattleState,
    sea: Sea,
    search: Search,
    ship: Ship,
    orders: Orders,
    ruse: Ruse,
    guise: Guise,
    ambush: Ambush,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
) -> None:
    """He holds his fire until the enemy is close aboard. To one who comes on he is a slow trader, and then a prize."""
    ruse.feign = ambush.lying_low = False
    if not guise.masked:
        return
    orders.within = min(orders.within, SPRING_RANGE) if orders.within else SPRING_RANGE
    nearest = nearest_foe(battle, ship, ships, neighbours) if search.sighted[ship.party] else NOBODY
    if nearest == NOBODY:
        ambush.lying_low, orders.speed = True, min(orders.speed, guise.pace)
        ruse.feign = 0 < guise.feigned < PATIENCE
        return
    foe = ships[nearest]
    apart, hunted = range_to(ship, foe), not (guise.passed_by >> (foe.party & 15)) & 1
    dq, dr = advance(foe.heading, 0, 2)
    coming = foe.speed > 0 and dot(dq, dr, ship.q - foe.q, ship.r - foe.r) > 0
    ambush.lying_low = apart > SPRING_RANGE
    if guise.feigned:
        ruse.feign = ambush.lying_low and guise.feigned < PATIENCE and ship.hull >= guise.struck_at
    elif ambush.lying_low and coming and not (orders.flee or orders.strike):
        ruse.feign = guise.feigns and hunted and apart <= foe.reach + foe.speed // 100
        orders.speed = min(orders.speed, guise.pace * LOITERING // 100 if hunted else guise.pace)
        if hunted and not sea.rows:
            orders.steer = NO_HEADING
    if ruse.feign:
        orders.speed, orders.fire, orders.grapple = BARE_WAY, ANYONE, ANYONE
        orders.steer = orders.steer if sea.rows else NO_HEADING
    elif guise.feigned:
        orders.within = 0
