"""A battle in the terminal: its story, and a table of how each ship fared."""

from rich.text import Text

from navalsim import grid
from navalsim.logs.log import Log
from navalsim.logs.types import Header, ShipSummary
from navalsim.telling.descriptions import Line, Story, Weight
from navalsim.views import terminal
from navalsim.views.digest import usual_story
from navalsim.views.endings import verdict
from navalsim.views.story import story_of


def origin_of(header: Header) -> str:
    rules = header["rules"] + (f" with {header['house_rules']}" if header.get("house_rules") else "")
    if "known_to" in header:
        return f"{rules}, as {header['known_to']} knows it"
    return f"{rules}, seed {header['seed']}" + (f", battle {header['battle']}" if header["battle"] else "")


def print_battle(log: Log, verbose: bool = False, round: int | None = None, after: int = -1) -> None:
    """The story `after` some round; or, for one round, what happened in it and where that left every ship."""
    header, story, wind = log.header, log.story, log.rounds[round or max(0, after)]["wind"]
    strength = story.wind(wind["force"])
    if round is None and any(story.telling(event).rolls_wind for event in log.rounds[0]["events"]):
        strength += " at first"
    terminal.say(header["name"], "bold")
    terminal.say(f"{origin_of(header)}. Wind {wind['from']}, {strength}.", "dim")
    for fork in header.get("forks", []):
        terminal.say(f"Forked after round {fork['round']}: {'; '.join(fork['changes']) or 'nothing changed'}.", "dim")
    terminal.say()
    if verbose or round is not None:
        lines = [line for line in story_of(log, after + 1) if (verbose or line.weight) and round in (None, line.round)]
    else:
        lines = usual_story(log, after)
    print_story(lines, verbose)
    if lines:
        terminal.say()
    print_standing(log, round)


def print_story(lines: list[Line], verbose: bool = False) -> None:
    console = terminal.console()
    for row in rows_of_story(lines, verbose):
        console.print(row)


def rows_of_story(lines: list[Line], verbose: bool = False) -> list[Text]:
    """Wrapped to the terminal, with each round's number in the margin."""
    console, last, rows = terminal.console(), None, []
    margin = len(str(lines[-1].round if lines else 0)) + 2
    for line in lines:
        told = terminal.text(line.text, "bold" if line.weight == Weight.KEY else "dim" if not line.weight else "")
        if verbose and line.working:
            told += terminal.text(f" ({line.working})", "dim")
        for part in told.wrap(console, max(20, console.width - margin)):
            part.rstrip()
            rows.append(terminal.text(f"{line.round if line.round != last else '':>{margin - 2}}  ", "cyan") + part)
            last = line.round
    return rows


def print_standing(log: Log, round: int | None = None) -> None:
    """How each ship has fared; or, for one round, also where she lay."""
    summary, places, beasts = log.summary(round), round is not None, log.beasts
    ships = summary["ships"]
    # Gauges with a full value are the ruleset's own damage tracks.
    gauges = max((ship["gauges"] for ship in ships), key=len, default={})
    tracks = [name for name, value in gauges.items() if isinstance(value, list)][: 0 if places else 3]
    headings = ["Ship", "Side", "Type", "Fate", "Hull", *(name.replace("_", " ").capitalize() for name in tracks)]
    rows = [
        [
            *(ship["name"], ship["side"], ship["type"], ship["fate"]),
            *_amounts(ship, tracks, ship["name"] in beasts),
            *([ship["at"], grid.COMPASS[ship["heading"] // 30], f"{ship['speed']:g}"] if places else []),
        ]
        for ship in ships
    ]
    terminal.say(verdict(summary), "bold")
    terminal.say(terminal.table([*headings, "People", *(["At", "Heading", "Speed"] if places else [])], rows))
    if people := [[person["name"], ship["name"], person["fate"]] for ship in ships for person in ship["people"]]:
        terminal.say()
        terminal.say(terminal.table(["Name", "Ship", "Fate"], people))
    _print_accounts(log.story, ships)


def _amounts(ship: ShipSummary, tracks: list[str], swims: bool) -> list[str]:
    """Hull, tracks and people, blank where she never had any. A monster has only its points, raiders only people."""
    hull, people = (ship["hull_left"], ship["hull"]), (ship["hands_left"], ship["hands"])
    pairs = [hull, *(ship["gauges"].get(track, (0, 0)) for track in tracks), people]
    if swims:
        nothing = [(0, 0)] * (len(tracks) + 1)
        pairs = [*nothing, people] if ship["hands"] > ship["hull"] else [hull, *nothing]
    return [f"{left}/{full}" if full else "" for left, full in pairs]


def _print_accounts(story: Story, ships: list[ShipSummary]) -> None:
    accounts = [each.account for each in story.events.values() if each.account]
    kept = [account for account in accounts if any(ship[account.key] for ship in ships)]
    columns = [(account.key, words) for account in kept for words in account.columns.values()]
    rows = [
        [ship["name"], *(words.format_map(values) if (values := ship[key]) else "" for key, words in columns)]
        for ship in ships
        if any(ship[account.key] for account in kept)
    ]
    if rows:
        terminal.say()
        terminal.say(terminal.table(["Ship", *(heading for account in kept for heading in account.columns)], rows))
