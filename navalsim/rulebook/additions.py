"""What a rule module adds to a rulebook. `navalsim.rules.Rule` fills it in, and adds what the engine needs."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from navalsim.rulebook.orders import Word
from navalsim.rulebook.tables import Tables


class ShipKey(NamedTuple):
    default: int | bool
    annotation: Any  # as a field of a `Vessel` has


class Additions(ABC):
    def __init__(self) -> None:
        self.tables: Tables = {}
        self.ship_keys: dict[str, ShipKey] = {}
        self.words: list[Word] = []
        # Plain data, which a log's header holds so that it can be told without the module.
        self.events: dict[str, Any] = {}
        self.gauges: dict[str, Any] = {}

    @abstractmethod
    def check_fits(self, ruleset: str, taken: dict[str, set[str]]) -> None:
        """Raise InputError if it cannot be played here. `taken` has the names in use by their sort; it adds its own."""

    @abstractmethod
    def extend(self, plan: Any, setup: Any) -> Any:
        """A ruleset's `Plan` for a `Setup`, with this module's part added."""
