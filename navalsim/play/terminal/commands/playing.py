"""Playing rounds, taking them back, saving and leaving."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from navalsim.play.stop_conditions import LONGEST_GO, Watch
from navalsim.play.terminal.commands.dice import RoundCalledOff, ask_for
from navalsim.play.terminal.commands.registry import command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.views import terminal


def _play(table: Table, rounds: int, watch: Watch | None = None) -> None:
    if table.seal:
        with suppress(RoundCalledOff):
            table.seal(rounds, watch, partial(ask_for, table))
        return
    cause, table.last_stop = None, table.session.recorder.round
    for _ in range(rounds):
        try:
            table.session.play_round(partial(ask_for, table))
        except RoundCalledOff:
            terminal.say(
                f"Round {table.session.recorder.round + 1} is not played. Its dice will be asked again.", "dim"
            )
            return
        table.session.save()
        if table.session.recorder.over or (watch and (cause := watch.reason_to_stop()) is not None):
            break
    table.show(cause or "")


@command("go [N]", "Play until something needs a decision, for N rounds at most.")
def do_go(table: Table, words: Words) -> None:
    most = words.whole("go", 1, MOST_ROUNDS, LONGEST_GO if table.ship else MOST_ROUNDS)
    words.end()
    table.require_play()
    _play(table, most, Watch(table.session))


@command("next [N]", "Play one round, or N, whatever happens.")
def do_next(table: Table, words: Words) -> None:
    rounds = words.whole("next", 1, MOST_ROUNDS, 1)
    words.end()
    table.require_play()
    _play(table, rounds)


@command("undo [N]", "Take back the last round, or N.")
def do_undo(table: Table, words: Words) -> None:
    rounds = words.whole("undo", 1, MOST_ROUNDS, 1)
    words.end()
    kept = table.session.undo(rounds)
    terminal.say(f"Back to the start of round {table.session.recorder.round + 1}.")
    terminal.say(f"`redo{f' {rounds}' * (rounds > 1)}` brings back what was played, which is kept in {kept}.", "dim")
    table.session.save()
    table.show()


@command("redo [N]", "Bring back a round that was taken back, or N, or `all`.")
def do_redo(table: Table, words: Words) -> None:
    rounds = MOST_ROUNDS if words.maybe(["all"]) else words.whole("redo", 1, MOST_ROUNDS, 1)
    words.end()
    table.session.redo(rounds)
    terminal.say(f"On to the end of round {table.session.recorder.round}.")
    table.session.save()
    table.show()


@command("save [FILE]", "Try again to save the game, or keep it in another file from now on.")
def do_save(table: Table, words: Words) -> None:
    if words:
        table.session.save_as(Path(" ".join(words.left)).expanduser())
    else:
        table.session.save()
    terminal.say(f"Saved to round {table.session.recorder.round} in {table.session.file.path}.")


@command("cancel", "Forget the orders, dice and rulings typed since the last round.")
def do_cancel(table: Table, words: Words) -> None:
    words.end()
    table.session.forget()
    table.show()


@command("quit", "Leave. The log is saved after every round.")
def do_quit(table: Table, words: Words) -> None:
    table.done = True
