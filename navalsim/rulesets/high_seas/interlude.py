"""Time between battles under High Seas: repairs and their cost, maintenance, training, and spells."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from attrs import evolve

from navalsim.campaign.interlude import Interlude
from navalsim.campaign.survivors import Survivor
from navalsim.inputs import names
from navalsim.inputs.loading import written
from navalsim.logs.types import Document, Values
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.setup import ShipSetup

from .book import HighSeasDamage
from .book.accounts import Losses, dock_dice, repair_costs
from .book.magic import MOST_CASTERS, Caster, uses_of
from .book.vessel import MAINTENANCE, HighSeasVessel

_RANKS = ("sailors", "marines", "rowers", "idlers", "petty", "officers")  # in the order that they are sent to a prize
_KEYS_OF_PART = {
    "hull": ("hull", "below", "fothered", "patched"),
    "masts": ("masts", "masts_lost", "masts_mended"),
    "rigging": ("rigging", "rigging_mended"),
    "rudder": ("rudder",),
    "oars": ("sheared",),
}


def _vessel(survivor: Survivor) -> HighSeasVessel:
    return cast(HighSeasVessel, survivor.given.vessel)


class HighSeasInterlude(Interlude):
    passing = ("fire", "storms", "spells")
    replenished = ("casualties", "lost", "fire_pots")

    def take_stock(self, survivor: Survivor) -> None:
        vessel, gauges, damage = _vessel(survivor), survivor.gauges, survivor.damage
        patched = min(gauges["patched"], damage["hull"])
        below = min(gauges["below_hundredths"] // 100, damage["hull"] - patched)
        damage |= {"patched": patched, "below": below, "fothered": min(gauges["fothered"], below)}
        damage |= {"masts": gauges["mast_damage"], "masts_lost": gauges["masts"][1] - gauges["masts"][0]}
        damage |= {"rigging": gauges["rigging"][1] - gauges["rigging"][0], "rudder": gauges["rudder"] == "lost"}
        damage |= {"fire_pots": max(0, vessel.fire_pots - gauges["fire_pots"]), "lost": self._ranks_lost(survivor)}
        survivor.stats["maintenance"] = gauges["maintenance"]
        if vessel.galley:
            rowing = survivor.crew if survivor.prize else gauges["rowing_crew"]
            survivor.stats["rowing_crew"] = None if rowing == survivor.crew else rowing
        if gauges["maintenance"] == MAINTENANCE[-1]:
            survivor.history = evolve(survivor.history, advanced_design=True)
        self._bring_casters(survivor)

    def as_written(self, damage: Document) -> Document:
        """`below` is kept at 0, since left out it would be worked out from her hull damage."""
        if "below" in damage:
            damage["patched"] = min(damage.get("patched", 0), damage.get("hull", 0))
            damage["below"] = min(damage["below"], damage.get("hull", 0) - damage["patched"])
            damage["fothered"] = min(damage.get("fothered", 0), damage["below"])
        return {key: value for key, value in damage.items() if value or (key == "below" and damage.get("hull"))}

    def renew(self, ship: Document) -> None:
        for caster in ship.get("casters", ()):
            caster.pop("name", None)

    def _ranks_lost(self, survivor: Survivor) -> dict[str, int]:
        vessel = _vessel(survivor)
        full = vessel.ranks(self.setup.book.tables)
        left = dict(full) if survivor.prize else {rank: survivor.gauges[rank] for rank in _RANKS}
        # A prize is worked by seamen. A victor sends hers first.
        order = ("officers", "petty", "idlers", "marines", "sailors", "rowers") if survivor.prize else _RANKS
        for rank in order:
            left[rank] -= min(left[rank], max(0, sum(left.values()) - survivor.hands))
        return {rank: full[rank] - left[rank] for rank in full if full[rank] > left[rank]}

    def _bring_casters(self, survivor: Survivor) -> None:
        """A named caster goes wherever she has gone. The rest stay with their ship, unless it is taken."""
        aboard, spent = {person.name for person in survivor.people}, Counter[str]()
        casters: list[Document] = []
        for ship in self.setup.ships:
            for caster, left in self._casters_of(ship):
                stays = caster.name in aboard if caster.name else ship is survivor.given and not survivor.prize
                if stays and len(casters) < MOST_CASTERS:
                    casters.append(written(caster))
                    spent += Counter(caster.spells) - Counter(left)
        survivor.stats["casters"], survivor.damage["spells"] = casters, dict(spent)

    def _casters_of(self, ship: ShipSetup) -> Iterator[tuple[Caster, dict[str, int]]]:
        """Each with the uses that she has left. A nameless one who has fallen is left out."""
        casters = sorted(cast(HighSeasVessel, ship.vessel).casters, key=lambda caster: -caster.level)
        lists = {number: dict(caster.spells) for number, caster in enumerate(casters)}

        def spend(spell: str, level: int | None = None) -> None:
            for number, uses in lists.items():
                if level in (None, casters[number].level) and uses.get(name := names.find(spell, uses) or ""):
                    uses[name] -= 1
                    return

        def leave(spell: str, left: int) -> None:
            for number, uses in reversed(lists.items()):
                if name := names.find(spell, uses):
                    uses[name] = min(left, casters[number].spells[name])
                    left -= uses[name]

        earlier = cast(HighSeasDamage, ship.damage).spells
        for spell in earlier:
            for _ in range(uses_of(spell, earlier)):
                spend(spell)
        for event in self._events_of(ship.name, range(self.round + 1)) if casters else ():
            if event["kind"] == "spell_cast":
                spend(event["spell"], event["level"])
            elif event["kind"] == "ruling" and event["what"].endswith("_uses"):
                leave(event["what"].removesuffix("_uses"), event["now"])
            elif event["kind"] == "caster_fell":
                alike = [n for n in lists if casters[n].level == event["level"] and not casters[n].name]
                del lists[alike[0]]
        return ((casters[number], uses) for number, uses in lists.items())

    def _events_of(self, name: str, rounds: range) -> Iterator[Values]:
        return (event for number in rounds for event in self.log.rounds[number]["events"] if event["ship"] == name)

    def at_sea(self, survivor: Survivor, days: int) -> None:
        super().at_sea(survivor, days)
        if _vessel(survivor).swims:
            return
        before = dict(survivor.damage)
        self._jury_rig(_vessel(survivor), survivor.damage)
        survivor.news += ["made good what she could at sea"] * (survivor.damage != before)
        self._foul(survivor, days)
        self._train(survivor, days)

    def _jury_rig(self, vessel: HighSeasVessel, damage: Document) -> None:
        """Fothers and patches restore no hull points. Her spares restore masts and rigging, as far as they go."""
        damage["fothered"] = damage["below"]
        damage["patched"] = damage["hull"] - damage["below"] if vessel.chips else damage["patched"]
        spars = vessel.masts * vessel.each_mast * self.setup.table("repairs", "jury_percent") // 100
        spars = max(0, spars - damage["masts_mended"])
        fished = min(spars, damage["masts"])
        stepped = min(damage["masts_lost"], (spars - fished) // vessel.each_mast)
        damage["masts"] -= fished
        damage["masts_lost"] -= stepped
        damage["masts_mended"] += fished + stepped * vessel.each_mast
        cordage = vessel.rigging * self.setup.table("repairs", "spare_rigging_percent") // 100
        bare = vessel.rigging * damage["masts_lost"] // max(1, vessel.masts)
        rove = max(0, min(cordage - damage["rigging_mended"], damage["rigging"] - bare))
        damage["rigging"] -= rove
        damage["rigging_mended"] += rove

    def _foul(self, survivor: Survivor, days: int) -> None:
        if _vessel(survivor).ancient:
            return
        due, refit = (self.setup.table("dry_dock", entry) for entry in ("due_days", "refit_due_days"))

        def levels_lost() -> int:
            overdue = max(survivor.history.since_dock - due, survivor.history.since_refit - refit)
            return int(max(0, -(-overdue // due)))

        history, before = survivor.history, levels_lost()
        survivor.history = evolve(history, since_dock=history.since_dock + days, since_refit=history.since_refit + days)
        self._shift_maintenance(survivor, before - levels_lost())

    def _shift_maintenance(self, survivor: Survivor, levels: int) -> None:
        level = MAINTENANCE[max(0, MAINTENANCE.index(survivor.stats["maintenance"]) + levels)]
        if level != survivor.stats["maintenance"]:
            survivor.stats["maintenance"] = level
            survivor.news.append(f"maintenance {'rises' if levels > 0 else 'falls'} to {level}")

    def _train(self, survivor: Survivor, days: int) -> None:
        if survivor.damage["lost"].get("officers", 0) >= _vessel(survivor).officers:
            return
        needed, drill = self.setup.table("training", "days"), survivor.history.training + days
        first = grade = GRADES.index(survivor.crew)
        while grade < len(needed) and drill >= needed[grade]:
            drill, grade = drill - needed[grade], grade + 1
        survivor.crew = GRADES[grade]
        survivor.history = evolve(survivor.history, training=drill if grade < len(needed) else 0)
        if grade > first:
            survivor.news.append(f"crew trained to {survivor.crew}")
            if rowing := survivor.stats.get("rowing_crew"):
                survivor.stats["rowing_crew"] = GRADES[min(len(needed), GRADES.index(rowing) + grade - first)]

    def in_dock(self, survivor: Survivor, days: int) -> None:
        """Repairs go on side by side. The days that are left after them go to her maintenance."""
        self._replenish(survivor, days)
        if (vessel := _vessel(survivor)).swims:
            return
        costs = repair_costs(vessel, self.setup.book.tables, survivor.stats["maintenance"], self._losses(survivor))
        needed = self._days_for(survivor, list(costs))
        for part, cost in costs.items():
            if needed[part] > days:
                survivor.news.append(f"{part} not repaired: that takes {needed[part]} days")
            else:
                survivor.cost += cost
                survivor.damage = {key: n for key, n in survivor.damage.items() if key not in _KEYS_OF_PART[part]}
        if done := [part for part in costs if needed[part] <= days]:
            survivor.news.append(f"{', '.join(done)} repaired in {max(needed[part] for part in done)} days")
        self._careen(survivor, days - max((needed[part] for part in done), default=0))

    def _losses(self, survivor: Survivor) -> Losses:
        vessel, damage = _vessel(survivor), survivor.damage
        masts = damage["masts"] + damage["masts_lost"] * vessel.each_mast + damage["masts_mended"]
        return Losses(
            hull=Fraction(damage["hull"], survivor.last["hull"][1]),
            masts=Fraction(masts, max(1, vessel.masts * vessel.each_mast)),
            rigging=Fraction(damage["rigging"] + damage["rigging_mended"], survivor.gauges["rigging"][1]),
            oars=Fraction({"no": 0, "both": 2}.get(damage.get("sheared", "no"), 1), 2),
            rudder=Fraction(damage["rudder"]),
        )

    def _days_for(self, survivor: Survivor, parts: list[str]) -> dict[str, int]:
        """As they were rolled when the battle ended; or, if it has not, their mean."""
        events = self._events_of(survivor.given.name, range(self.round, self.round + 1))
        rolled = {event["roll"]: sum(event["faces"]) for event in events if event["kind"] == "roll"}
        return {
            part: (rolled.get(f"{part}_days", -(-dice.dice * (dice.sides + 1) // 2)) + dice.bonus) * dice.times
            for part, dice in dock_dice(self.setup.book.tables, parts).items()
        }

    def _careen(self, survivor: Survivor, days: int) -> None:
        vessel, history, left = _vessel(survivor), survivor.history, days
        table = {key: cast(int, entry.value) for key, entry in self.setup.book.tables["dry_dock"].items()}
        if not vessel.ancient:
            if left < table["days"]:
                return
            left, history = left - table["days"], evolve(history, since_dock=0)
            survivor.news.append("bottom scraped")
            if history.since_refit >= table["refit_due_days"] and left >= table["refit_days"]:
                left, history = left - table["refit_days"], evolve(history, since_refit=0)
                survivor.news.append("refitted")
        level, best = MAINTENANCE.index(survivor.stats["maintenance"]), len(GRADES) - 1 + history.advanced_design
        overdue = history.since_refit >= table["refit_due_days"]
        gained = 0 if overdue else max(0, min(best - level, left // table["improve_days"]))
        worked = days - left + gained * table["improve_days"]
        price = vessel.price(self.setup.book.tables, MAINTENANCE[level])
        survivor.cost += round(Fraction(price * table["week_percent"] * worked, 700))
        survivor.history = history
        self._shift_maintenance(survivor, gained)


INTERLUDE = HighSeasInterlude
