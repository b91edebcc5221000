"""One thread that owns the table, does what is asked of it in turn, and keeps every open screen up with it."""

import contextvars
import itertools
import queue
import threading
import traceback
from collections.abc import Callable, Generator
from concurrent.futures import Future
from enum import IntEnum
from functools import partial
from typing import Any, Protocol, assert_never

import msgspec

from navalsim.engine.modes import Mode, running
from navalsim.errors import InputError
from navalsim.play.web import requests as asks
from navalsim.play.web.actions import act_for_player, act_for_referee, hint_for, seat_commanding
from navalsim.play.web.advice import menu_for, plan_for
from navalsim.play.web.requests import Refused, TooLate
from navalsim.play.web.status import status_for
from navalsim.play.web.table import Table
from navalsim.play.web.tickets import Ticket
from navalsim.views import terminal
from navalsim.views.page.contents import Feed, contents_of

MOST_SCREENS = 8  # for a seat. One more takes the place of the oldest, which may be a phone that has lost the network
Steps = Generator[None, None, Any]


class Screen(Protocol):
    ticket: Ticket

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


class _Priority(IntEnum):
    GAME = 0
    PLAN = 1
    MENU = 2


def message(kind: str, value: object) -> bytes:
    """A server-sent event."""
    return b"event: %b\ndata: %b\n\n" % (kind.encode(), msgspec.json.encode(value))


class Hub:
    """Its public methods may be called from any thread."""

    def __init__(self, table: Table, at_rest: Callable[[], None] = lambda: None) -> None:
        """`at_rest` is called when play has stopped at a new round."""
        self.table, self._at_rest, self._rested = table, at_rest, -1
        self._jobs: queue.PriorityQueue[tuple[int, int, Callable[[], None] | None]] = queue.PriorityQueue()
        self._arrivals = itertools.count()
        self._told: dict[Screen, bytes] = {}  # the status that each was last sent
        self._feeds: dict[tuple[str, str], tuple[object, Feed]] = {}  # by role and side, with what it was last fed
        self._round_queued = False
        # The context holds this command's claim on the log.
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=[self._work], daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._queue(_Priority.GAME, self._tell_all)

    def stop(self) -> None:
        """The job in hand is finished first, so nothing is left half saved."""
        self._jobs.put((-1, next(self._arrivals), None))
        self._thread.join()

    def ask(self, ticket: Ticket, request: asks.AnyRequest) -> Future[Any]:
        """The answer raises Refused or InputError if the request is not carried out."""
        if ticket.role != ("referee" if isinstance(request, asks.RefereesAction) else "player"):
            raise Refused(403, "that is not for this seat")
        answer: Future[Any] = Future()
        answer.set_running_or_notify_cancel()
        priority = _Priority.PLAN if isinstance(request, asks.Question) else _Priority.GAME
        priority = _Priority.MENU if isinstance(request, asks.Menu) else priority
        self._step(priority, self._carry_out(ticket, request), answer)
        return answer

    def join(self, screen: Screen) -> None:
        self._queue(_Priority.GAME, partial(self._join, screen))

    def leave(self, screen: Screen) -> None:
        self._queue(_Priority.GAME, partial(self._leave, screen))

    def _queue(self, priority: _Priority, job: Callable[[], None]) -> None:
        self._jobs.put((priority, next(self._arrivals), job))

    def _work(self) -> None:
        while job := self._jobs.get()[2]:
            try:
                job()
            except Exception:
                terminal.warn(traceback.format_exc())

    def _step(self, priority: _Priority, steps: Steps, answer: Future[Any]) -> None:
        """Long work is done a step at a time, so that an order or a round never waits for all of it."""
        place = next(self._arrivals)

        def step() -> None:
            try:
                next(steps)
                self._jobs.put((priority, place, step))
            except StopIteration as done:
                answer.set_result(done.value)
            except Exception as error:
                answer.set_exception(error)

        self._jobs.put((priority, place, step))

    def _carry_out(self, ticket: Ticket, request: asks.AnyRequest) -> Steps:
        # A hold must be able to catch rounds that are running on.
        if request.turn != self.table.kept.turn and not isinstance(request, asks.Hold):
            raise TooLate
        if isinstance(request, asks.Question):
            return (yield from self._answer(ticket, request))
        if isinstance(request, asks.RefereesAction):
            act_for_referee(self.table, request)
        else:
            act_for_player(self.table, ticket, request)
        self._changed()
        return {}

    def _answer(self, ticket: Ticket, question: asks.Question) -> Steps:
        seat, ship = seat_commanding(self.table, ticket, question.ship), question.ship
        match question:
            case asks.Hint():
                return {"orders": hint_for(seat, ship)}
            case asks.Plan():
                with running(Mode.BACKGROUND):
                    return plan_for(seat, ship)
            case asks.Menu():
                orders, steps = seat.orders_of(ship), menu_for(seat, ship)
                while question.turn == self.table.kept.turn and orders == seat.orders_of(ship):
                    try:
                        with running(Mode.BACKGROUND):
                            next(steps)
                    except StopIteration as done:
                        return done.value
                    yield
                raise TooLate
            case _:
                assert_never(question)

    def _play(self) -> None:
        self._round_queued = False
        if not self.table.due:
            return
        try:
            self.table.play()
        except Exception as error:  # a bot's, perhaps. The game stands, and the referee is told
            self.table.stop()
            self.table.failure = f"The round could not be played: {error}"
            terminal.warn(self.table.failure if isinstance(error, InputError) else traceback.format_exc(), "red")
        self._changed()

    def _changed(self) -> None:
        """No screen hears of a change until it is saved."""
        unsaved = self.table.unsaved
        self.table.save()
        if self.table.unsaved not in ("", unsaved):
            terminal.warn(self.table.unsaved, "red")
        self._tell_all()

    def _tell_all(self) -> None:
        if self.table.due and not self._round_queued:
            self._round_queued = True
            self._queue(_Priority.GAME, self._play)
        online = list(dict.fromkeys(screen.ticket for screen in self._told))
        for ticket in online:
            self._feed(ticket)
        statuses = {ticket: message("status", status_for(self.table, ticket, online)) for ticket in online}
        for screen, told in self._told.items():
            if statuses[screen.ticket] != told:  # or its coming would show that an enemy had given an order
                self._told[screen] = statuses[screen.ticket]
                screen.send(statuses[screen.ticket])
        if not self.table.running and self._rested != self.table.kept.turn:
            self._rested = self.table.kept.turn
            self._at_rest()

    def _feed(self, ticket: Ticket) -> None:
        """Send what is new in the battle to every screen that has the same view as this seat."""
        view = ticket.role, ticket.side
        moment = self.table.kept.turn, list(self.table.game.edits) if ticket.role == "referee" else None
        fed, feed = self._feeds.get(view, (None, Feed()))
        if fed != moment:
            self._feeds[view] = moment, feed
            news = message("battle", feed.update(self.table.log_for(ticket)))
            for screen in self._told:
                if (screen.ticket.role, screen.ticket.side) == view:
                    screen.send(news)

    def _join(self, screen: Screen) -> None:
        hers = [other for other in self._told if other.ticket is screen.ticket]
        if len(hers) >= MOST_SCREENS:
            del self._told[hers[0]]
            hers[0].send(message("replaced", None))
            hers[0].close()
        self._feed(screen.ticket)
        screen.send(message("battle", contents_of(self.table.log_for(screen.ticket))))
        self._told[screen] = b""
        self._tell_all()

    def _leave(self, screen: Screen) -> None:
        if self._told.pop(screen, None) is not None:
            self._tell_all()
