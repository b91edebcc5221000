"""Who may sit at the table. A ticket is a seat's secret link, and what its holder has chosen."""

import secrets
from collections.abc import Collection
from typing import Literal

from msgspec import Struct, field

from navalsim.logs.sides import side_of
from navalsim.play.session import Session

Role = Literal["referee", "player", "screen"]


class Ticket(Struct, eq=False):
    name: str
    role: Role = "player"
    side: str = ""
    ship: str | None = None  # without one, a player has every ship of her side that has no ticket of its own
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    ready: bool = False
    every_round: bool = False  # she wants no round to run on
    dice: list[str] = field(default_factory=list)  # the rolls that she makes by hand
    throws: int = 0  # how many she has made in the coming round
    cause: str = ""  # why play last stopped, if the story does not say


def tickets_for(game: Session, singled_out: Collection[str], earlier: list[Ticket], anew: bool) -> list[Ticket]:
    """The referee's, the players' and the shared screen's. A seat that was there `earlier` keeps its link.

    A side that is wholly the players' has one ticket, apart from the ships that are `singled_out`. Unless the seats are
    given out `anew`, none of the earlier ones is taken away.
    """
    sides = sides_now(game)
    players = [] if anew else [ticket for ticket in earlier if ticket.role == "player"]
    players += [Ticket(ship, side=sides[ship], ship=ship) for ship in game.players if ship in singled_out]
    for ship in game.players:
        if holder_of(players, ship, side := sides[ship]) is None:
            whole = all(other in game.players for other in sides if sides[other] == side)
            players.append(Ticket(side, side=side) if whole else Ticket(ship, side=side, ship=ship))
    had = {(ticket.role, ticket.side, ticket.ship): ticket for ticket in earlier}
    wanted = [Ticket("referee", "referee"), *players, Ticket("screen", "screen")]
    return [had.get((ticket.role, ticket.side, ticket.ship), ticket) for ticket in wanted]


def holder_of(tickets: list[Ticket], ship: str, side: str) -> Ticket | None:
    """Whose a ship is, while she flies this side's colours."""
    ours = {ticket.ship: ticket for ticket in tickets if ticket.side == side}
    return ours.get(ship, ours.get(None))


def sides_now(game: Session) -> dict[str, str]:
    """Each ship's side after the last round."""
    ships = zip(game.header["ships"], game.recorder.rounds[-1]["ships"], strict=True)
    return {ship["name"]: side_of(ship, sheet) for ship, sheet in ships}
