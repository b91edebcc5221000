"""Showing what `check` doubts in a legal scenario."""

from navalsim.errors import Mistake
from navalsim.telling.words import counted
from navalsim.views import terminal


def print_warnings(warnings: list[Mistake]) -> None:
    if warnings:
        terminal.say(
            f"\nIt will play, but perhaps not as you meant. {counted(len(warnings), 'warning')}:", "bold yellow"
        )
    for warning in warnings:
        terminal.say(f"  {warning}", "yellow")
