"""Reading commands: from a terminal, with completion and history, or from a pipe."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from navalsim import grid
from navalsim.battle.edits import editable
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.shell_quoting import command_line
from navalsim.play.session import Session, Unsaved
from navalsim.play.terminal.commands import Commands
from navalsim.play.terminal.words import Words, sentences_of
from navalsim.rulebook.orders import ChoiceWord, HeadingWord, NameWord, ShipWord
from navalsim.views import terminal


def sit(session: Session, html: Path | None) -> None:
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    commands = Commands(session, _from_pipe, html)
    read: Callable[[str], str] = _from_pipe
    if interactive:
        read = PromptSession[str](completer=Suggester(commands), complete_style=CompleteStyle.READLINE_LIKE).prompt
        commands.read = PromptSession[str]().prompt
    commands.show()
    warned = False
    while not commands.done:
        try:
            for words in sentences_of(read(names.in_order(f"{commands.ship or 'Referee'}> "))):
                if not commands.done:
                    commands.run(words)
        except InputError as error:
            terminal.warn(error, "red")
        except KeyboardInterrupt:
            if not interactive:
                raise
            terminal.say(f"Stopped before round {session.recorder.round + 1}. `quit` leaves.", "dim")
        except EOFError:
            commands.done = True
        if commands.done and interactive and not warned and (trouble := _trouble_saving(session)):
            terminal.warn(f"Not saved. {trouble}. `save FILE` keeps it elsewhere; `quit` again leaves.", "red")
            commands.done, warned = False, True
    if trouble := _trouble_saving(session):
        raise InputError(f"the game is not saved. {trouble}. {_rescue(session, html)}")
    if not session.recorder.over:
        lost = " What was typed since is not." if session.pending else ""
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
    return command_line(["navalsim", "play", str(session.file.path), *bots, *(["--html", str(html)] if html else [])])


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
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session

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
        setup, ships = self.session.setup, self.session.names
        orders = self.session.words
        if not typed:
            return [*orders, *self.commands.verbs, *self.session.players]
        verb, first, last = typed[0].lower(), len(typed) == 1, typed[-1].lower()
        if verb == "set":
            things = editable(self.session.recorder.simulator) | {"from": grid.COMPASS, "force": (), "hits": ()}
            return [*ships, *setup.known["people"], "wind"] if first else things.get(last, things)
        if verb in self.commands.verbs:
            return {
                "help": ["orders", *orders, *self.commands.verbs],
                "dice": ["all", "none", *self.commands.rolls()],
                "roll": [*self.commands.rolls(), *ships],
                "settle": ships if first or last in ("takes", "repels") else ["takes", "repels", "lost", "felled"],
                **dict.fromkeys(("auto", "take"), (*ships, *(side.name for side in setup.sides), "all")),
                **dict.fromkeys(("map", "sheet"), ships),
            }.get(verb, ())
        match orders.get(names.find(last, orders) or ""):
            case HeadingWord():
                return grid.COMPASS
            case ChoiceWord() as word:
                return word.choices
            case NameWord() as word:
                return setup.known.get(word.name, ())
            case ShipWord():
                return [*ships, "at will", "hold"] if last == "fire" else [*ships, "any", "none"]
        return ["full"] if last == "speed" else orders
