"""A served game: whose each ship is, who is ready, and playing the round when all are. It knows nothing of HTTP."""

import itertools
from collections.abc import Iterator
from functools import partial

from navalsim.battle.recording import wind_of
from navalsim.errors import InputError
from navalsim.logs.log import Log
from navalsim.logs.side_view import SideView
from navalsim.logs.types import Round
from navalsim.play.real_dice import Roll
from navalsim.play.seat import Seat
from navalsim.play.session import EVERY_ROLL, Session
from navalsim.play.situation import Contact, contacts_in
from navalsim.play.stop_conditions import LONGEST_GO, Watch
from navalsim.play.web.seats_file import Coming, Kept, fingerprint, write_kept
from navalsim.play.web.tickets import Ticket, holder_of, sides_now
from navalsim.scenario.model import MOST_ROUNDS


class RollAwaited(Exception):
    """The round cannot go on until a player has thrown these dice."""

    def __init__(self, ticket: Ticket, roll: Roll, question: str) -> None:
        self.ticket, self.roll, self.question = ticket, roll, question


class Table:
    def __init__(self, game: Session, kept: Kept) -> None:
        """It takes up whatever was `kept` for the coming round, unless the game has gone on elsewhere since."""
        self.game, self.kept = game, kept
        self.players = [ticket for ticket in kept.tickets if ticket.role == "player"]
        self.awaited_roll: RollAwaited | None = None
        self.dice_waived = False  # the referee will not wait for any in this round
        self.unsaved = self.failure = ""  # for the referee
        self._watches: dict[str, Watch] | None = None
        self._contacts: dict[str, list[Contact]] = {}
        self._shared: SideView | None = None
        self._shared_rounds: list[Round] = []  # the true ones that it has taken in
        if set(game.asked) != set(self._rolls_by_hand()):
            for ticket in self.players:
                ticket.dice = list(game.asked)
        if kept.coming.after != fingerprint(game.log()):
            self._new_turn()
        if kept.coming.playing_on:
            game.recorder.play_on(kept.coming.playing_on)
        for edit in kept.coming.edits:
            game.rule(edit)
        self.seats = {side: Seat(game, side) for side in dict.fromkeys(ticket.side for ticket in self.players)}
        self._share_out_ships()
        for side, seat in self.seats.items():
            seat.orders = kept.coming.orders.get(side, {})

    def _share_out_ships(self) -> None:
        """A ship that has gone over to a side with no player goes to her captain."""
        self._holders: dict[str, Ticket | None] = {}
        sheets = self.game.recorder.rounds[-1]["ships"]
        for (ship, side), sheet in zip(sides_now(self.game).items(), sheets, strict=True):
            if sheet["fate"] == "afloat":
                self._holders[ship] = holder_of(self.players, ship, side)
        self.game.players = [ship for ship in self.game.players if self._holders.get(ship, True)]

    def ships_of(self, ticket: Ticket) -> list[str]:
        """Those in action, whether or not she has handed them to their captains."""
        return [ship for ship, holder in self._holders.items() if holder is ticket]

    def contacts_for(self, side: str) -> list[Contact]:
        """Finding them reads the whole log, so it is done once a turn."""
        if side not in self._contacts:
            self._contacts[side] = contacts_in(self.seats[side].log())
        return self._contacts[side]

    def is_awaited(self, ticket: Ticket) -> bool:
        return not self.game.recorder.over and any(ship in self.game.players for ship in self.ships_of(ticket))

    @property
    def running(self) -> bool:
        return self.kept.coming.rounds_to_run > 0

    @property
    def due(self) -> bool:
        """Whether `play` should be called."""
        if self.game.recorder.over or self.awaited_roll:
            return False
        everyone = all(ticket.ready for ticket in self.players if self.is_awaited(ticket))
        return self.running or (everyone and not self.kept.held and any(ticket.ready for ticket in self.players))

    def close_orders(self, run_on: bool) -> None:
        in_action = any(self._holders.values())
        stepping = not run_on or any(ticket.every_round and self.ships_of(ticket) for ticket in self.players)
        self.kept.coming.rounds_to_run = 1 if stepping else LONGEST_GO if in_action else MOST_ROUNDS

    def play(self) -> None:
        """Play one round, or as far as the next roll that a player makes."""
        if not self.running:
            self.close_orders(run_on=True)
        if self._watches is None:
            self._watches = {side: Watch(seat) for side, seat in self.seats.items()}
        for seat in self.seats.values():
            seat.seal()
        self.game.asked, self.failure = self._rolls_by_hand(), ""
        try:
            self.game.play_round(partial(self._faces_for, iter(self.kept.coming.faces)))
        except RollAwaited as awaited:
            self.awaited_roll = awaited
            return
        watches, left = self._watches, self.kept.coming.rounds_to_run - 1
        self.moved_on()
        if self.game.recorder.over:
            return
        causes = {side: watch.reason_to_stop() for side, watch in watches.items()}
        for ticket in self.players:
            ticket.cause = causes[ticket.side] or ""
        if left and all(cause is None for cause in causes.values()):
            self._watches, self.kept.coming.rounds_to_run = watches, left

    def _rolls_by_hand(self) -> list[str]:
        return list(dict.fromkeys(itertools.chain.from_iterable(ticket.dice for ticket in self.players)))

    def _faces_for(self, thrown: Iterator[list[int]], roll: Roll) -> list[int]:
        """The round is begun afresh after each throw, and comes to the same rolls in the same order."""
        ticket = self._holders.get(roll.ship or "")
        if ticket is None or not {roll.purpose, EVERY_ROLL} & set(ticket.dice):
            return []
        if (faces := next(thrown, [] if self.dice_waived else None)) is None:
            raise RollAwaited(ticket, roll, roll.question())
        return faces

    def stop(self) -> None:
        """Open the orders again, with none lost."""
        self.kept.coming.rounds_to_run, self.kept.coming.faces = 0, []
        self.awaited_roll, self.dice_waived, self._watches = None, False, None
        for ticket in self.players:
            ticket.ready, ticket.throws, ticket.cause = False, 0, ""

    def moved_on(self) -> None:
        """Call it when a round has been played or taken back."""
        self._new_turn()
        self._share_out_ships()
        for seat in self.seats.values():
            seat.refresh()

    def _new_turn(self) -> None:
        self.kept.turn += 1
        self._contacts.clear()
        self.kept.coming = Coming(fingerprint(self.game.log()))
        self.stop()

    def save(self) -> None:
        """The log goes first: orders that a crash leaves behind it are then known for old. A failure ends nothing."""
        coming = self.kept.coming
        coming.orders = {side: seat.orders for side, seat in self.seats.items()}
        coming.edits, coming.playing_on = self.game.edits, self.game.recorder.playing_on
        self.game.asked, self.unsaved = self._rolls_by_hand(), ""
        try:
            self.game.save()
            write_kept(self.game.file.path, self.kept)
        except InputError as error:
            self.unsaved = str(error)

    def log_for(self, ticket: Ticket) -> Log:
        """All of the battle that this seat may be sent."""
        if ticket.role == "player":
            return self.seats[ticket.side].log()
        return self._as_ruled() if ticket.role == "referee" else self._common_knowledge()

    def _as_ruled(self) -> Log:
        """With the referee's edits shown, though they belong to the next round."""
        log = self.game.log()
        if self.game.edits:
            last = log.rounds[-1]
            with self.game.as_ruled() as recorder:
                pairs = zip(last["ships"], recorder.sheets(), strict=True)
                ships = [now | {"path": was["path"] if was["at"] == now["at"] else []} for was, now in pairs]
                log.rounds[-1] = last | {"ships": ships, "wind": wind_of(recorder.batch)}
        return Log(self.game.header, log.rounds, log.result)

    def _common_knowledge(self) -> Log:
        """What every player knows; with no players, what every side does."""
        log, seen = self.game.log(), self._shared_rounds
        if self._shared is None or seen != log.rounds[: len(seen)]:
            self._shared, seen = SideView(log.header, *(self.seats or self.game.setup.known["sides"])), []
        for record in log.rounds[len(seen) :]:
            self._shared.add(record)
        self._shared_rounds = log.rounds
        return self._shared.log(log.result)
