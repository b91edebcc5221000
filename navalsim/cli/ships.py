"""`navalsim ships`."""

from typing import Annotated

import typer

from navalsim import names
from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.views import terminal


def ships(
    type_name: Annotated[str | None, typer.Argument(metavar="[TYPE]", help="Show this type in full.")] = None,
    rules: options.Rules = None,
    as_json: options.Json = False,
) -> None:
    """List a ruleset's ships, or show one."""
    from navalsim.rulebooks.house import find_rules
    from navalsim.rulebooks.rulebook import DEFAULT_RULES
    from navalsim.views import reference

    book = find_rules(rules or DEFAULT_RULES)
    chosen = book.type_named(type_name) if type_name is not None else None
    if type_name is not None and chosen is None:
        raise InputError(names.unknown("type", type_name, [*book.types, *book.aliases]))
    if as_json:
        terminal.print_json([reference.ship_data(book, name) for name in ([chosen] if chosen else book.types)])
    elif chosen:
        reference.print_ship(book, chosen)
    else:
        reference.print_ships(book)
