"""How a command is declared."""

from collections.abc import Callable, Iterable

from attrs import frozen

from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words

Action = Callable[[Table, Words], None]
Offers = Callable[[Table, list[str]], Iterable[str]]  # what Tab suggests, given the words typed after the command


@frozen
class Command:
    usage: str  # its first word is the command's name
    help: str
    run: Action
    offers: Offers


COMMANDS: dict[str, Command] = {}
_SHORT_FORMS = {"n": "next", "g": "go", "q": "quit", "exit": "quit", "?": "help"}


def command_named(typed: str) -> str | None:
    name = _SHORT_FORMS.get(typed.lower(), typed.lower())
    return name if name in COMMANDS else None


def command(usage: str, help: str, offers: Offers = lambda table, typed: ()) -> Callable[[Action], Action]:
    def declare(run: Action) -> Action:
        COMMANDS[usage.split()[0]] = Command(usage, help, run, offers)
        return run

    return declare


def ship_names(table: Table, typed: list[str]) -> Iterable[str]:
    return table.session.names
