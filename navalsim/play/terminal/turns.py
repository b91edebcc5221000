"""Several sides at one terminal: each gives its orders in turn, unseen by the others."""

from collections.abc import Sequence

from navalsim.play.real_dice import Roller
from navalsim.play.seat import Seat
from navalsim.play.stop_conditions import Watch
from navalsim.play.terminal.table import Table
from navalsim.views import terminal

_CLEAR_SCROLLBACK = "\x1b[3J"


class Turns:
    def __init__(self, table: Table, seats: Sequence[Seat]) -> None:
        self.table, self.seats, self.game = table, seats, seats[0].game
        self._round = self.game.recorder.round
        self._sealed: dict[str, tuple[int, Watch | None]] = {}  # by side: the most rounds to play, and when to stop
        self._told = dict.fromkeys((seat.side for seat in seats), self._round)

    def seal(self, rounds: int, watch: Watch | None, ask: Roller) -> None:
        """Seal the orders of the side at the table. After the last side's, play until any of them would stop."""
        seat = self.table.session
        assert isinstance(seat, Seat)
        if self._round != self.game.recorder.round:
            self._round, self._sealed = self.game.recorder.round, {}
        seat.seal()
        self._sealed[seat.side] = rounds, watch
        if waiting := [each for each in self._playing() if each.side not in self._sealed]:
            self._call(waiting[0], f"Orders are sealed for {seat.side}.")
            return
        try:
            self._play(ask)
        finally:
            if self._round != self.game.recorder.round:
                self._sealed = {}
                played = f"Round {self.game.recorder.round} has been played."
                for each in self.seats if self.game.recorder.over else (self._playing() or self.seats)[:1]:
                    self._call(each, played)

    def _playing(self) -> list[Seat]:
        for seat in self.seats:
            seat.refresh()
        return [seat for seat in self.seats if seat.commanded()]

    def _play(self, ask: Roller) -> None:
        for _ in range(min(rounds for rounds, _ in self._sealed.values())):
            self.game.play_round(ask)
            self._playing()
            self.game.save()
            # Every watch is asked, since each compares this round with the last.
            causes = [watch.reason_to_stop() for _, watch in self._sealed.values() if watch]
            if self.game.recorder.over or any(cause is not None for cause in causes):
                return

    def _call(self, seat: Seat, news: str) -> None:
        """Nothing of one side's is left on the screen when the next sits down."""
        if self.game.recorder.over and seat is not self.seats[0]:
            self.table.read("Press Enter when you have read this. ")
        if (console := terminal.console()).is_terminal:
            console.clear()
            console.file.write(_CLEAR_SCROLLBACK)
        terminal.say(news, "bold")
        self.table.read(f"Pass the terminal to {seat.side}, and press Enter. ")
        self.table.sit_down(seat, self._told[seat.side])
        self._told[seat.side] = self.game.recorder.round
        self.table.show()
