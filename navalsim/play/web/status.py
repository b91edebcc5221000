"""How the table stands, as each seat is told. assets/messages.d.ts has the same shapes for the browser.

A player's status draws only on her side's `Seat`. Of other sides it says only whether any of them is waited for.
"""

from collections.abc import Collection
from typing import Any

from navalsim.battle.edits import editable
from navalsim.logs.sides import friends_of
from navalsim.play.seat import Seat
from navalsim.play.session import hexes_between
from navalsim.play.situation import enemies_of, objectives_of
from navalsim.play.web.table import Table
from navalsim.play.web.tickets import Ticket
from navalsim.telling.library import rolls_for

Status = dict[str, Any]
_NEAR = 60  # hexes


def status_for(table: Table, ticket: Ticket, online: Collection[Ticket]) -> Status:
    own = _player(table, ticket) if ticket.role == "player" else {}
    return {
        "role": ticket.role,
        "name": ticket.name,
        "turn": table.kept.turn,
        "round": table.game.recorder.round + 1,
        "over": table.game.recorder.over,
        "running": table.running,
        "rolling": table.awaited_roll is not None,
        "held": table.kept.held,
        "trouble": bool(table.unsaved or table.failure),
        **_waiting_for(table, ticket),
        **(_referee(table, online) if ticket.role == "referee" else own),
    }


def _waiting_for(table: Table, ticket: Ticket) -> Status:
    """Only friends are named: a seat's name may be that of a ship that nobody has seen."""
    header, sides = table.game.header, [ticket.side] if ticket.side else table.seats
    late = [other for other in table.players if other is not ticket and table.is_awaited(other) and not other.ready]
    if table.running:
        late = [awaited.ticket] if (awaited := table.awaited_roll) and awaited.ticket is not ticket else []
    named = [
        other.name
        for other in late
        if ticket.role == "referee" or all(other.side in friends_of(header, side) for side in sides)
    ]
    return {"waitingFor": named, "waitingForOthers": len(named) < len(late)}


def _player(table: Table, ticket: Ticket) -> Status:
    seat, ships, awaited = table.seats[ticket.side], table.ships_of(ticket), table.awaited_roll
    header, sheets = seat.header, seat.sheets()
    contacts = table.contacts_for(ticket.side) if ships and not table.running else []
    roll = awaited and awaited.ticket is ticket
    return {
        "ready": ticket.ready,
        "alone": len(table.players) == 1,
        "cause": ticket.cause,
        "everyRound": ticket.every_round,
        "dice": ticket.dice,
        "rolls": [
            {"name": name, "what": telling.what, "usual": telling.usual}
            for name, telling in rolls_for(header["rules"]).items()
        ],
        "roll": {
            "number": ticket.throws,
            "question": awaited.question,
            "die": awaited.roll.die,
            "count": awaited.roll.count,
        }
        if awaited and roll
        else None,
        "ships": [
            {
                "name": ship,
                "commanded": ship in seat.players,
                "orders": seat.orders_of(ship) if ship in seat.players else {},
                "aim": objectives_of(header, sheets, ship),
                "nearest": _nearest_enemy(seat, ship),
                "contacts": [contact.text for contact in contacts if ship in contact.ships],
            }
            for ship in ships
        ],
    }


def _nearest_enemy(seat: Seat, ship: str) -> list[int] | None:
    """Her hex, unless it is too far off to be worth keeping on the screen."""
    sheets = seat.sheets()
    nearest = [sheets[enemy] for enemy in enemies_of(seat.header, sheets, ship)[:1]]
    return next((sheet["at"] for sheet in nearest if hexes_between(sheets[ship], sheet) <= _NEAR), None)


def _referee(table: Table, online: Collection[Ticket]) -> Status:
    game, rulings = table.game, []
    if game.edits:
        with game.recorder.trying(game.edits) as events:
            rulings = [game.story.line(0, event).text for event in events]
    return {
        "troubles": [words for words in (table.unsaved, table.failure) if words],
        "seats": [
            {
                "name": ticket.name,
                "ready": ticket.ready,
                "awaited": table.is_awaited(ticket),
                "online": ticket in online,
                "orders": [
                    {"ship": ship, "orders": table.seats[ticket.side].orders_of(ship)}
                    for ship in table.ships_of(ticket)
                    if ship in game.players
                ],
            }
            for ticket in table.players
        ],
        "question": table.awaited_roll and table.awaited_roll.question,
        "edits": len(game.edits),
        "rulings": rulings,
        "editable": editable(game.recorder.simulator),
        "forces": game.setup.book.forces,
        "hasSecrets": game.setup.has_secrets,
    }
