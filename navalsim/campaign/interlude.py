"""Time between battles, as every ruleset has it. High Seas, the only text with a word on it, adds its own."""

from attrs import evolve, frozen

from navalsim.campaign.survivors import Survivor
from navalsim.logs.log import Log
from navalsim.scenario.setup import Setup

# Keys of `damage` that a day at sea puts right.
_PASSING = ("fire", "fires", "fatigue", "emergency", "water", "holes", "storms", "spells")


@frozen
class Interlude:
    setup: Setup
    log: Log
    round: int

    def take_stock(self, survivor: Survivor) -> None:
        """Finish her `damage` as she lies after the battle."""
        earlier = getattr(survivor.given.damage, "casualties", 0)
        survivor.damage["casualties"] = earlier + survivor.first["hands"][0] - survivor.hands

    def at_sea(self, survivor: Survivor, days: int) -> None:
        for key in [key for key in survivor.damage if key in _PASSING or key.endswith("_superficial")]:
            del survivor.damage[key]
        self._heal(survivor, days)

    def in_dock(self, survivor: Survivor, days: int) -> None:
        self._replenish(survivor, days)
        needed = self.setup.table("carry_over", "dock_days")
        if any(value not in (0, "no") for value in survivor.damage.values()):
            survivor.news.append("repaired" if days >= needed else f"not repaired: that takes {needed} days")
        if days >= needed:
            survivor.damage.clear()

    def _replenish(self, survivor: Survivor, days: int) -> None:
        Interlude.at_sea(self, survivor, days)
        for key in ("casualties", "lost", "powder", "fire_pots"):
            survivor.damage.pop(key, None)

    def _heal(self, survivor: Survivor, days: int) -> None:
        healed = days // self.setup.table("carry_over", "healing_days")
        survivor.people = [evolve(person, wounds=max(0, person.wounds - healed)) for person in survivor.people]
