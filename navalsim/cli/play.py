"""`navalsim play`."""

import itertools
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.files import check_outputs
from navalsim.inputs.shell_quoting import command_line
from navalsim.telling.words import listed
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.captains.bot import Bot
    from navalsim.logs.log import Log
    from navalsim.play.session import Session
    from navalsim.scenario.setup import Setup

REFEREE = "referee"
Battle = Annotated[
    list[str],
    typer.Argument(metavar="SCENARIO | FLEET FLEET | LOG", help="A battle to begin, or the log of one to go on with."),
]
Humans = Annotated[
    list[str] | None,
    typer.Option("--human", metavar="SIDE", help="A side or a ship for a player, or `all`. By default the first side."),
]
GameLog = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Where it is saved every round. By default, named for the battle.")
]
Page = Annotated[Path | None, typer.Option(metavar="FILE", help="Keep a replay page up to date.")]
Restart = Annotated[bool, typer.Option("--force", help="Begin a game over a file that exists.")]


def play(
    scenario: Battle,
    humans: Humans = None,
    sides: Annotated[
        list[str] | None,
        typer.Option(
            "--as",
            metavar="SIDE",
            help="Show only what this side knows; twice, for two players in turn. `referee` shows all.",
        ),
    ] = None,
    seed: options.Seed = None,
    log: GameLog = None,
    html: Page = None,
    force: Restart = False,
    rules: options.Rules = None,
    settings: options.Settings = None,
    bots: options.Bots = None,
    modules: options.Modules = None,
    range: options.Range = None,
    gauge: options.WeatherGauge = None,
) -> None:
    """Play a battle round by round, at the table. Commands can be piped in."""
    session, seats = game_for(
        scenario, humans, sides, seed, log, html, force, rules, settings, bots, modules, range, gauge
    )

    from navalsim.play.terminal.prompt import sit
    from navalsim.play.web.seats_file import awaits_round

    session.seats = seats or session.seats
    session.save()
    terminal.say(session.setup.name, "bold")
    origin = f"as {listed(seats)}" if seats else f"seed {session.recorder.seed}"
    terminal.say(f"{session.setup.book.name}, {origin}. Saving to {session.file.path}.", "dim")
    terminal.say("Give orders, then `go`. `help` lists the commands.", "dim")
    if (saved := saved_game(scenario)) and awaits_round(saved, session.log()):
        terminal.warn("What was ordered in browsers for this round counts only if `serve` plays it.", "yellow")
    sit(session, html, seats)


def saved_game(scenario: list[str]) -> Path | None:
    """The log that is named, if it is not a battle to begin."""
    return Path(scenario[0]) if len(scenario) == 1 and _is_log(Path(scenario[0])) else None


def game_for(
    scenario: list[str],
    humans: list[str] | None,
    sides: list[str] | None,
    seed: str | None,
    log: Path | None,
    html: Path | None,
    force: bool,
    rules: str | None,
    settings: list[str] | None,
    bots: list[str] | None,
    modules: list[str] | None,
    range: int | None,
    gauge: str | None,
) -> tuple["Session", list[str]]:
    """The game that these options begin or go on with, and the sides that are shown only what they know."""
    from navalsim.logs.read import read_log

    captains = options.bots_of(bots)
    scripts = [*(Path(bot.file) for bot in captains), *options.load_modules(modules)]
    if saved := saved_game(scenario):
        if seed or rules or settings or range or gauge:
            raise InputError(f"{saved} is a battle already begun, so its scenario and seed cannot be changed")
        path = log or saved
        if in_place := path.resolve() == saved.resolve():
            check_outputs([path] if saved.exists() else [], scripts, force=True)
        else:
            _claim(path, [saved, *scripts], force)
        check_outputs([html], [saved, path, *scripts], force)
        session = _resumed(read_log(saved), path, in_place, humans, captains)
        named = _sides_named(session.setup, sides)
        if named and not humans:
            unmanned = [side for side in named if not set(_ships_of(session.setup, [side])) & set(session.players)]
            session.players = _ships_of(session.setup, [*session.players, *unmanned])
        seats = _seats(session.setup, session.players, named, None if humans else session.seats, html)
    else:
        setup = options.source_of(scenario, rules, settings, False, range, gauge, modules).load()
        named = _sides_named(setup, sides)
        players = _ships_of(setup, humans or named or _first_side(setup, captains))
        seats = _seats(setup, players, named, None, html)
        # A side sees its own dice, and could search a short seed out from them.
        dice = secrets.randbits(64) if seats and seed is None else options.seed_of(seed)
        path = log or _fresh_name(setup.name)
        _claim(path, [*setup.files, *scripts], force)
        check_outputs([html], [path, *setup.files, *scripts], force)
        session = _begun(setup, dice, path, players, captains)
    return session, seats


