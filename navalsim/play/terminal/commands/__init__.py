"""The commands of `navalsim play`. Each module here declares some with `@command`."""

import importlib
import pkgutil

from navalsim.errors import InputError
from navalsim.play.session import Unsaved
from navalsim.play.terminal.commands.orders import give_orders
from navalsim.play.terminal.commands.registry import COMMANDS, command_named
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")


def obey(table: Table, words: Words) -> None:
    """Raises InputError if the game cannot be saved; or, having changed nothing, for a wrong command."""
    first = words.left[0]
    verb = command_named(first)
    words.letters = table.letters
    # A ship may be named "Go" or "Next Wave", or have the letter G.
    rest = Words(words.left, words.letters if len(first) == 1 and len(words.left) > 1 else None)
    hailed = rest.maybe_ship(table.session.names, table.order_words) and (
        len(rest.left) < len(words.left) - 1 or rest.maybe(table.order_words)
    )
    if not verb or hailed:
        give_orders(table, words)
        return
    try:
        COMMANDS[verb].run(table, Words(words.left[1:], words.letters))
    except Unsaved as error:
        if verb in ("go", "next", "undo", "redo"):
            table.show()
        raise InputError(f"Not saved. {error}. `save FILE` keeps the game in another place.") from None
