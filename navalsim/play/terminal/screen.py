"""What the players are shown between rounds."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from navalsim import grid
from navalsim.battle.recording import wind_of
from navalsim.logs.log import UNMASKED, UNSEEN
from navalsim.logs.types import Sheet
from navalsim.play.choices import Choices
from navalsim.play.orders import spoken
from navalsim.play.session import Session, hexes_between
from navalsim.play.situation import angle_to, contacts_in, enemies_of, objectives_of
from navalsim.play.terminal.advice import advice_for
from navalsim.play.terminal.hexmap import colour_of, hex_map, letters_for
from navalsim.telling.descriptions import Line
from navalsim.telling.words import counted
from navalsim.views import terminal
from navalsim.views.battle import print_standing, print_story, rows_of_story
from navalsim.views.digest import digests, recap_of
from navalsim.views.endings import verdict

_AS_USUAL = (0, [0, 0], "no", "none")
_TALLEST_MAP, _PIPED_MAP = 21, 14
_CONTACTS = 3
_THE_REST = terminal.text("    `story` tells the rest, and `look` shows the whole screen.", "dim")
_GREETING = 3  # lines that `play` begins with


class _Layout(NamedTuple):
    telling: int  # which of the ever shorter tellings of the story
    map: int  # its least lines
    ships: int  # other than hers
    brief: bool  # only one line for each of her attacks, and none for her lesser orders


# The first that fits the terminal is used, and the map has whatever room is left.
_LAYOUTS = (
    _Layout(0, 7, 6, False),
    _Layout(0, 7, 3, False),
    _Layout(0, 5, 2, False),
    _Layout(1, 5, 2, False),
    _Layout(1, 5, 1, True),
    _Layout(2, 5, 1, True),
    _Layout(3, 5, 1, True),
    _Layout(3, 0, 1, True),
)


def show_round(session: Session, ship: str | None, since: int | None = None, cause: str = "") -> None:
    """The screen, under the story of the rounds after `since` and the `cause` of stopping."""
    log = session.log()
    tellings = digests(log, session.players, log.last_round if since is None else since)
    _show(session, ship, tellings, _wrapped(terminal.text(cause, "yellow")) if cause else [])


def show_opening(session: Session, ship: str | None) -> None:
    if recap := recap_of(session.log(), session.players):
        terminal.say("The battle so far:", "bold")
    _show(session, ship, [recap], [], printed=1 if recap else _GREETING)


def show_ending(session: Session, since: int) -> None:
    """If the tables have pushed the last round off the screen, it is told again below them."""
    log, console = session.log(), terminal.console()
    tell_story(session, since)
    terminal.say()
    print_standing(log)
    last = digests(log, session.players, max(since, log.last_round - 1))[0]
    people = sum(len(sheet.get("people", ())) for sheet in log.rounds[-1]["ships"])
    # A ship may have two rows in each of two tables, and each table has its headings.
    tables = 4 * len(session.names) + people + 12
    if last and console.is_terminal and len(rows_of_story(last)) + tables > console.height:
        terminal.say()
        print_story(last)
        terminal.say(verdict(log.summary()), "bold")
    terminal.say(f"\nThe log is {session.file.path}. You may still `undo`, `play on` or `quit`.", "dim")


def tell_story(session: Session, since: int) -> bool:
    """All of the rounds after `since`. Gives whether there was anything to tell."""
    print_story(lines := digests(session.log(), session.players, since)[0])
    return bool(lines)


def _show(session: Session, ship: str | None, tellings: list[list[Line]], cause: list[Text], printed: int = 0) -> None:
    """On a terminal, all of it fits above the prompt with the lines already `printed`. A pipe is given everything."""
    console, sheets, title = terminal.console(), session.sheets(), _title(session, ship)
    others, stories = _others_by_interest(session, sheets, ship), list(map(rows_of_story, tellings))
    hers = _contacts(session, ship) + (_sheet(session, ship, full=False) if ship else [])
    advice = list(advice_for(session, ship)) if ship else []
    for layout in _LAYOUTS:
        told = min(layout.telling, len(tellings) - 1)
        below = [*_listed(session, sheets, ship, others[: layout.ships], len(others)), *hers]
        below += _orders(session, ship, advice, layout.brief) if ship else []
        shortened = len(stories[told]) < len(stories[0]) or not layout.map
        story = stories[told] + [_THE_REST] if shortened else stories[0]
        room = console.height - 1 - printed - len(cause) - len(title) - len(below)
        if not console.is_terminal or room - len(story) >= layout.map + bool(layout.map):
            break
    else:
        story = [*_cut_to(tellings[told], room - 1), _THE_REST]
    lines = min(room - len(story) - 1, _TALLEST_MAP) if console.is_terminal else _PIPED_MAP
    chart = _map(session, ship, lines) if layout.map else []
    _print([*story, *cause, *title, *chart, *below])


def _cut_to(lines: list[Line], room: int) -> list[Text]:
    """The earliest of the least weighty lines go first. One is always left."""
    lines = list(lines)
    while len(rows := rows_of_story(lines)) > room and len(lines) > 1:
        lines.remove(min(lines, key=lambda line: (line.round == lines[-1].round, line.weight)))
    return rows


def _print(rows: Iterable[Text]) -> None:
    console = terminal.console()
    for row in rows:
        console.print(row)


def _wrapped(text: Text) -> list[Text]:
    console = terminal.console()
    rows = list(text.wrap(console, console.width))
    for row in rows:
        row.rstrip()
    return rows


def _title(session: Session, ship: str | None) -> list[Text]:
    with session.as_ruled() as recorder:
        wind = wind_of(recorder.batch)
    title = f"Round {session.recorder.round + 1}. Wind from {wind['from']}, {session.story.wind(wind['force'])}. "
    if visibility := session.recorder.rounds[-1].get("visibility"):
        title += f"Visibility {visibility}. "
    aims = objectives_of(session.log().header, session.sheets(), ship)
    return _wrapped(Text.assemble(terminal.text(title, "bold"), terminal.text(aims)))


def _others_by_interest(session: Session, sheets: dict[str, Sheet], ship: str | None) -> list[str]:
    """Her three nearest enemies, and then the rest by range."""
    others = [name for name in sheets if name != ship and sheets[name]["fate"] in ("afloat", "sinking", UNSEEN)]
    if not ship:
        return others
    nearest = enemies_of(session.log().header, sheets, ship)[:3]
    return sorted(others, key=lambda name: (name not in nearest, hexes_between(sheets[ship], sheets[name])))


def _listed(session: Session, sheets: dict[str, Sheet], ship: str | None, names: list[str], among: int) -> list[Text]:
    letters = letters_for(session.setup)
    rows = [row for name in names for row in _wrapped(_line(session, sheets, name, ship, letters[name]))]
    if len(names) > 2 and (more := among - len(names)):
        rows.append(terminal.text(f"  and {more} more, which `fleet` lists", "dim"))
    return rows


def _contacts(session: Session, ship: str | None) -> list[Text]:
    """All of hers, and a few of the others'."""
    contacts = contacts_in(session.log())
    hers, others = ([each for each in contacts if (ship in each.ships) == own] for own in (True, False))
    shown = hers + others[: max(0, (1 if ship else _CONTACTS) - len(hers))]
    return [row for contact in shown for row in _wrapped(terminal.text(contact.text, "yellow"))]


