"""A powder vessel: her printed line, and how she is armed, manned and stowed."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import frozen

from navalsim.inputs.values import Choice, Count, Positive, Whole
from navalsim.rulebook.orders import SHOOTING
from navalsim.rulebook.tables import Tables, value_of
from navalsim.rulebook.vessel import Abilities, Gauges, Lack, Vessel

CLASSES = tuple("ABCDEFG")
FORCES = (0, 6)  # hexes a round
MOST_CANNON = 120
Tons = Annotated[int, Whole(0, 1_000_000)]


@frozen(kw_only=True)
class PowderVessel(Vessel):
    complement: Positive  # the crew that it takes to sail or row her
    class_: Annotated[str, Choice("maneuverability class", CLASSES)]
    oars: bool = False
    cannon: Annotated[int, Whole(0, MOST_CANNON)] = 0
    gun_crew: Annotated[int, Whole(0, 4)]  # gunners for each cannon
    barrels_a_cannon: Annotated[int, Whole(0, 250)]
    sails: Annotated[str, Choice("rig", ("none", "square", "triangular", "both"))] = "both"
    tonnage: Tons  # cargo space
    deck_ft: Annotated[int, Whole(0, 2_000)] = 50
    ram: bool = False
    high_sided: bool = False
    # What a scenario puts aboard
    sailors: Count | None = None  # by default her complement
    gunners: Count | None = None  # in all, in place of `gun_crew`
    marines: Count = 0
    powder: Annotated[int, Whole(0, 30_000)] | None = None  # barrels in all, likewise
    cargo: Tons = 0

    @property
    def crew_aboard(self) -> int:
        return self.complement if self.sailors is None else self.sailors

    @property
    def gunners_aboard(self) -> int:
        return self.cannon * self.gun_crew if self.gunners is None else self.gunners

    @property
    def people(self) -> int:
        return self.crew_aboard + self.gunners_aboard + self.marines

    @property
    def barrels(self) -> int:
        return self.cannon * self.barrels_a_cannon if self.powder is None else self.powder

    def tons_stowed(self, tables: Tables) -> dict[str, int]:
        return {
            "cannon": self.cannon * value_of(tables, "stowage", "cannon_tons"),
            "powder": -(-self.barrels // value_of(tables, "stowage", "barrels_a_ton")),
            "cargo": self.cargo,
        }

    def reach(self, tables: Tables) -> int:
        """The range of her cannon in hexes, if she has any."""
        rolls = value_of(tables, "cannon", "ship_roll")
        return max((hexes for hexes, roll in enumerate(rolls) if roll <= 20), default=0)

    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        wind = (FORCES[1] if force is None else force) * (self.sails != "none")
        closest = value_of(tables, "sailing", "square_points" if self.sails == "square" else "triangular_points")
        return Abilities(
            sail=tuple(wind * (off_wind >= closest) for off_wind in range(7)),
            oars=tuple(value_of(tables, "rowing", "hexes")) * self.oars,
            starts_rowing=self.oars,
            ram=self.ram,
        )

    def is_merchant(self) -> bool:
        return not (self.cannon or self.oars)

    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        if order not in (*SHOOTING, "aim") or self.cannon:
            return None
        return Lack("no cannon" if order == "aim" else "no weapons")

    def faults(self, tables: Tables) -> Iterator[str]:
        stowed = self.tons_stowed(tables)
        if sum(stowed.values()) > self.tonnage:
            load = ", ".join(f"{tons:,} of {what}" for what, tons in stowed.items() if tons)
            yield f"her load in tons ({load}) is more than her tonnage of {self.tonnage:,}"
        if not self.people:
            yield "there is nobody aboard"
        if self.ram and not self.oars:
            yield "a ram is driven by oars, and she has none"

    def damage_limits(self, tables: Tables) -> dict[str, int]:
        return {"hull": self.hull - 1, "casualties": max(0, self.people - 1), "powder": self.barrels}

    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        return [{"name": "broadside", "from": 60, "to": 120, "range": self.reach(tables)}] if self.cannon else []

    def derived(self, tables: Tables) -> dict[str, str]:
        free = self.tonnage - sum(self.tons_stowed(tables).values())
        return {
            "People": f"{self.crew_aboard} crew, {self.gunners_aboard} gunners and {self.marines} marines",
            "Broadside": f"{(self.cannon + 1) // 2} cannon, with {self.barrels} barrels of powder in all",
            "Cargo space": f"{free:,} of {self.tonnage:,} tons free",
        }

    def summary(self, tables: Tables) -> dict[str, str]:
        strokes = value_of(tables, "rowing", "hexes")
        return {
            "class": self.class_,
            "sails": self.sails,
            "oars": f"{strokes[0]}-{strokes[-1]}" if self.oars else "",
            "cannon": str(self.cannon),
            "people": str(self.people),
        }
