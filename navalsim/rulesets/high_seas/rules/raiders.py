"""Marine raiders, who stop a ship with a net or with sea anchors, and board her."""

from enum import IntEnum

from navalsim.engine.core import Orders, Ship, in_action
from navalsim.engine.dice import chance
from navalsim.engine.journal import SHIP, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, Each, Table
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.strokes import REST
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import NOBODY

from .batteries import Battery, Engines
from .careening import Bilge
from .creatures import Attack, Creature, CreatureOrders, Monsters, is_raider
from .gunnery import ballistas_manned
from .oars import Oars
from .quarry import foe_within
from .sailing import Sails
from .sea_anchors import Drag


class Snare(IntEnum):
    MISSED = 0
    HULL = 1
    OARS = 2
    RUDDER = 3
    ANCHORS = 4
    ONE_MORE = 5


CLINGING = 100  # lines: they are all over her sides, and no cutting will be rid of them
SNARE, SWIVEL = purpose("snare"), purpose("swivel")
SNARED = event("snared", target=SHIP, how=Snare)
SWIVELS = event("swivels", Blow("people", "felled", "ship"), by=SHIP, ballistas=int, felled=int)


class Raiders(Table):
    snare_percent: I32
    anchors: I32
    slow_speed: I32
    ballista_percent: I32


@phase
def raid(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    own: CreatureOrders,
    orders: Orders,
    grapples: Grapples,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    ways: Each[Way],
    drags: Each[Drag],
    sails: Each[Sails],
    oars: Each[Oars],
    crews: Each[Crew],
    bilges: Each[Bilge],
    table: Raiders,
    monsters: Monsters,
) -> None:
    """Before the grapples and the melees. They board a ship that is stopped, and try to stop one that is not."""
    if not is_raider(creature):
        return
    ways[ship.index].rammed = NOBODY
    recovering, creature.recovering = creature.recovering, max(0, creature.recovering - 1)
    order = own.attack if in_action(ship) else NOBODY
    aboard = grapples.lines > 0 and in_action(ships[grapples.target])
    if grapples.lines and not aboard:
        orders.flee = False  # she has just given up, and they do not run from a deck that they have won
    prey = grapples.target if aboard else foe_within(ref.battle, ship, order, ships, neighbours, 1)
    orders.cut = order == NOBODY
    if prey == NOBODY or orders.cut or orders.flee:
        return
    if aboard or ways[prey].held or ways[prey].pace <= table.slow_speed:
        grapples.target, grapples.lines = prey, CLINGING
        orders.board, ref.battle.touching = prey, True
    elif not recovering:
        ancient, rowing = bilges[prey].light, oars[prey].stroke != REST
        how = _snare(ref, ship, creature, prey, ancient, rowing, table)
        _make_fast(how, drags[prey], sails[prey], crews[prey], table)
        creature.prey, creature.has_snared, ref.battle.quiet = prey, how != Snare.MISSED, 0
        creature.recovering = 0 if creature.has_snared else monsters.recover_rounds
        note(ref, SNARED, ship, prey, how)


@kernel
def _snare(ref: Referee, ship: Ship, creature: Creature, prey: int, ancient: bool, rowing: bool, table: Raiders) -> int:
    """An ancient galley's hull is too clean for a net, though her oars are not; and she has two steering oars."""
    if creature.attack == Attack.SEA_ANCHORS and creature.has_snared and creature.prey == prey:
        return Snare.ONE_MORE.value
    if not chance(ref, ship, SNARE, table.snare_percent):
        return Snare.MISSED.value
    if creature.attack == Attack.SEA_ANCHORS:
        return Snare.ANCHORS.value if ancient else Snare.RUDDER.value
    return Snare.HULL.value if not ancient else Snare.OARS.value if rowing else Snare.MISSED.value


@kernel
def _make_fast(how: int, drag: Drag, sails: Sails, crew: Crew, table: Raiders) -> None:
    if how == Snare.HULL or how == Snare.OARS:
        drag.netted = True
    elif how != Snare.MISSED:
        drag.fouled += 1 if how == Snare.ONE_MORE else table.anchors
    if how == Snare.RUDDER:
        sails.rudderless, sails.maneuver_rounds = True, 0
        drag.circling = not crew.rowed


@phase
def swivel_ballistas(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    grapples: Grapples,
    crew: Crew,
    harm: Harm,
    orders: Each[Orders],
    ships: Each[Ship],
    ways: Each[Way],
    crews: Each[Crew],
    batteries: Each[Battery],
    table: Raiders,
    artillery: Engines,
) -> None:
    """Of all the artillery of a ship that raiders are boarding, only her ballistas can be turned on them."""
    if not (is_raider(creature) and grapples.lines and crew.melees) or orders[grapples.target].fire == NOBODY:
        return
    prey = grapples.target
    ballistas, felled = ballistas_manned(ships[prey], ways[prey], crews[prey], batteries[prey], artillery), 0
    for ballista in range(ballistas):
        felled += chance(ref, ship, SWIVEL, table.ballista_percent, ballista)
    if felled:
        harm.people, harm.pending = harm.people + felled, True
        note(ref, SWIVELS, ship, prey, ballistas, felled)
