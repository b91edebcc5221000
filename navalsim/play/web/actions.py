"""Carrying out what a player or the referee asks. Raises Refused or InputError, and then changes nothing."""

from contextlib import suppress
from typing import Any, assert_never

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.logs.types import Orders
from navalsim.play.orders import give
from navalsim.play.seat import Seat
from navalsim.play.session import EVERY_ROLL
from navalsim.play.web import requests as asks
from navalsim.play.web.requests import Refused, TooLate
from navalsim.play.web.table import Table
from navalsim.play.web.tickets import Ticket
from navalsim.rulebook.orders import Word
from navalsim.telling.library import rolls_for

MOST_RULINGS = 200  # in a round
_OVER = "the battle is over"


def require_open_orders(table: Table) -> None:
    if table.game.recorder.over:
        raise TooLate(_OVER)
    if table.running:
        raise TooLate("the round is being played")


def seat_commanding(table: Table, ticket: Ticket, ship: str, or_her_captain: bool = False) -> Seat:
    """The refusal is the same for an enemy, seen or not, and for a name that no ship has."""
    require_open_orders(table)
    if ship not in table.ships_of(ticket):
        raise Refused(403, "you have no such ship in action")
    if not or_her_captain and ship not in table.game.players:
        raise InputError(f"{ship} is in her captain's hands")
    return table.seats[ticket.side]


def act_for_player(table: Table, ticket: Ticket, action: asks.PlayersAction) -> None:
    match action:
        case asks.Order():
            _order(seat_commanding(table, ticket, action.ship), action.ship, action.orders)
            ticket.ready = False
        case asks.Heed():
            seat = seat_commanding(table, ticket, action.ship)
            hint = hint_for(seat, action.ship)
            for word in seat.orders_of(action.ship):
                _withdraw(seat, action.ship, word)
            seat.orders[action.ship] = seat.orders.get(action.ship, {}) | hint
            ticket.ready = False
        case asks.Command():
            seat = seat_commanding(table, ticket, action.ship, or_her_captain=True)
            seat.hand_over([ship for ship in seat.players if ship != action.ship] + [action.ship] * action.taken)
            ticket.ready = False
        case asks.Ready():
            require_open_orders(table)
            ticket.ready = action.ready
        case asks.Prefer():
            if table.running:
                raise TooLate("the round is being played")
            known = [EVERY_ROLL, *rolls_for(table.game.setup.book.name), *ticket.dice]
            if stray := [roll for roll in action.dice if roll not in known]:
                raise InputError(names.unknown("roll", stray[0], known))
            ticket.every_round, ticket.dice = action.every_round, list(dict.fromkeys(action.dice))
        case asks.Throw():
            _throw(table, ticket, action)
        case _:
            assert_never(action)


def hint_for(seat: Seat, ship: str) -> Orders:
    return {word: value for word, value in seat.hint()[ship].items() if word in seat.words}


def _order(seat: Seat, ship: str, asked: Orders) -> None:
    if stray := [word for word in asked if word not in seat.words]:
        raise InputError(names.unknown("order", stray[0], seat.words))
    if given := {word: _plain(seat, seat.words[word], value) for word, value in asked.items() if value is not None}:
        give(seat, ship, given)
    for word in asked.keys() - given.keys():
        _withdraw(seat, ship, word)


def _plain(seat: Seat, word: Word, value: Any) -> Any:
    """As a log would spell it."""
    try:
        number = word.encode(value, seat.setup.known)
    except ValueError as error:
        raise InputError(f"{word.name}: {error}") from None
    return value if isinstance(value, list) or value is False else word.decode(number, seat.setup.known)


def _withdraw(seat: Seat, ship: str, word: str) -> None:
    """An order that stands from an earlier round is countermanded, if it has a value for that."""
    seat.orders.setdefault(ship, {}).pop(word, None)
    meaning = seat.words[word]
    for value in (False, True, "full", meaning.blank) if word in seat.orders_of(ship) else ():
        with suppress(ValueError):
            if meaning.encode(value, seat.setup.known) == meaning.blank:
                seat.orders[ship][word] = value
                return


def _throw(table: Table, ticket: Ticket, throw: asks.Throw) -> None:
    awaited, faces = table.awaited_roll, table.kept.coming.faces
    if awaited is None or awaited.ticket is not ticket or throw.number != ticket.throws:
        raise TooLate("that roll is not being waited for")
    if len(throw.faces) > awaited.roll.count:
        raise InputError(f"that is {len(throw.faces)} dice, and she rolls {awaited.roll.count}")
    awaited.roll.check(throw.faces)
    faces.append(throw.faces)
    ticket.throws += 1
    table.awaited_roll = None


def act_for_referee(table: Table, action: asks.RefereesAction) -> None:
    game = table.game
    match action:
        case asks.Go():
            if game.recorder.over:
                raise TooLate(_OVER)
            table.dice_waived, table.awaited_roll = table.dice_waived or table.awaited_roll is not None, None
            if not table.running:
                table.close_orders(action.run_on)
        case asks.Hold():
            table.kept.held = action.held
            if action.held and table.running:
                table.kept.coming.rounds_to_run = 1
        case asks.Undo():
            if action.to >= game.recorder.round:
                raise InputError(f"round {action.to + 1} has not been played")
            game.undo(game.recorder.round - action.to)
            table.moved_on()
        case asks.Redo():
            game.redo(1)
            table.moved_on()
        case asks.Rule():
            require_open_orders(table)
            if action.number != len(game.edits):
                raise TooLate("another ruling has been made since then")
            if len(game.edits) >= MOST_RULINGS:
                raise InputError(f"a round may have at most {MOST_RULINGS} rulings")
            game.rule(action.edit)
        case asks.Retract():
            require_open_orders(table)
            if action.number != len(game.edits) - 1:
                raise TooLate("that is not the last ruling")
            game.edits.pop()
        case asks.PlayOn():
            game.recorder.play_on(action.rounds)
            table.moved_on()
        case _:
            assert_never(action)