def _sides_named(setup: "Setup", given: list[str] | None) -> list[str] | None:
    """Those of `--as`: none for the referee, and None if it was not given."""
    sides = [side.name for side in setup.sides]
    named = [name for text in given or () for name in ([text] if names.find(text, sides) else text.split(","))]
    for name in named:
        if not names.find(name, [*sides, REFEREE]):
            raise InputError(f"--as: {names.unknown('side', name, [*sides, REFEREE])}")
    found = list(dict.fromkeys(names.find(name, sides) for name in named))
    if None in found and len(found) > 1:
        raise InputError("--as: the referee sees everything, and so cannot share a terminal with a side")
    return [side for side in found if side] if given else None


def _seats(
    setup: "Setup", players: list[str], named: list[str] | None, saved: list[str] | None, html: Path | None
) -> list[str]:
    """The sides that are shown only what they know. Where there are secrets, by default those that have players."""
    manned = list(dict.fromkeys(setup.sides[ship.side].name for ship in setup.ships if ship.name in players))
    saved = [side.name for side in setup.sides if side.name in (saved or ())]
    seats = named if named is not None else saved or (manned if setup.has_secrets else [])
    if seats and (unseated := [side for side in manned if side not in seats]):
        raise InputError(f"players command ships of {unseated[0]} too; give --as for it as well, or --as referee")
    if len(seats) > 1 and html:
        raise InputError("--html: one page would show each side what the other knows; use `replay --as SIDE --html`")
    return seats


def _is_log(path: Path) -> bool:
    """No scenario begins with a brace."""
    try:
        if path.suffix.lower() in (".jsonl", ".json", ".gz") or not path.is_file():
            return path.suffix.lower() in (".jsonl", ".json", ".gz")
        with path.open("rb") as file:
            return file.read(8).decode("utf-8-sig", "replace").startswith("{")
    except (OSError, ValueError):
        return False


def _fresh_name(title: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower().replace("'", "")).strip("-")[:40] or "battle"
    paths = (Path(f"{stem}{f'-{number}' * (number > 1)}.jsonl") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _claim(path: Path, inputs: list[Path], force: bool) -> None:
    """Typing the same command again after a crash must not wipe out the evening's play."""
    check_outputs([path], inputs, force=True)
    if path.is_file() and not force:
        go_on = f"go on with it by `{command_line(['navalsim', 'play', str(path)])}`, " if _is_log(path) else ""
        raise InputError(f"{path} exists already; {go_on}give another name, or --force to replace it")


def _first_side(setup: "Setup", bots: Sequence["Bot"]) -> list[str]:
    """The first that has no bot, if there is one."""
    sides = [side.name for side in setup.sides]
    return [side for side in sides if side not in {names.find(bot.side, sides) for bot in bots}][:1]


def _ships_of(setup: "Setup", humans: list[str]) -> list[str]:
    ships = {ship.name: [ship.name] for ship in setup.ships}
    sides = {side.name: [s.name for s in setup.ships if s.side == number] for number, side in enumerate(setup.sides)}
    known, chosen = {"all": list(ships), "none": []} | ships | sides, set()
    for text in humans:
        for name in [text] if names.find(text, known) else text.split(","):
            if (found := names.find(name, known)) is None:
                raise InputError(f"--human: {names.unknown('side', name, [*sides, 'all', *ships])}")
            chosen.update(known[found])
    return [ship for ship in ships if ship in chosen]


def _begun(setup: "Setup", seed: int, path: Path, players: list[str], bots: Sequence["Bot"]) -> "Session":
    from navalsim.battle.recorder import Recorder
    from navalsim.battle.simulator import Simulator
    from navalsim.logs.game_file import GameFile
    from navalsim.play.session import Session

    return Session(Recorder(Simulator(setup, bots), seed), GameFile(path), players)


def _resumed(log: "Log", path: Path, in_place: bool, humans: list[str] | None, bots: Sequence["Bot"]) -> "Session":
    from navalsim.logs.game_file import GameFile
    from navalsim.logs.resume import resume, simulator_in
    from navalsim.play.session import Session

    with options.verifying("The game cannot be taken up"):
        recorder = resume(simulator_in(log, bots), log, log.last_round)
    if (join := recorder.joins.get(log.last_round + 1)) and not join["same"] and not recorder.over:
        terminal.say(f"The rules have changed since navalsim {join['was']}. The game goes on from where it stood.")
    if not bots and (had := log.header.get("table", {}).get("bots")):
        terminal.warn(f"A log holds no bot, so captains take over from {had}. Give --bot again to keep it.", "yellow")
    if humans or "table" not in log.header:
        players = _ships_of(recorder.setup, humans or _first_side(recorder.setup, bots))
    else:
        players = [ship for ship in recorder.setup.known["ships"] if ship in log.header["table"]["players"]]
    return Session(recorder, GameFile.holding(path, log) if in_place else GameFile(path), players, log.header)