def show_fleet(session: Session, ship: str | None) -> None:
    sheets, letters = session.sheets(), letters_for(session.setup)
    for name in (name for name in sheets if sheets[name]["fate"] != UNMASKED):
        terminal.say(_line(session, sheets, name, ship, letters[name]))
        if name in session.players and (orders := spoken(session.orders_of(name))):
            terminal.say(f"    {orders}", "dim")

    for contact in contacts_in(session.log()):
        terminal.say(contact.text, "yellow")


def show_map(session: Session, ship: str | None, whole: bool = False, close: bool = False) -> None:
    """As large as the terminal allows."""
    console = terminal.console()
    _print(_map(session, ship, min(max(9, console.height - 3), 41) if console.is_terminal else 27, whole, close))


def _map(session: Session, ship: str | None, lines: int, whole: bool = False, close: bool = False) -> list[Text]:
    """A ruler and at most so many lines. By default it holds her and the nearest enemy. Crosses mark her track."""
    sheets = session.sheets()
    focus = [name for name, sheet in sheets.items() if sheet["fate"] == "afloat"] or list(sheets)
    track = []
    if ship and sheets[ship]["fate"] == "afloat" and not session.recorder.over and ship in session.players:
        track = Choices(session, ship).tried({})["ships"][session.names.index(ship)]["path"]
    if ship and not whole:
        focus = [ship, *enemies_of(session.log().header, sheets, ship)[: 0 if close else 1]]
    console = terminal.console()
    width = min(max(40, console.width), 200) if console.is_terminal else 80
    (ruler, *rows), scale = hex_map(session.setup, sheets, focus, track, width, lines, whole or close)
    if scale > 1:
        note = f"  Each dot is {scale} hexes."
        ruler = terminal.text(re.sub(r"\s*\S*$", "", ruler.plain[: width - len(note)]) + note, "dim")
    return [ruler, *rows]


