"""`navalsim play`."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navalsim import names
from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.files import check_outputs
from navalsim.shell import command_line
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.captains.bot import Bot
    from navalsim.logs.log import Log
    from navalsim.scenario.setup import Setup
    from navalsim.table.sitting import Sitting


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
    gauge: options.Gauge = None,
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
        sitting = _resumed(read_log(saved), path, in_place, humans, captains)
    else:
        setup = options.source_of(scenario, rules, settings, False, range, gauge).load()
        players, dice = _ships_of(setup, humans or _first_side(setup, captains)), options.seed_of(seed)
        path = log or _fresh_name(setup.name)
        _claim(path, [*setup.files, *scripts], force)
        check_outputs([html], [path, *setup.files, *scripts], force)
        sitting = _begun(setup, dice, path, players, captains)

    from navalsim.table.prompt import sit

    sitting.save()
    terminal.say(sitting.setup.name, "bold")
    terminal.say(f"{sitting.setup.book.name}, seed {sitting.match.seed}. Saving to {path}.", "dim")
    terminal.say("Give orders, then `go`. `help` lists the commands.", "dim")
    sit(sitting, html)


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


def _begun(setup: "Setup", seed: int, path: Path, players: list[str], bots: Sequence["Bot"]) -> "Sitting":
    from navalsim.battle import Game
    from navalsim.logs.game_file import GameFile
    from navalsim.match import Match
    from navalsim.table.sitting import Sitting

    return Sitting(Match(Game(setup, bots), seed), GameFile(path), players)


def _resumed(log: "Log", path: Path, in_place: bool, humans: list[str] | None, bots: Sequence["Bot"]) -> "Sitting":
    from navalsim.logs.game_file import GameFile
    from navalsim.logs.resume import game_in, resume
    from navalsim.table.sitting import Sitting

    with options.verifying("The game cannot be taken up"):
        match = resume(game_in(log, bots), log, log.last_round)
    if (join := match.joins.get(log.last_round + 1)) and not join["same"] and not match.over:
        terminal.say(f"The rules have changed since navalsim {join['was']}. The game goes on from where it stood.")
    if not bots and (had := log.header.get("table", {}).get("bots")):
        terminal.warn(f"A log holds no bot, so captains take over from {had}. Give --bot again to keep it.", "yellow")
    if humans or "table" not in log.header:
        players = _ships_of(match.setup, humans or _first_side(match.setup, bots))
    else:
        players = [ship for ship in match.setup.known["ships"] if ship in log.header["table"]["players"]]
    return Sitting(match, GameFile.holding(path, log) if in_place else GameFile(path), players, log.header)
