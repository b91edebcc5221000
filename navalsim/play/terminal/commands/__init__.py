"""The commands of `navalsim play`. Each module here declares some with `@command`."""

import importlib
import pkgutil

from navalsim.errors import InputError
from navalsim.play.session import Unsaved
from navalsim.play.terminal.commands.orders import give_orders
from navalsim.play.terminal.commands.registry import COMMANDS
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words

_SHORT_FORMS = {"n": "next", "g": "go", "q": "quit", "exit": "quit", "?": "help"}

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")


def obey(table: Table, words: Words) -> None:
    """Raises InputError if the game cannot be saved; or, having changed nothing, for a wrong command."""
    first = words.left[0].lower()
    verb = _SHORT_FORMS.get(first, first)
    # A ship may be named "Go" or "Next Wave".
    rest, orders = Words(words.left), [word.name for word in table.setup.book.orders]
    hailed = rest.maybe(table.session.names) and (len(rest.left) < len(words.left) - 1 or rest.maybe(orders))
    if verb not in COMMANDS or hailed:
        give_orders(table, words)
        return
    try:
        COMMANDS[verb].run(table, Words(words.left[1:]))
    except Unsaved as error:
        if verb in ("go", "next", "undo", "redo"):
            table.show()
        raise InputError(f"Not saved. {error}. `save FILE` keeps the game in another place.") from None
