"""Commands that show something and change nothing."""

from navalsim.play.chances import in_percent
from navalsim.play.orders import spoken
from navalsim.play.terminal import screen
from navalsim.play.terminal.commands.registry import command, ship_names
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.views import terminal


@command("look", "Show the map, the sheets and the odds again, under the orders given.")
def do_look(table: Table, words: Words) -> None:
    words.end()
    table.show()


@command("map [SHIP]", "Draw every ship, or the hexes round one.", ship_names)
def do_map(table: Table, words: Words) -> None:
    ship = words.one_of("ship", table.session.names) if words else None
    words.end()
    screen.show_map(table.session, ship or table.ship, whole=not ship, close=bool(ship))


@command("fleet", "List every ship, with the orders of yours.")
def do_fleet(table: Table, words: Words) -> None:
    words.end()
    screen.show_fleet(table.session, table.ship)


@command("sheet [SHIP]", "Show a ship's whole sheet.", ship_names)
def do_sheet(table: Table, words: Words) -> None:
    ship = words.one_of("ship", table.session.names) if words or not table.ship else table.ship
    words.end()
    screen.show_sheet(table.session, ship)


@command("odds [N]", "Each side's chances from here, if captains command every ship.")
def do_odds(table: Table, words: Words) -> None:
    battles = words.whole("odds", 1, 100_000, min(2_000, max(50, 6_000 // len(table.session.names))))
    words.end()
    table.require_play()
    wanted, (chances, battles) = battles, table.session.odds(battles)
    screen.show_columns((name, in_percent(chance)) for name, chance in chances.items())
    terminal.say(f"From {battles:,} playouts by captains, with 95% intervals.", "dim")
    if battles < wanted:
        terminal.say("The rules are still being compiled. Ask again in a moment for more playouts.", "dim")


@command("hint", "What her captain would order.")
def do_hint(table: Table, words: Words) -> None:
    words.end()
    table.require_play()
    orders = table.session.hint()
    for ship in table.session.commanded():
        terminal.say(f"{ship}'s captain: {spoken(orders[ship]) or 'as she goes, at full speed'}.")


@command("story [N]", "Tell all of the rounds that were last played, or of the last N.")
def do_story(table: Table, words: Words) -> None:
    played = table.session.recorder.round
    rounds = words.whole("story", 1, MOST_ROUNDS, max(1, played - table.last_stop))
    words.end()
    if not screen.tell_story(table.session, max(0, played - rounds)):
        terminal.say("There is nothing to tell.", "dim")
