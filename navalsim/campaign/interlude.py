"""Time between battles, as every ruleset has it. Each one's `interlude.py` has a subclass, `INTERLUDE`."""

from typing import Any, ClassVar

from attrs import evolve, frozen

from navalsim.campaign.survivors import Survivor
from navalsim.logs.log import Log
from navalsim.scenario.setup import Setup


@frozen
class Interlude:
    """Changes the survivors of a log's battle, as they lie after one of its rounds."""

    passing: ClassVar[tuple[str, ...]]  # keys of `damage` that a day at sea puts right
    replenished: ClassVar[tuple[str, ...]] = ("casualties",)  # and those that any stay in dock does

    setup: Setup
    log: Log
    round: int

    def take_stock(self, survivor: Survivor) -> None:
        """Finish her `damage` as she lies after the battle."""
        earlier = getattr(survivor.given.damage, "casualties", 0)
        survivor.damage["casualties"] = earlier + survivor.first["hands"][0] - survivor.hands

    def at_sea(self, survivor: Survivor, days: int) -> None:
        """Let so many days pass at sea."""
        for key in self.passing:
            survivor.damage.pop(key, None)
        self._heal(survivor, days)

    def in_dock(self, survivor: Survivor, days: int) -> None:
        """Let so many days pass in dock."""
        self._replenish(survivor, days)
        needed = self.setup.table("carry_over", "dock_days")
        if any(value not in (0, "no") for value in survivor.damage.values()):
            survivor.news.append("repaired" if days >= needed else f"not repaired: that takes {needed} days")
        if days >= needed:
            survivor.damage.clear()

    def as_written(self, damage: dict[str, Any]) -> dict[str, Any]:
        """Her `damage` for the next scenario, once it has been cut down to her type's limits."""
        return {key: value for key, value in damage.items() if value}

    def renew(self, ship: dict[str, Any]) -> None:
        """Make a ship's table, as she began the battle, fit to stand for a fresh ship like her."""

    def _replenish(self, survivor: Survivor, days: int) -> None:
        Interlude.at_sea(self, survivor, days)
        for key in self.replenished:
            survivor.damage.pop(key, None)

    def _heal(self, survivor: Survivor, days: int) -> None:
        healed = days // self.setup.table("carry_over", "healing_days")
        survivor.people = [evolve(person, wounds=max(0, person.wounds - healed)) for person in survivor.people]
