"""Rolling real dice."""

from collections.abc import Iterable

from navalsim.engine.journal import PURPOSES
from navalsim.errors import InputError
from navalsim.play.real_dice import Roll
from navalsim.play.session import EVERY_ROLL
from navalsim.play.terminal.commands.registry import command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, faces_in
from navalsim.views import terminal


def _choices(table: Table, typed: list[str]) -> Iterable[str]:
    return [EVERY_ROLL, "none", *rolls()]


def _rolls_or_ships(table: Table, typed: list[str]) -> Iterable[str]:
    return [*rolls(), *table.session.names]


def rolls() -> list[str]:
    return sorted(PURPOSES.values())


def ask_for(table: Table, roll: Roll) -> list[int]:
    while True:
        try:
            if not (words := Words.of(table.read(f"{roll} (Enter: roll it for me): "))):
                return []
            if len(faces := faces_in(words)) > roll.count:
                raise InputError(f"that is {len(faces)} dice, and she rolls {roll.count}")
            roll.check(faces)
            return faces
        except InputError as error:
            terminal.warn(error, "red")


@command("dice ROLL...", "Be asked for these rolls of yours as they come, or `all`, or `none`.", _choices)
def do_dice(table: Table, words: Words) -> None:
    asked: list[str] = []
    while words or not asked:
        asked.append(words.one_of("roll", [EVERY_ROLL, "none", *rolls()]))
    table.session.asked = [roll for roll in asked if roll != "none"]
    terminal.say(f"You roll: {', '.join(asked).replace('_', ' ')}.")
    table.session.save()


@command(
    "roll [SHIP] ROLL N...", "Type a die ahead of time: `roll maneuver 3`. It waits for that roll.", _rolls_or_ships
)
def do_roll(table: Table, words: Words) -> None:
    ship = words.maybe(table.session.names) or table.ship or words.one_of("ship", table.session.names)
    purpose, faces = words.one_of("roll", rolls()), faces_in(words)
    table.require_play()
    table.session.thrown.faces[ship, purpose] = faces
    terminal.say(f"{ship}'s next {purpose.replace('_', ' ')} roll is {' '.join(map(str, faces))}.")
