"""The options that show a battle as a page or a picture, which `run`, `replay` and `fork` share."""

import tempfile
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import asdict, frozen

from navalsim.cli import options
from navalsim.cli.progress import showing_progress
from navalsim.errors import InputError
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.logs.log import Log
    from navalsim.logs.odds import Odds

_PANEL = "Page and pictures"
Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Write the replay page: one file to send.", rich_help_panel=_PANEL),
]
Open = Annotated[bool, typer.Option("--open", help="Open the replay page in a browser.", rich_help_panel=_PANEL)]
WithOdds = Annotated[
    bool,
    typer.Option(
        "--odds", help="Find each side's chances round by round, and the turning points.", rich_help_panel=_PANEL
    ),
]
Png = Annotated[
    Path | None, typer.Option("--png", metavar="FILE", help="Draw it on the hex grid.", rich_help_panel=_PANEL)
]
As = Annotated[
    str | None, typer.Option("--as", metavar="SIDE", help="Show only what this side knows. A log is always whole.")
]


def known_to(side: str | None, log: "Log", odds: bool, round: int | None = None) -> "Log":
    """What is to be shown: the log, or a side's view of it up to a round."""
    from navalsim.logs.side_view import as_known_to

    check_view(side, [each["name"] for each in log.header["sides"]], odds)
    return log if side is None else as_known_to(log, side, round)


def check_view(side: str | None, sides: list[str], odds: bool) -> None:
    from navalsim.logs.side_view import side_named

    if side is not None:
        side_named(side, sides)
        if odds:
            raise InputError("--odds are worked out from the whole battle, so they cannot be shown with --as")


@frozen
class Showing:
    html: Path | None
    open: bool
    odds: bool
    png: Path | None

    def write(self, log: "Log", round: int | None = None, odds: "Odds | None" = None) -> None:
        """The page and the picture, if they were asked for."""
        page = self._write_page(log, odds, round) if self.html or self.open else None
        if self.png:
            from navalsim.views.pictures.battle import draw_battle

            draw_battle(log, self.png, round)
        if page and self.open and not webbrowser.open(page.resolve().as_uri()):
            terminal.warn(f"No browser could be started. The page is at {page}")

    def show(self, log: "Log", as_json: bool, verbose: bool, round: int | None = None, **more: Any) -> None:
        """Write the files that were asked for, then report the battle. `more` is added to the JSON."""
        from navalsim.views.battle import print_battle
        from navalsim.views.strength import print_odds, turning_points

        odds = _odds_of(log) if self.odds else None
        self.write(log, round, odds)
        if as_json:
            if odds:
                more["odds"] = asdict(odds) | {
                    "sides": [side["name"] for side in log.header["sides"]],
                    "turning_points": [asdict(turn) for turn in turning_points(log, odds)],
                }
            terminal.print_json(log.summary(round) | more)
        else:
            print_battle(log, verbose, round)
            if odds:
                print_odds(log, odds)

    def _write_page(self, log: "Log", odds: "Odds | None", round: int | None) -> Path:
        from navalsim.views.page import write_page

        # The browser reads it after we have gone, so it is left for the system to clear away.
        path = self.html or Path(tempfile.mkdtemp(prefix="navalsim-")) / "replay.html"
        write_page(log, path, odds, round)
        return path


def _odds_of(log: "Log") -> "Odds":
    from navalsim.logs.odds import odds_of

    with options.verifying("No odds can be found, because the log fails verification"), showing_progress() as progress:
        return odds_of(log, progress=progress)
