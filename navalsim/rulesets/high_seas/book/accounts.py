"""What a battle costs and what it earns: the dockyard's bill, and prize money."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from attrs import asdict, frozen

from navalsim.inputs.values import Throw, throw_of
from navalsim.rulebook.tables import Tables

from .vessel import HighSeasVessel


@frozen(kw_only=True)
class Losses:
    """The share of each part that needs the dockyard. Whatever was only made good at sea still does."""

    hull: Fraction = Fraction(0)
    masts: Fraction = Fraction(0)
    rigging: Fraction = Fraction(0)
    oars: Fraction = Fraction(0)
    rudder: Fraction = Fraction(0)


def repair_costs(vessel: HighSeasVessel, tables: Tables, maintenance: str, losses: Losses) -> dict[str, int]:
    """Gold pieces for each damaged part."""
    yard = _values(tables, "dockyard")
    percents = (*yard["galley_percent" if vessel.galley else "ship_percent"], yard["rudder_percent"])
    value = vessel.price(tables, maintenance)
    parts = zip(asdict(losses).items(), percents, strict=True)
    return {part: round(value * percent * min(share, 1) / 100) for (part, share), percent in parts if share}


def dock_dice(tables: Tables, parts: Iterable[str]) -> dict[str, Throw]:
    """The days that each part takes. She is in dock for the longest of them."""
    return {part: throw_of(_values(tables, "dockyard")[f"{part}_days"]) for part in parts}


def prize_price(vessel: HighSeasVessel, tables: Tables, maintenance: str, repairs: int) -> int:
    """What she and her cargo fetch at auction, as she lies."""
    return max(0, vessel.price(tables, maintenance) - repairs) + vessel.cargo_value


def prize_percent(captors: Iterable[HighSeasVessel], tables: Tables) -> int:
    """The share of that price that a side keeps. Monsters have no use for it."""
    services = {vessel.in_service for vessel in captors if vessel.role != "monster"}
    share: int = _values(tables, "prizes")["pirate_percent" if services == {"pirate"} else "share_percent"]
    return share if services else 0


def _values(tables: Tables, name: str) -> dict[str, Any]:
    return {key: entry.value for key, entry in tables[name].items()}
