"""Rolling real dice."""

from collections.abc import Iterable

from navalsim.engine.journal import PURPOSES
from navalsim.errors import InputError
from navalsim.play.real_dice import Roll
from navalsim.play.session import EVERY_ROLL
from navalsim.play.terminal import screen
from navalsim.play.terminal.commands.registry import COMMANDS, command, command_named
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, faces_in
from navalsim.telling.library import rolls_for
from navalsim.telling.words import listed
from navalsim.views import terminal

_USUAL, _NONE = "usual", "none"
_MEANWHILE = ("look", "map", "fleet", "sheet", "story")  # these change nothing, so a round can wait for them


class RoundCalledOff(Exception):
    """The player would rather not roll."""


def _rolls(table: Table) -> list[str]:
    """Those that the ruleset describes, and then any others, such as a house rule's."""
    return list(dict.fromkeys([*rolls_for(table.setup.book.name), *sorted(PURPOSES.values())]))


def ask_for(table: Table, roll: Roll) -> list[int]:
    """The faces that the player types. Raises RoundCalledOff."""
    table.tell()
    question, hint = (
        roll.question(),
        f"{roll.count} faces" if roll.count > 1 else "Its total" if roll.die[0] != "d" else "Its face",
    )
    while True:
        terminal.say(question, "bold")
        try:
            if not (words := Words.of(table.read(f"{hint}, or Enter to have it rolled: "))):
                return []
            if (verb := command_named(words.left[0])) in ("quit", "cancel"):
                table.done = verb == "quit"
                raise RoundCalledOff
            if verb in _MEANWHILE:
                COMMANDS[verb].run(table, Words(words.left[1:], table.letters))
            elif verb:
                raise InputError(
                    f"the round is waiting for this roll. Meanwhile: {', '.join(_MEANWHILE)}, cancel, quit"
                )
            elif len(faces := faces_in(words)) > roll.count:
                raise InputError(f"that is {len(faces)} dice, and she rolls {roll.count}")
            else:
                roll.check(faces)
                return faces
        except InputError as error:
            terminal.warn(error, "red")


def _choices(table: Table, typed: list[str]) -> Iterable[str]:
    return [_USUAL, EVERY_ROLL, _NONE, *rolls_for(table.setup.book.name)]


def _rolls_or_ships(table: Table, typed: list[str]) -> Iterable[str]:
    return [*rolls_for(table.setup.book.name), *table.session.names]


@command(
    "dice [ROLL...]", "List the rolls; or be asked for these of yours, the `usual` ones, `all` or `none`.", _choices
)
def do_dice(table: Table, words: Words) -> None:
    described = rolls_for(table.setup.book.name)
    usual = [name for name, roll in described.items() if roll.usual]
    if words:
        asked: list[str] = []
        while words:
            chosen = words.one_of("roll", [_USUAL, EVERY_ROLL, _NONE, *_rolls(table)])
            asked += {_USUAL: usual, _NONE: []}.get(chosen, [chosen])
        table.session.asked = list(dict.fromkeys(asked))
    else:
        # The usual ones come last, to stay on the screen.
        for title, group in (
            ("The lesser rolls:", [name for name in described if name not in usual]),
            ("The usual rolls:", usual),
        ):
            terminal.say(title, "bold")
            screen.show_columns((f"  {name.replace('_', ' ')}", described[name].what) for name in group)
        terminal.say("`dice usual` asks you for those. Add or name others: `dice usual collision`.", "dim")
    terminal.say(f"You roll: {listed(table.session.asked).replace('_', ' ') or _NONE}.")
    table.session.save()


@command(
    "roll [SHIP] ROLL N...", "Type a die ahead of time: `roll maneuver 3`. It waits for that roll.", _rolls_or_ships
)
def do_roll(table: Table, words: Words) -> None:
    names, rolls = table.session.names, _rolls(table)
    ship = words.maybe_ship(names, rolls) or table.ship or words.one_of("ship", names)
    purpose, faces = words.one_of("roll", rolls), faces_in(words)
    table.require_play()
    table.session.thrown.faces[ship, purpose] = faces
    terminal.say(f"{ship}'s next {purpose.replace('_', ' ')} roll is {' '.join(map(str, faces))}.")
