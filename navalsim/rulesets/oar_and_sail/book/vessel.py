"""A vessel of oar-and-sail: her printed speeds, and how she is built and manned."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import frozen

from navalsim.inputs.values import Choice, Count, Kind, Whole, shown
from navalsim.rulebook.orders import SHOOTING
from navalsim.rulebook.tables import Tables, value_of
from navalsim.rulebook.vessel import Abilities, Gauges, Lack, Vessel, breeze_of, by_headings

AVERAGE_HULL = {"large": 21, "small": 12, "boat": 3}
ARMOURS = ("none", "leather", "chain", "plate")
STROKES = ("slow", "cruise", "fast")
POINTS_OF_SAIL = ("beating", "beam reaching", "broad reaching", "running")
Few = Annotated[int, Whole(0, 100)]


@frozen
class Speeds(Kind):
    """Inches a round, one for each label."""

    labels: tuple[str, ...]

    def parse(self, value: Any) -> tuple[int, ...]:
        if not isinstance(value, list | tuple) or len(value) != len(self.labels):
            raise ValueError(f"expected inches as [{', '.join(self.labels)}], not {shown(value)}")
        return tuple(map(Whole(0, 90).parse, value))

    def schema(self) -> dict[str, Any]:
        count = len(self.labels)
        return {"type": "array", "items": Whole(0, 90).schema(), "minItems": count, "maxItems": count}


@frozen(kw_only=True)
class OarAndSailVessel(Vessel):
    size: Annotated[str, Choice("size", tuple(AVERAGE_HULL))]
    roll_hull: bool = True
    oars_in: Annotated[tuple[int, ...], Speeds(STROKES)] = (0, 0, 0)
    light_in: Annotated[tuple[int, ...], Speeds(POINTS_OF_SAIL)]
    strong_in: Annotated[tuple[int, ...], Speeds(POINTS_OF_SAIL)]
    galley: bool = False  # she ships water, and keeps off the open sea
    merchant: bool = False
    ram: bool = False
    catapults: Few = 0
    steps_mast: bool = False
    mast_raised: bool | None = None  # at the start; by default only if she has no ram
    # Her people
    sailors: Count
    rowers: Count = 0
    benches: Count = 0  # the rowers that her oars need
    marines: Count = 0
    rowers_fight: bool = False
    giants: Few = 0  # among her marines
    creatures: bool = False  # they need no leader
    axes: bool = False
    armour: Annotated[str, Choice("armour", ARMOURS)] = "leather"  # her marines'
    charisma: Annotated[int, Whole(1, 25)] = 10
    lieutenants: Annotated[int, Whole(0, 2)] = 2
    # Her decks
    deck_ft: Annotated[int, Whole(1, 2_000)]
    decked: bool = False
    freeboard_ft: Few = 5
    castle_ft: Few = 0
    doors: Few = 0
    rigging: Annotated[int, Whole(1, 100)] = 1  # pieces

    @property
    def people(self) -> int:
        return self.sailors + self.rowers + self.marines

    @property
    def rolled(self) -> bool:
        """A hull that has been set to anything but the average is taken as it stands."""
        return self.roll_hull and self.hull == AVERAGE_HULL[self.size]

    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        inches = {"light": self.light_in, "strong": self.strong_in}.get(breeze_of(tables, force), ())
        return Abilities(
            sail=by_headings([each / 3 for each in inches]),
            oars=tuple(each / 3 for each in self.oars_in) * bool(self.benches),
            starts_rowing=self.benches > 0,  # told nothing, she rows when she cannot sail
            lowers_mast=self.steps_mast,
            ram=self.ram,
        )

    def is_merchant(self) -> bool:
        return self.merchant

    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        armed = self.longest_range(tables) or gauges.get("marines", self.marines)
        return Lack("no weapons") if order in SHOOTING and not armed else None

    def short_of_spars(self, tables: Tables) -> dict[str, int]:
        return {"rigging": self.rigging // 2}

    def faults(self, tables: Tables) -> Iterator[str]:
        if not self.people:
            yield "there is nobody aboard"
        if bool(self.benches) != any(self.oars_in):
            yield "a vessel with oars needs both oars_in and benches"
        if self.rowers and not self.benches:
            yield "she has rowers but no oars"
        if self.ram and not self.oars_in[-1]:
            yield "a ram tells only at the fast stroke, and she has none"
        if self.giants > self.marines:
            yield f"giants count among her marines, and she has only {self.marines}"
        if self.mast_raised is False and not self.steps_mast:
            yield "only a galley or a longship can lower her mast"

    def damage_limits(self, tables: Tables) -> dict[str, int]:
        return {
            "hull": self.hull - 1 + 3 * self.rolled,  # her roll may have been above the average
            "rigging": self.rigging,
            "doors": self.doors,
            "casualties": max(0, self.people - 1),
        }

    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        most = value_of(tables, "catapults", "range_in")[1]
        return [{"name": "catapults", "from": 60, "to": 120, "range": most // 3}] * bool(self.catapults)

    def derived(self, tables: Tables) -> dict[str, str]:
        rows = (
            ("Oars", STROKES, self.oars_in),
            ("Light breeze", POINTS_OF_SAIL, self.light_in),
            ("Strong breeze", POINTS_OF_SAIL, self.strong_in),
        )
        return {"Hit points": value_of(tables, "hit_points", self.size) if self.rolled else str(self.hull)} | {
            name: ", ".join(f"{label} {n / 3:.3g}" for label, n in zip(labels, speeds, strict=True) if n) + " hexes"
            for name, labels, speeds in rows
            if any(speeds)
        }

    def summary(self, tables: Tables) -> dict[str, str]:
        return {
            "roll": value_of(tables, "hit_points", self.size) if self.rolled else "",
            "oars": _span(self.oars_in),
            "light": _span(self.light_in),
            "strong": _span(self.strong_in),
            "ram": "yes" * self.ram,
            "catapults": str(self.catapults),
            "people": str(self.people),
        }


def _span(inches: tuple[int, ...]) -> str:
    speeds = sorted(set(filter(None, inches)))
    return "-".join(dict.fromkeys(f"{round(speed / 3, 1):g}" for speed in speeds[:1] + speeds[-1:]))
