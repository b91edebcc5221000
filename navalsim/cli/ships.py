"""`navalsim ships`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navalsim.cli import options
from navalsim.errors import InputError, Mistake, Mistakes
from navalsim.inputs import names
from navalsim.inputs.files import check_outputs
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.rulebook.rulebook import Rulebook


def ships(
    type_name: Annotated[str | None, typer.Argument(metavar="[TYPE]", help="Show this type in full.")] = None,
    rules: options.Rules = None,
    outfit: Annotated[
        list[str] | None,
        typer.Option(metavar="ITEMS", help='Price a hull with these, such as "2 light catapult + plating".'),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="STATISTIC=VALUE", help="Show the type with this statistic changed."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Write her sheet, to print; with no type, every sheet."),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """List a ruleset's ships, show one, or price an outfit."""
    from navalsim.inputs.loading import keys_of
    from navalsim.rulebook.house import find_rules
    from navalsim.rulebook.registry import DEFAULT_RULES, ruleset_names
    from navalsim.scenario.paths import parse_setting
    from navalsim.views import reference

    outfitters = [name for name in ruleset_names() if outfit and "outfit" in keys_of(find_rules(name).vessel)]
    book = find_rules(rules or next(iter(outfitters), DEFAULT_RULES))
    chosen = book.type_named(type_name) if type_name is not None else None
    if type_name is not None and chosen is None:
        raise InputError(names.unknown("type", type_name, [*book.types, *book.aliases], "`navalsim ships`"))
    if outfit and book.name not in outfitters:
        raise InputError(f"--outfit is for the {' or '.join(outfitters) or 'outfitting'} rules, not {book.name}")
    if changes := dict(map(parse_setting, settings or [])) | ({"outfit": outfit} if outfit else {}):
        if chosen is None:
            raise InputError("name the type to change, as in: navalsim ships galleon --outfit plating")
        book = _refitted(book, chosen, changes)
    if html:
        from navalsim.views.sheets import write_sheets

        check_outputs([html], book.files, force)
        write_sheets(book, [chosen] if chosen else book.types, html)
    if as_json:
        terminal.print_json([reference.ship_data(book, name) for name in ([chosen] if chosen else book.types)])
    elif html:
        terminal.warn(f"Wrote {html}.")
    elif chosen:
        reference.print_ship(book, chosen)
    else:
        reference.print_ships(book)


def _refitted(book: "Rulebook", type_name: str, changes: dict[str, Any]) -> "Rulebook":
    """A statistic may also be given by its path in a scenario, `types.galleon.hull`."""
    stats = {path.removeprefix(f"types.{type_name}."): value for path, value in changes.items()}
    mistakes: list[Mistake] = []
    book = book.amended({}, {type_name: stats}, mistakes)
    mistakes = mistakes or [Mistake("", fault) for fault in book.vessel_of(type_name).faults(book.tables)]
    if mistakes:
        raise Mistakes(type_name, mistakes)
    return book
