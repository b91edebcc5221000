"""A vessel, and the questions that she answers for herself. Each ruleset's book has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from attrs import frozen

from navalsim.inputs.values import Choice, Gold, Positive, Whole
from navalsim.rulebook.tables import Tables, value_of

SHAPES = ("ship", "galley", "longship", "boat", "raft", "monster")
BREEZES = ("calm", "light", "strong", "storm")
Gauges = Mapping[str, Any]  # from her sheet in a battle; empty before it


@frozen(kw_only=True)
class Abilities:
    """What a sound vessel can do in one wind. Speeds are in hexes a round."""

    sail: tuple[float, ...] | None  # 0 to 6 headings off the wind; None if the wind does not drive her
    oars: tuple[float, ...]  # at each stroke
    ram: bool
    starts_rowing: bool = False
    lowers_mast: bool = False
    only_orders: tuple[str, ...] | None = None  # for what is not a ship: the orders that it understands

    def can_hold(self, off_wind: int) -> bool:
        """Whether she makes way so many headings off the wind, as she is rigged at the start."""
        return self.sail is None or self.starts_rowing or self.sail[off_wind] > 0


class Lack(NamedTuple):
    """Why a ship has not the means to obey an order."""

    reason: str  # as a log holds it
    advice: str = ""  # for the author of a scenario, where the story's words would not do


@frozen(kw_only=True)
class Vessel(ABC):
    """What every ruleset knows of a ship. Each adds its own statistics, and a scenario can set any on one ship."""

    hull: Positive
    cost: Gold | None = None
    shape: Annotated[str, Choice("shape", SHAPES)] = "ship"  # how charts draw her
    length_ft: Annotated[int, Whole(1, 2_000)] = 100
    draft_ft: Annotated[int, Whole(0, 100)] = 0

    @abstractmethod
    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        """What she can do in a wind of this force. None means that it is rolled, and she is given a good one."""

    @abstractmethod
    def is_merchant(self) -> bool:
        """Whether she is what a convoy is made of, and not its escort."""

    @abstractmethod
    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        """Why an order is no use to her, or None. Whatever her `abilities` settle has been checked already."""

    def particulars(self) -> dict[str, int]:
        """Numbers that never change, which the page shows on her sheet under these labels."""
        return {}

    @abstractmethod
    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        """Her fields of fire: a `name`, `from` and `to` (degrees off either bow), and `range` in hexes."""

    @abstractmethod
    def faults(self, tables: Tables) -> Iterable[str]:
        """What is wrong with these statistics taken together."""

    @abstractmethod
    def damage_limits(self, tables: Tables) -> dict[str, int]:
        """The most that each key of a ship's starting `damage` may be."""

    @abstractmethod
    def derived(self, tables: Tables) -> dict[str, str]:
        """What `navalsim ships TYPE` adds below her statistics."""

    @abstractmethod
    def summary(self, tables: Tables) -> dict[str, str]:
        """The few columns by which `navalsim ships` lists her."""

    def longest_range(self, tables: Tables) -> int:
        """In hexes; 0 if she has no weapon."""
        return max((int(arc["range"]) for arc in self.arcs(tables)), default=0)

    @classmethod
    def restated(cls, stats: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        """Statistics as written, with some of them changed."""
        return stats | changes

    # The rest are for things that only some rulesets have.

    @property
    def tow_boats(self) -> bool:
        """Whether she carries boats that can tow her."""
        return False

    def bill(self, tables: Tables) -> dict[str, int]:
        """Gold pieces for the hull and for each item, if her outfit is bought apart."""
        return {}

    def outfit_cost(self, tables: Tables) -> int:
        """What her bill adds to `cost`, which is then the bare hull's."""
        return sum(gold for item, gold in self.bill(tables).items() if item != "hull")

    def derived_data(self, tables: Tables) -> dict[str, Any]:
        """What `navalsim ships --json` adds to her statistics."""
        return {}

    def named_people(self) -> Iterable[str]:
        """Those whom her statistics name. They are named people, whether or not `people` lists them."""
        return ()

    def needing_oars(self) -> dict[str, str]:
        """The statistics that she has been given which do nothing without oars, each with what to set instead."""
        return {}

    def short_of_spars(self, tables: Tables) -> dict[str, int]:
        """Her `damage` aloft, when a random encounter finds her with nothing left to make repairs with."""
        return {}


def breeze_of(tables: Tables, force: int | None) -> str:
    """For books with the common `breeze` table. A wind that is left to the dice counts as strong."""
    if force is None:
        return "strong"
    return BREEZES[sum(force >= least for least in value_of(tables, "breeze", "least_force"))]


def by_headings(speeds: Sequence[float]) -> tuple[float, ...]:
    """`Abilities.sail` from the speeds beating, beam reaching, broad reaching and running; or from none."""
    beating, beam, broad, running = speeds or (0, 0, 0, 0)
    return 0, 0, beating, beam, broad, broad, running
