"""A fork's changes as they are typed, and how they move the odds."""

from typing import Any

from attrs import evolve

from navalsim.battle.edits import editable
from navalsim.engine.journal import PURPOSES
from navalsim.errors import InputError
from navalsim.logs.fork import Changes, Fork
from navalsim.logs.types import Die
from navalsim.play.chances import VICTORY, chance_of, change_in, in_percent, outcomes_of
from navalsim.play.real_dice import Roll, Thrown, dice_for
from navalsim.play.terminal.words import Words, edit_in, faces_in, orders_in
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.studies.statistics import Estimate
from navalsim.views import terminal


def with_typed(
    fork: Fork, changes: Changes, orders: list[str], edits: list[str], dice: list[str], seed: int | None
) -> Changes:
    setup = fork.recorder.setup
    written = []
    for words in map(Words.of, orders):
        ship = words.one_of("ship", [*setup.known["ships"], *setup.groups])
        when = {"round": words.whole("round", 1, MOST_ROUNDS)} if words.maybe(["round"]) else {}
        if not words:
            raise InputError(f'--order needs orders after the name, such as "{ship} steer SE speed 4"')
        given = when | orders_in(words, setup)
        written += [(name, given) for name in setup.groups.get(ship, [ship])]
    rulings = tuple(edit_in(Words.of(edit), setup, editable(fork.recorder.simulator)) for edit in edits)
    changes = evolve(changes, orders=tuple(written), edits=rulings)
    return evolve(changes, dice=_dice(fork, changes, dice, seed)) if dice else changes


def _dice(fork: Fork, changes: Changes, typed: list[str], seed: int | None) -> list[Die]:
    thrown = Thrown({})
    for words in map(Words.of, typed):
        key = words.maybe(fork.recorder.setup.known["ships"]), words.one_of("ship or roll", PURPOSES.values())
        thrown.faces.setdefault(key, []).extend(faces_in(words))

    def roller(roll: Roll) -> list[int]:
        """The story names who rolls, and the log's own lines the ship whose die it is."""
        return thrown.take(roll) or thrown.take(evolve(roll, ship=roll.logged_under))

    recorder = fork.changed(changes)
    dice = dice_for(recorder, fork.inputs(recorder, changes, seed), roller)
    for ship, purpose in thrown.faces:
        raise InputError(
            f"--die: {ship or 'the referee'} has no such {purpose} roll in round {fork.round + 1};"
            f" `replay --round {fork.round + 1} -v` shows that round's dice"
        )
    return dice


def odds_of(fork: Fork, changes: Changes, seed: int, battles: int) -> dict[str, Any]:
    setup = fork.recorder.setup
    moments = {"start": Fork(fork.log, 0).playouts(Changes(), seed, battles)} if fork.round else {}
    moments["before"] = fork.playouts(Changes(), seed, battles)
    if changes != Changes():
        moments["after"] = fork.playouts(changes, seed, battles)
    ended = {moment: outcomes_of(setup, state) for moment, state in moments.items()}
    outcomes = []
    for outcome, before in ended["before"].items():
        estimates = {moment: chance_of(each[outcome]) for moment, each in ended.items()}
        estimates |= {"change": change_in(before, ended["after"][outcome])} if "after" in ended else {}
        outcomes.append({"outcome": outcome} | {key: estimate.summary() for key, estimate in estimates.items()})
    return {"name": setup.name, "round": fork.round, "seed": str(seed), "battles": battles, "outcomes": outcomes}


def print_odds(odds: dict[str, Any], told: list[str]) -> None:
    titles = {"start": "At the start", "before": f"After round {odds['round']}", "after": "What if", "change": "Points"}
    columns = [key for key in titles if key in odds["outcomes"][0]]
    rows = [
        [line["outcome"], *(in_percent(Estimate(**line[key]), "+" * (key == "change")) for key in columns)]
        for line in odds["outcomes"]
        if line["outcome"].startswith(VICTORY) or any(line[key]["value"] for key in columns)
    ]
    terminal.say(odds["name"] + (f": what if {'; '.join(told)}" if told else ""), "bold")
    terminal.say(f"{odds['battles']:,} playouts of each, seed {odds['seed']}, with 95% intervals.", "dim")
    terminal.say()
    terminal.say(terminal.table(["", *(titles[key] for key in columns)], rows))