def _line(session: Session, sheets: dict[str, Sheet], name: str, seen_from: str | None, letter: str) -> Text:
    sheet = sheets[name]
    course = "going " + grid.COMPASS[sheet["heading"] // 30] + f" at {sheet['speed']:g}" * bool(session.recorder.round)
    facts = [
        course if sheet["fate"] == "afloat" else sheet["fate"],
        "hull {}/{}".format(*sheet["hull"]),
        counted(sheet["hands"][0], "hand"),
        *(["in irons"] if session.story.reading(sheet, "irons") else []),
    ]
    if sheet["fate"] == UNSEEN:
        facts[0] = f"last seen there in round {sheet['last_seen']}, {course}"
    if "seems" in sheet:
        facts.append("feigning surrender" if sheet["seems"]["fate"] != sheet["fate"] else "in disguise")
    if seen_from and seen_from != name:
        facts.insert(0, _whereabouts(sheets[seen_from], sheet))
    title = terminal.text(f"{letter} {name}", f"bold {colour_of(session.side_of(name))}")
    return title + terminal.text(f"  {', '.join(facts)}")


def _whereabouts(ours: Sheet, theirs: Sheet) -> str:
    if not (hexes := hexes_between(ours, theirs)):
        return "in this hex"
    angle = angle_to(ours, theirs)
    part = "bow" if abs(angle) < 4 else "beam" if abs(angle) <= 8 else "quarter"
    where = (
        "ahead" if not angle else "astern" if angle == 12 else f"on the {'port' if angle < 0 else 'starboard'} {part}"
    )
    return f"{hexes} {where}"


def show_sheet(session: Session, name: str) -> None:
    _print(_sheet(session, name, full=True))


def _sheet(session: Session, name: str, full: bool) -> list[Text]:
    """Unless it is `full`, only what is out of the ordinary."""
    sheets, first = session.sheets(), session.recorder.rounds[0]["ships"][session.names.index(name)]["gauges"]
    sheet = sheets[name]
    heading = _wrapped(_line(session, sheets, name, None, letters_for(session.setup)[name]) + f", in {sheet['at']}")
    readings = []
    for gauge, value in sorted(sheet["gauges"].items(), key=lambda item: session.story.readout(item[0]).per):
        readout = session.story.readout(gauge)
        value = value // readout.per if readout.per > 1 else value
        usual = value in (*_AS_USUAL, readout.usual) or (isinstance(value, str) and value == first.get(gauge))
        if readout.prompt != "never" and (full or not (usual or readout.prompt == "on request")):
            shown = "/".join(map(str, value)) if isinstance(value, list) else value
            label = readout.short_label or gauge.replace("_", " ")
            readings.append(label if readout.prompt == "name only" and not full else f"{label} {shown}")
    people = [f"{person['name']} {person['fate']}" for person in sheet.get("people", [])]
    return heading + _columns(("", ", ".join(facts)) for facts in (readings, people) if facts)


def _orders(session: Session, name: str, advice: list[tuple[str, str]], brief: bool) -> list[Text]:
    rows, last = [], ""
    for word, text in advice:
        if not (brief and (word == "also" or (word == last and word not in ("steer", "speed")))):
            rows.append((f"  {word}" if word != last else "", text))
        last = word
    return _columns(
        [*rows, ("  orders", spoken(session.orders_of(name)) or "hold her course, full speed, fire at will")]
    )


def show_columns(rows: Iterable[tuple[str, str]]) -> None:
    _print(_columns(rows))


def _columns(rows: Iterable[tuple[str, str]]) -> list[Text]:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(terminal.text(label, "cyan"), terminal.text(text))
    lines = terminal.console().render_lines(table, pad=False) if table.rows else []
    drawn = [Text.assemble(*((segment.text, segment.style or "") for segment in line)) for line in lines]
    for line in drawn:
        line.rstrip()
    return drawn
