"""The harpax: manning it, and hauling in the ship that it holds. The shot itself is a way to grapple."""

from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.hexes import bearing
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Held, Refusal, Way, be_carried
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import NOBODY

from .batteries import Battery, Engines
from .gunnery import ballistas_manned


@phase
def winch_in(sea: Sea, ship: Ship, way: Way, grapples: Grapples, ships: Each[Ship]) -> None:
    """After the helm: a ship that holds another by a harpax hauls the two together, unless something else holds her."""
    if grapples.lines and way.held == Held.LASHED and range_to(ship, ships[grapples.target]) > sea.alongside:
        target = ships[grapples.target]
        be_carried(way, (bearing(target.q - ship.q, target.r - ship.r) + 2) // 4 * 2 % 12, 100)


@phase_in_action
def man_the_harpax(
    battle: BattleState,
    ship: Ship,
    orders: Orders,
    way: Way,
    crew: Crew,
    battery: Battery,
    grapples: Grapples,
    table: Engines,
) -> None:
    """After movement. It is shot from a ballista, and needs no ships to have touched."""
    if grapples.has_harpax and orders.grapple != NOBODY:
        battle.touching = True
        grapples.harpax_idle = crew.melees > 0 or not ballistas_manned(ship, way, crew, battery, table)
        unable = Refusal.IN_A_MELEE.value if crew.melees else Refusal.NO_HANDS.value
        grapples.why_idle = Refusal.IN_IRONS.value if way.irons else unable
