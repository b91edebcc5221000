"""The list of commands and orders."""

from collections.abc import Iterable

from navalsim.battle.edits import editable
from navalsim.play.terminal import screen
from navalsim.play.terminal.commands.registry import COMMANDS, command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words
from navalsim.views import terminal


def _topics(table: Table, typed: list[str]) -> Iterable[str]:
    return ["orders", *table.session.words, *COMMANDS]


@command("help [WORD]", "This list; `help orders`; or one order or command.", _topics)
def do_help(table: Table, words: Words) -> None:
    commands = {name: (verb.usage, verb.help) for name, verb in COMMANDS.items()}
    orders = {
        word.name: (word.name, word.help + " It stands until changed." * word.standing)
        for word in table.session.words.values()
    }
    topic = words.one_of("word", ["orders", *orders, *commands]) if words else None
    if topic is None:
        example = ("[SHIP] ORDERS", f"Such as `steer SE speed 4`: {', '.join(orders)}. A name alone turns to her.")
        screen.show_columns([example, *((usage, text) for usage, text in commands.values())])
        terminal.say("A group, a side or `all` may be named for a ship: `all goto 30 4`.", "dim")
        terminal.say("Tab completes. A semicolon joins commands: `steer SE; go`.", "dim")
    else:
        rows = orders.values() if topic == "orders" else [(commands | orders)[topic]]
        screen.show_columns((usage, text) for usage, text in rows)
    if topic == "set":
        screen.show_columns([("a ship's", ", ".join(editable(table.session.recorder.simulator)))])
        screen.show_columns([("a person's", "hits, fate"), ("the wind's", "from, force")])
