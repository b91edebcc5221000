"""`navalsim play`."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.files import check_outputs
from navalsim.inputs.shell_quoting import command_line
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.captains.bot import Bot
    from navalsim.logs.log import Log
    from navalsim.play.session import Session
    from navalsim.scenario.setup import Setup


def play(
    scenario: Annotated[
        list[str],
        typer.Argument(
            metavar="SCENARIO | FLEET FLEET | LOG", help="A battle to begin, or the log of one to go on with."
        ),
    ],
    humans: Annotated[
        list[str] | None,
        typer.Option(
            "--human", metavar="SIDE", help="A side or a ship for a player, or `all`. By default the first side."
        ),
    ] = None,
    seed: options.Seed = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where it is saved every round. By default, named for the battle."),
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep a replay page up to date.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Begin a game over a file that exists.")] = False,
    rules: options.Rules = None,
    settings: options.Settings = None,
    bots: options.Bots = None,
    range: options.Range = None,
    gauge: options.WeatherGauge = None,
) -> None:
    """Play a battle round by round, at the table. Commands can be piped in."""
    from navalsim.logs.read import read_log

    captains = options.bots_of(bots)
    scripts = [Path(bot.file) for bot in captains]
    if len(scenario) == 1 and _is_log(saved := Path(scenario[0])):
        if seed or rules or settings or range or gauge:
            raise InputError(f"{saved} is a battle already begun, so its scenario and seed cannot be changed")
        path = log or saved
        if in_place := path.resolve() == saved.resolve():
            check_outputs([path] if saved.exists() else [], scripts, force=True)
        else:
            _claim(path, [saved, *scripts], force)
        check_outputs([html], [saved, path, *scripts], force)
        session = _resumed(read_log(saved), path, in_place, humans, captains)
    else:
        setup = options.source_of(scenario, rules, settings, False, range, gauge).load()
        players, dice = _ships_of(setup, humans or _first_side(setup, captains)), options.seed_of(seed)
        path = log or _fresh_name(setup.name)
        _claim(path, [*setup.files, *scripts], force)
        check_outputs([html], [path, *setup.files, *scripts], force)
        session = _begun(setup, dice, path, players, captains)

    from navalsim.play.terminal.prompt import sit

    session.save()
    terminal.say(session.setup.name, "bold")
    terminal.say(f"{session.setup.book.name}, seed {session.recorder.seed}. Saving to {path}.", "dim")
    terminal.say("Give orders, then `go`. `help` lists the commands.", "dim")
    sit(session, html)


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
