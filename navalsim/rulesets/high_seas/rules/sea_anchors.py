"""Sea anchors: her own, against a storm, and those that raiders make fast to her."""

from navalsim.engine.core import Orders, Ship, in_action
from navalsim.engine.dice import chance
from navalsim.engine.hexes import turn
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, Flag, ShipRecord
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import RAM, Refusal, Way, refuse
from navalsim.rulebook.orders import NOBODY

from .boats import Boats
from .creatures import Monsters
from .repairs import Duties

CLEAR_AWAY = purpose("clear_snare")
STREAMED = event("sea_anchors", streamed=int, to_stop=int)
SNARE_CUT = event("snare_cut", left=int)


class Drag(ShipRecord):
    stock: I16  # ready made, streamed or not; her boats can serve as more
    streamed: I16
    fouled: I16  # made fast to her by raiders
    to_stop: I16
    netted: Flag
    circling: Flag  # one of theirs is on her side


@inlined
def is_snared(drag: Drag) -> bool:
    return drag.netted or drag.fouled > 0


@inlined
def slowed(speed: int, drag: Drag) -> int:
    return 0 if drag.netted else speed * max(0, drag.to_stop - drag.streamed - drag.fouled) // drag.to_stop


@phase
def stream_sea_anchors(ref: Referee, ship: Ship, orders: Duties, way: Way, drag: Drag, boats: Boats) -> None:
    """Before the helm."""
    if in_action(ship):
        wanted = min(orders.sea_anchors, drag.stock + boats.aboard)
        if wanted != drag.streamed:
            drag.streamed = wanted
            note(ref, STREAMED, ship, wanted, drag.to_stop)
        way.dragged = drag.netted or drag.streamed + drag.fouled >= drag.to_stop


@phase
def ride_to_sea_anchors(ref: Referee, ship: Ship, way: Way, drag: Drag) -> None:
    """After the helm. Any drag at all takes her below ramming speed."""
    if in_action(ship):
        free, way.pace = way.pace, slowed(way.pace, drag)
        if way.pace < free and way.ramming != NOBODY:
            way.ramming = NOBODY
            refuse(ref, ship, RAM, Refusal.TOO_SLOW)


@phase
def clear_snares(ref: Referee, ship: Ship, orders: Orders, crew: Crew, drag: Drag, table: Monsters) -> None:
    """Before the helm. What is left on her side drags her head round."""
    if not (is_snared(drag) and in_action(ship)):
        return
    drag.fouled = min(drag.fouled, drag.to_stop)
    if orders.cut and not crew.melees:
        before = drag.fouled + drag.netted
        for anchor in range(drag.fouled):
            drag.fouled -= chance(ref, ship, CLEAR_AWAY, table.hack_percent, 1 + anchor)
        drag.netted = drag.netted and not chance(ref, ship, CLEAR_AWAY, table.hack_percent)
        if drag.fouled + drag.netted < before:
            note(ref, SNARE_CUT, ship, drag.fouled + drag.netted)
    drag.circling &= drag.fouled > 0
    if drag.circling and ship.speed:
        ship.heading = turn(ship.heading, 1)
