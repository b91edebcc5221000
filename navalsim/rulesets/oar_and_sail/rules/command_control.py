"""Command control: how much of a deck the leaders' voices reach, and whether a new order is heeded in a melee."""

from navalsim.engine.core import Orders, Ship, in_action
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I16, I32, Flag, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew

RESPOND = purpose("respond")
UNHEEDED = event("unheeded")


class CommandControl(Table):
    feet_an_inch: I32
    lieutenant_less_in: I32
    melee_percent: I32
    height_ft: I32
    respond_in_6: I32


class BoardingOrders(OrderRecord):
    party: I16
    wreck: I8


class Leaders(ShipRecord):
    charisma: I8
    lieutenants: I8
    castle_ft: I8  # the height at which the leader stands while he defends
    needless: Flag  # her people are creatures
    # The orders that her people are acting on
    board: I16
    wreck: I8
    cut: Flag


@inlined
def commanded_feet(leaders: Leaders, boarding: bool, table: CommandControl) -> int:
    """The length of deck within range of the leader, or of a lieutenant who stands at the edge of his range.

        |--- lieutenant ---L------ leader ------L--- lieutenant ---|

    A leader who boards is in the melee. One who defends directs it from his castle, if he has one.
    """
    inch = table.feet_an_inch
    if boarding:
        radius = leaders.charisma * inch * table.melee_percent // 100
    else:
        radius = (leaders.charisma + leaders.castle_ft // table.height_ft) * inch
    return 2 * radius + leaders.lieutenants * max(0, radius - table.lieutenant_less_in * inch)


@phase_if("touching")
def pass_the_word(
    ref: Referee, ship: Ship, crew: Crew, orders: Orders, tasks: BoardingOrders, leaders: Leaders, table: CommandControl
) -> None:
    """People in a melee may carry on as they were. An order that stands gets a new roll each round."""
    changed = orders.board != leaders.board or orders.cut != leaders.cut or tasks.wreck != leaders.wreck
    doubtful = changed and crew.melees > 0 and in_action(ship) and not leaders.needless
    if doubtful and roll(ref, ship, RESPOND, 6) > table.respond_in_6:
        orders.board, orders.cut, tasks.wreck = leaders.board, leaders.cut, leaders.wreck
        note(ref, UNHEEDED, ship)
    leaders.board, leaders.cut, leaders.wreck = orders.board, orders.cut, tasks.wreck
