"""`navalsim rules`."""

from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.views import terminal


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="A ruleset, or house rules. The same as --rules.")
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="NAME", help="Show only this table.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="For house rules, every table and not just what differs.")
    ] = False,
    rules: options.Rules = None,
    modules: options.Modules = None,
    as_json: options.Json = False,
) -> None:
    """Show a ruleset's tables, and where each number came from."""
    from navalsim.rulebook.house import bundled_house_rules
    from navalsim.rulebook.registry import ruleset_names
    from navalsim.views import reference

    book = options.source_of([], name or rules, None, modules=modules).book()
    only = names.find(table, book.tables) if table else None
    if table and not only:
        raise InputError(names.unknown("table", table, book.tables))
    if as_json:
        terminal.print_json(reference.rules_data(book))
    elif book.house_rules and not (every or only):
        reference.print_differences(book)
    else:
        reference.print_rules(book, only)
        terminal.say(
            f"\nRulesets and bundled house rules: {', '.join([*ruleset_names(), *bundled_house_rules()])}", "dim"
        )
