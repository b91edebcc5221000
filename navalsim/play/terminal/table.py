"""What the commands share: the game, the ship whose orders are being given, and the screen."""

from collections.abc import Callable
from pathlib import Path

from navalsim.errors import InputError
from navalsim.play.real_dice import Roller
from navalsim.play.session import Session
from navalsim.play.stop_conditions import Watch
from navalsim.play.terminal import screen
from navalsim.play.terminal.hexmap import letters_for
from navalsim.rulebook.errands import ERRANDS
from navalsim.scenario.setup import Setup


class Table:
    def __init__(self, session: Session, read: Callable[[str], str], html: Path | None = None) -> None:
        self.session, self.read, self.html = session, read, html
        self.done = False
        self.seal: Callable[[int, Watch | None, Roller], None] | None = None  # where several sides take turns
        self.chosen: str | None = None
        self.order_words = [*(word.name for word in session.setup.book.orders), *ERRANDS]
        self.last_stop = self._told = session.recorder.round  # before the latest rounds; and how far they are told

    @property
    def setup(self) -> Setup:
        return self.session.setup

    @property
    def letters(self) -> dict[str, str]:
        """By name, each ship's mark on the map."""
        return letters_for(self.setup)

    @property
    def groups(self) -> dict[str, list[str]]:
        """The names under which several ships can be given one order."""
        return self.setup.groups if "all" in self.session.names else {"all": self.session.names} | self.setup.groups

    @property
    def ship(self) -> str | None:
        """The ship that orders go to, unless they name another."""
        commanded = self.session.commanded()
        return self.chosen if self.chosen in commanded else next(iter(commanded), None)

    def sit_down(self, session: Session, told: int) -> None:
        """Another side takes the terminal. It has been told the story so far."""
        self.session, self.chosen, self.last_stop, self._told = session, None, told, told

    def tell(self) -> None:
        """Print the story of the rounds that are not yet told."""
        screen.tell_story(self.session, self._untold())

    def _untold(self) -> int:
        since, self._told = min(self._told, self.session.recorder.round), self.session.recorder.round
        return since

    def show(self, cause: str = "", opening: bool = False) -> None:
        """The screen, under the story that is not yet told and the `cause` of stopping; or, `opening`, a recap."""
        self.write_page()
        if self.session.recorder.over:
            screen.show_ending(self.session, self._untold())
        elif opening:
            screen.show_opening(self.session, self.ship)
        else:
            screen.show_round(self.session, self.ship, self._untold(), cause)

    def write_page(self) -> None:
        """For a second screen, which reloads it until the players leave."""
        if self.html:
            from navalsim.views.page import write_page

            write_page(self.session.log(), self.html, round=self.session.recorder.round, live=not self.done)

    def require_play(self) -> None:
        if self.session.recorder.over:
            raise InputError(
                "the battle is over; `undo` takes back its last round, and `play on` sets the verdict aside"
            )
