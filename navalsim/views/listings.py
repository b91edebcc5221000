"""A ruleset's ships and tables, as lists for Python."""

from collections.abc import Mapping
from typing import Any

from navalsim.drawable import Drawable
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.scenario.loading import Source
from navalsim.views.reference import rules_data, ship_data


class Listing(list[dict[str, Any]], Drawable):
    """A dict a line, as `pandas.DataFrame` takes them. A notebook draws it as a table."""


@checked
def ships(rules: Rules = None, settings: Mapping[str, Any] | None = None) -> Listing:
    """Each type's statistics, as `navalsim ships --json` gives them."""
    book = Source((), rules, settings or {}).book()
    return Listing(ship_data(book, name) for name in book.types)


@checked
def tables(rules: Rules = None, settings: Mapping[str, Any] | None = None) -> Listing:
    """Each entry of the rule tables, with the `path` that `settings` and `vary` know it by."""
    found = rules_data(Source((), rules, settings or {}).book())["tables"]
    return Listing({"path": f"tables.{name}.{key}", **entry} for name in found for key, entry in found[name].items())
