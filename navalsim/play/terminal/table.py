"""What the commands share: the game, the ship whose orders are being given, and the screen."""

from collections.abc import Callable
from pathlib import Path

from navalsim.errors import InputError
from navalsim.play.session import Session
from navalsim.play.terminal import screen
from navalsim.scenario.setup import Setup
from navalsim.views import terminal
from navalsim.views.battle import print_standing


class Table:
    def __init__(self, session: Session, read: Callable[[str], str], html: Path | None = None) -> None:
        self.session, self.read, self.html = session, read, html
        self.done = False
        self.chosen: str | None = None

    @property
    def setup(self) -> Setup:
        return self.session.setup

    @property
    def ship(self) -> str | None:
        """The ship that orders go to, unless they name another."""
        commanded = self.session.commanded()
        return self.chosen if self.chosen in commanded else next(iter(commanded), None)

    def show(self) -> None:
        if self.html:
            from navalsim.views.page import write_page

            write_page(
                self.session.log(), self.html, round=self.session.recorder.round, live=not self.session.recorder.over
            )
        if self.session.recorder.over:
            terminal.say()
            print_standing(self.session.log())
            terminal.say(f"\nThe log is {self.session.file.path}. You may still `undo`, or `quit`.", "dim")
        else:
            screen.show_round(self.session, self.ship)

    def require_play(self) -> None:
        if self.session.recorder.over:
            raise InputError("the battle is over; `undo` takes back its last round")
