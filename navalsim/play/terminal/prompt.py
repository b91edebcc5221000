"""Reading commands: from a terminal, with completion and history, or from a pipe."""

import contextlib
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.shortcuts import CompleteStyle

from navalsim import grid
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.shell_quoting import command_line
from navalsim.play.seat import Seat
from navalsim.play.session import Session, Unsaved
from navalsim.play.terminal.commands import obey
from navalsim.play.terminal.commands.registry import COMMANDS
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.turns import Turns
from navalsim.play.terminal.words import Words, sentences_of
from navalsim.rulebook.errands import PlacesWord
from navalsim.rulebook.modules import options_for
from navalsim.rulebook.orders import ChoiceWord, HeadingWord, NameWord, ShipWord
from navalsim.views import terminal


def sit(session: Session, html: Path | None, sides: Sequence[str] = ()) -> None:
    """The screen shows the whole battle, unless some `sides` are to be shown only what each knows."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    seats = [Seat(session, side) for side in sides]
    table = Table(seats[0] if seats else session, _from_pipe, html)
    table.seal = Turns(table, seats).seal if len(seats) > 1 else None
    read: Callable[[str], str] = _from_pipe
    if interactive:
        history = DummyHistory() if table.seal else None  # or one side could call up the other's orders
        read = PromptSession[str](
            completer=Suggester(table), complete_style=CompleteStyle.READLINE_LIKE, history=history
        ).prompt
        table.read = PromptSession[str]().prompt
    table.show(opening=True)
    warned = False
    while not table.done:
        try:
            for words in sentences_of(read(names.in_order(f"{table.ship or 'Referee'}> "))):
                if not table.done:
                    obey(table, words)
        except InputError as error:
            terminal.warn(error, "red")
        except KeyboardInterrupt:
            if not interactive:
                raise
            terminal.say(f"Stopped before round {session.recorder.round + 1}. `quit` leaves.", "dim")
        except EOFError:
            table.done = True
        if table.done and interactive and not warned and (trouble := _trouble_saving(session)):
            terminal.warn(f"Not saved. {trouble}. `save FILE` keeps it elsewhere; `quit` again leaves.", "red")
            table.done, warned = False, True
    with contextlib.suppress(InputError, OSError):  # the game matters more than its page
        table.write_page()
    if trouble := _trouble_saving(session):
        raise InputError(f"the game is not saved. {trouble}. {_rescue(session, html)}")
    if not session.recorder.over:
        lost = " What was typed since is not." if session.pending or table.session.pending else ""
        terminal.say(f"Saved to round {session.recorder.round}.{lost} To go on: {_to_go_on(session, html)}")


def _trouble_saving(session: Session) -> Unsaved | None:
    try:
        if not session.file.holds(session.log()):
            session.save()
    except Unsaved as error:
        return error
    return None


def _rescue(session: Session, html: Path | None) -> str:
    """Nobody is there to name another place, so the system's folder for temporary files is tried."""
    try:
        session.save_as(Path(tempfile.mkdtemp(prefix="navalsim-")) / "game.jsonl")
    except (InputError, OSError):
        return "No other place could be written either. During play, `save FILE` keeps a game on another disk."
    kept = f"All of it, to round {session.recorder.round}, is in {session.file.path}; move it somewhere safe."
    return f"{kept} To go on: {_to_go_on(session, html)}"


def _to_go_on(session: Session, html: Path | None) -> str:
    bots = [word for bot in session.recorder.simulator.bots for word in ("--bot", str(bot))]
    code = [*bots, *options_for(session.setup.book.modules)]
    return command_line(["navalsim", "play", str(session.file.path), *code, *(["--html", str(html)] if html else [])])


def _from_pipe(prompt: str) -> str:
    """Each line is shown after its prompt, so that the output reads as a game."""
    if not (line := sys.stdin.readline()):
        raise EOFError
    line = line.lstrip("\ufeff").strip()
    terminal.say(prompt + line, "dim")
    if line.startswith("#"):
        return ""
    if re.search(r"[\0\ud800-\udfff]", line):
        raise InputError("this line is not UTF-8 text; save the commands as UTF-8")
    return line


class Suggester(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """A name may have spaces, so the longest ending of the line that begins a suggestion is the one completed."""
        line = document.text_before_cursor.rpartition(";")[2]
        for start in (place for place in range(len(line) + 1) if not place or line[place - 1] == " "):
            begun = line[start:].casefold()
            found = [word for word in self._after(Words.of(line[:start]).left) if word.casefold().startswith(begun)]
            if found:
                yield from (Completion(names.in_order(word), start - len(line)) for word in dict.fromkeys(found))
                return

    def _after(self, typed: list[str]) -> Iterable[str]:
        setup, ships = self.table.session.setup, self.table.session.names
        orders = self.table.session.words
        if not typed:
            return [*orders, *COMMANDS, *self.table.session.players, *self.table.groups]
        verb, last = typed[0].lower(), typed[-1].lower()
        if verb in COMMANDS:
            return COMMANDS[verb].offers(self.table, typed[1:])
        match orders.get(names.find(last, orders) or ""):
            case HeadingWord():
                return grid.COMPASS
            case ChoiceWord() as word:
                return word.choices
            case NameWord() as word:
                return setup.known.get(word.name, ())
            case PlacesWord():
                return ()
            case ShipWord():
                return [*ships, "at will", "hold"] if last == "fire" else [*ships, "any", "none"]
        return ["full"] if last == "speed" else orders
