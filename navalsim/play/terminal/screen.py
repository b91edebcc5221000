"""What the players are shown between rounds."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from navalsim import grid
from navalsim.battle.recording import wind_of
from navalsim.logs.log import Log
from navalsim.logs.types import Sheet
from navalsim.play.choices import Choices
from navalsim.play.session import Session, hexes_between
from navalsim.play.terminal.advice import advice_for
from navalsim.play.terminal.hexmap import colour_of, hex_map, letters_for
from navalsim.play.terminal.words import spoken
from navalsim.telling.descriptions import Line, Weight
from navalsim.telling.words import counted
from navalsim.views import terminal
from navalsim.views.battle import print_story
from navalsim.views.story import story_of, usual_weight

_LINES_OF_TEXT = 16  # that share the screen with the map
_LISTED = 3  # of the nearest enemies, and of the nearest consorts
_AS_USUAL = (0, [0, 0], "no", "none")


def show_round(session: Session, ship: str | None) -> None:
    with session.as_ruled() as recorder:
        wind = wind_of(recorder.batch)
    strength = session.story.wind(wind["force"])
    show_map(session, ship, f"\nRound {session.recorder.round + 1}. Wind from {wind['from']}, {strength}.")
    sheets = session.sheets()
    others = [name for name in sheets if name != ship and sheets[name]["fate"] in ("afloat", "sinking")]
    listed = others[: 2 * _LISTED]
    if ship:
        others.sort(key=lambda name: hexes_between(sheets[ship], sheets[name]))
        consorts = [name for name in others if session.side_of(name) == session.side_of(ship)]
        listed = [name for name in others if name not in consorts][:_LISTED] + consorts[:_LISTED]
    letters = letters_for(session.setup)
    for name in listed:
        terminal.say(_line(session, sheets, name, ship, letters[name]))
    if len(listed) < len(others):
        terminal.say(f"  and {len(others) - len(listed)} more, which `fleet` lists", "dim")
    if ship:
        show_sheet(session, ship, full=False)
        show_orders(session, ship)


def show_fleet(session: Session, ship: str | None) -> None:
    sheets, letters = session.sheets(), letters_for(session.setup)
    for name in sheets:
        terminal.say(_line(session, sheets, name, ship, letters[name]))
        if name in session.players and (orders := spoken(session.orders_of(name))):
            terminal.say(f"    {orders}", "dim")


def show_map(session: Session, ship: str | None, title: str = "", whole: bool = False, close: bool = False) -> None:
    """By default it holds her and the nearest enemy. Crosses mark her track for this round."""
    sheets = session.sheets()
    focus = [name for name, sheet in sheets.items() if sheet["fate"] == "afloat"] or list(sheets)
    track = []
    if ship and sheets[ship]["fate"] == "afloat" and not session.recorder.over and ship in session.players:
        track = Choices(session, ship).tried({})["ships"][session.names.index(ship)]["path"]
    if ship and not whole:
        enemies = [name for name in focus if session.side_of(name) != session.side_of(ship) and not close]
        focus = [ship, *sorted(enemies, key=lambda name: hexes_between(sheets[ship], sheets[name]))[:1]]
    console = terminal.console()
    width, height = console.size if console.is_terminal else (80, 30)
    alone = whole or close
    room = min(max(9, height - (3 if alone else _LINES_OF_TEXT)), 41 if alone else 21)
    lines, scale = hex_map(session.setup, sheets, focus, track, min(max(40, width), 200), room, alone)
    if title or scale > 1:
        terminal.say(terminal.text(title, "bold") + terminal.text(f" Each dot is {scale} hexes." * (scale > 1), "dim"))
    for line in lines:
        console.print(line)


def _line(session: Session, sheets: dict[str, Sheet], name: str, seen_from: str | None, letter: str) -> Text:
    sheet = sheets[name]
    course = "going " + grid.COMPASS[sheet["heading"] // 30] + f" at {sheet['speed']:g}" * bool(session.recorder.round)
    facts = [
        course if sheet["fate"] == "afloat" else sheet["fate"],
        "hull {}/{}".format(*sheet["hull"]),
        counted(sheet["hands"][0], "hand"),
        *(["in irons"] if session.story.reading(sheet, "irons") else []),
    ]
    if seen_from and seen_from != name:
        facts.insert(0, _whereabouts(sheets[seen_from], sheet))
    title = terminal.text(f"{letter} {name}", f"bold {colour_of(session.side_of(name))}")
    return title + terminal.text(f"  {', '.join(facts)}")


def _whereabouts(ours: Sheet, theirs: Sheet) -> str:
    (q, r), (other_q, other_r) = grid.axial(*ours["at"]), grid.axial(*theirs["at"])
    if not (hexes := hexes_between(ours, theirs)):
        return "in this hex"
    angle = grid.off_the_bow(grid.bearing(other_q - q, other_r - r), ours["heading"] // 30)
    part = "bow" if abs(angle) < 4 else "beam" if abs(angle) <= 8 else "quarter"
    where = (
        "ahead" if not angle else "astern" if angle == 12 else f"on the {'port' if angle < 0 else 'starboard'} {part}"
    )
    return f"{hexes} {where}"


def show_sheet(session: Session, name: str, full: bool = True) -> None:
    """Unless it is `full`, only what is out of the ordinary."""
    sheets, first = session.sheets(), session.recorder.rounds[0]["ships"][session.names.index(name)]["gauges"]
    sheet = sheets[name]
    terminal.say(_line(session, sheets, name, None, letters_for(session.setup)[name]) + f", in {sheet['at']}")
    readings = []
    for gauge, value in sorted(sheet["gauges"].items(), key=lambda item: session.story.readout(item[0]).per):
        readout = session.story.readout(gauge)
        value = value // readout.per if readout.per > 1 else value
        usual = value in (*_AS_USUAL, readout.usual) or (isinstance(value, str) and value == first[gauge])
        if readout.prompt != "never" and (full or not (usual or readout.prompt == "on request")):
            shown = "/".join(map(str, value)) if isinstance(value, list) else value
            label = readout.short_label or gauge.replace("_", " ")
            readings.append(label if readout.prompt == "name only" and not full else f"{label} {shown}")
    people = [f"{person['name']} {person['fate']}" for person in sheet.get("people", [])]
    show_columns(("", ", ".join(facts)) for facts in (readings, people) if facts)


def show_orders(session: Session, name: str) -> None:
    rows, last = [], ""
    for word, text in advice_for(session, name):
        rows.append((f"  {word}" if word != last else "", text))
        last = word
    show_columns([*rows, ("  orders", spoken(session.orders_of(name)) or "hold her course, full speed, fire at will")])


def show_columns(rows: Iterable[tuple[str, str]]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(terminal.text(label, "cyan"), terminal.text(text))
    console = terminal.console()
    for line in console.render_lines(table, pad=False) if table.rows else ():
        drawn = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        drawn.rstrip()
        console.print(drawn)


def tell_round(session: Session, log: Log) -> None:
    """The last round's story. The players' own ships are told of in more detail."""
    least = usual_weight(log)

    def worth_telling(line: Line) -> bool:
        telling = line.telling
        if line.event["ship"] in session.players:
            return line.weight >= Weight.MINOR or (telling.private and not telling.aside)
        if telling.private and session.players:
            return False
        return line.weight >= (min(least, Weight.MINOR) if line.event.get("target") in session.players else least)

    lines = story_of(Log(log.header, log.rounds[-2:], None))
    print_story([line for line in lines if line.round == log.last_round and worth_telling(line)])
