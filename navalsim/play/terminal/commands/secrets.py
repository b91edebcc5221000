"""The referee's word on what is hidden."""

from navalsim.play.terminal.commands.registry import command, ship_names
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words
from navalsim.views import terminal


@command("reveal SHIP", "The referee shows a ship to every side, and ends her disguise.", ship_names)
def do_reveal(table: Table, words: Words) -> None:
    ship = words.one_of("ship", table.session.names)
    words.end()
    table.require_play()
    for event in table.session.rule({"reveal": ship}):
        terminal.say(table.session.story.line(0, event).text)
