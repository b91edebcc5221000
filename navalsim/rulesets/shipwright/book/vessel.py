"""A shipwright's vessel: a printed hull, her outfit, what it costs, and what it makes of her."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from attrs import frozen

from navalsim.inputs.values import Choice, Count, Whole
from navalsim.rulebook.orders import SHOOTING
from navalsim.rulebook.tables import Tables
from navalsim.rulebook.vessel import Abilities, Gauges, Lack, Vessel, breeze_of, by_headings

from .outfit import CASTLES, CATAPULTS, MOST_OF_A_KIND, ONCE_ONLY, WEAPONS, Item, Outfit, item_of

Move = Annotated[int, Whole(0, 20)]
_ARCS = {"ahead": (0, 30), "astern": (150, 180), "port": (60, 120), "starboard": (60, 120), "": (0, 180)}


def figure(tables: Tables, table: str, entry: str) -> Any:
    """A table's value. A weapon's name serves as the name of its table."""
    return tables[table.replace(" ", "_")][entry.replace(" ", "_")].value


@frozen(kw_only=True)
class ShipwrightVessel(Vessel):
    sail_move: Move
    sail_emergency: Move
    oar_move: Move = 0
    oar_emergency: Move = 0
    benches: Count = 0  # the rowers that her oars need
    least_crew: Annotated[int, Whole(1, 10_000)]
    most_crew: Annotated[int, Whole(1, 10_000)]
    armour_rating: Annotated[int, Whole(-10, 20)]
    cargo: Annotated[int, Whole(0, 100_000_000)]
    beam_ft: Annotated[int, Whole(1, 500)]
    slots: Annotated[int, Whole(0, 100)]
    ram_mount: Annotated[str, Choice("ram mount", ("usual", "optional", "never"))]
    decked: bool = True
    merchant: bool = False
    # Left out, these follow from the hull.
    outfit: Annotated[tuple[str, ...], Outfit()] | None = None
    sailors: Count | None = None
    rowers: Count | None = None
    marines: Count | None = None

    @property
    def items(self) -> list[Item]:
        """Her outfit, with like items counted together."""
        usual = ["medium ballista"] * self.slots + ["ram"] * (self.ram_mount == "usual")
        numbers: Counter[tuple[str, str]] = Counter()
        for item in map(item_of, usual if self.outfit is None else self.outfit):
            numbers[item.name, item.facing] += item.number
        return [Item(number, *kind) for kind, number in numbers.items()]

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.items if item.name in WEAPONS]

    def has(self, *wanted: str) -> int:
        return sum(item.number for item in self.items if item.name in wanted)

    def slots_used(self, tables: Tables) -> int:
        return sum(item.number * figure(tables, item.name, "slots") for item in self.weapons)

    def tons(self, tables: Tables) -> float:
        """As built."""
        return float(self.cargo / figure(tables, "outfitting", "cargo_a_ton"))

    def tons_left(self, tables: Tables) -> float:
        lost = figure(tables, "outfitting", "thick_hull_cargo_percent") * bool(self.has("thick hull"))
        extra = max(0, self.slots_used(tables) - self.slots) * figure(tables, "outfitting", "slot_tons")
        return float(round(self.tons(tables) * (100 - lost) / 100 - extra, 6))

    def armour(self, tables: Tables) -> int:
        """Lower is better."""
        gains = (figure(tables, "outfitting", f"{name} armour") for name in ("thick hull", "plating") if self.has(name))
        return int(self.armour_rating - sum(gains))

    def moves(self, tables: Tables) -> list[int]:
        """Base and emergency under sail, then under oars, in hundredths of a hex."""
        rigging = figure(tables, "outfitting", "rigging_move") * bool(self.has("rigging") and self.sail_move)
        thirds = 3 - figure(tables, "outfitting", "plating_thirds") * bool(self.has("plating"))
        hexes = self.sail_move + rigging, self.sail_emergency + rigging, self.oar_move, self.oar_emergency
        return [(100 * move * thirds + 1) // 3 for move in hexes]

    @property
    def least_sailors(self) -> int:
        """Where the text gives no number for rowing, her least crew are her rowers."""
        return 0 if self.benches == self.least_crew else self.least_crew

    def people(self, tables: Tables) -> dict[str, int]:
        """By default: her least crew, full benches, a crew for every weapon, and some marines."""
        rowers = self.benches if self.rowers is None else self.rowers
        berths = self.most_crew - rowers
        wanted = self.least_sailors + sum(item.number * figure(tables, item.name, "crew") for item in self.weapons)
        sailors = max(0, min(wanted, berths - (self.marines or 0))) if self.sailors is None else self.sailors
        marines = max(0, berths - sailors) * figure(tables, "outfitting", "marines_percent") // 100
        return {"sailors": sailors, "rowers": rowers, "marines": marines if self.marines is None else self.marines}

    def bill(self, tables: Tables) -> dict[str, int]:
        return {"hull": self.cost or 0} | {
            str(item): item.number * self._each(item.name, tables) for item in self.items
        }

    def derived_data(self, tables: Tables) -> dict[str, Any]:
        return {
            "outfit": list(map(str, self.items)),
            "bill": self.bill(tables),
            "price": sum(self.bill(tables).values()),
            "outfitted_armour_rating": self.armour(tables),
            "tons_left": self.tons_left(tables),
            **self.people(tables),
        }

    def _each(self, name: str, tables: Tables) -> int:
        if name in WEAPONS:
            return int(figure(tables, name, "cost"))
        if name in CASTLES:
            return int(figure(tables, "castles", "cost")[CASTLES.index(name)])
        lot = figure(tables, "outfitting", "cargo_a_ton") * (10 if name == "netting" else 1)
        return int(-(-self.cargo * figure(tables, "outfitting", f"{name} cost") // lot))

    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        move, _, *strokes = self.moves(tables)
        row = tables["points_of_sail"].get("oared_" * bool(self.benches) + breeze_of(tables, force))
        percents: Any = row.value if row else ()
        return Abilities(
            sail=by_headings([move * percent // 100 / 100 for percent in percents]),
            oars=tuple(each / 100 for each in strokes) * bool(self.benches),
            starts_rowing=self.benches > 0,
            ram=self.has("ram") > 0,
        )

    def is_merchant(self) -> bool:
        return self.merchant

    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        weapons = [item.name for item in self.weapons for _ in range(item.number)]
        left = weapons[: gauges["weapons"][0]] if "weapons" in gauges else weapons  # the last are lost first
        if order in SHOOTING and not (left or gauges.get("marines", self.people(tables)["marines"])):
            return Lack("no weapons")
        if order == "stone_shot" and not set(left) & set(CATAPULTS):
            return Lack("no catapults", "stone shot is for catapults, and her `outfit` has none")
        return None

    def faults(self, tables: Tables) -> Iterator[str]:
        yield from (f"outfit: {fault}" for fault in self._outfit_faults(tables))
        people = self.people(tables)
        if not 0 < (aboard := sum(people.values())) <= self.most_crew:
            yield f"she must carry from 1 to {self.most_crew} people, not {aboard}"
        if bool(self.benches) != bool(self.oar_move) or (people["rowers"] and not self.benches):
            yield "rowers need benches, and benches and oar_move need each other"
        if self.sail_emergency < self.sail_move or self.oar_emergency < self.oar_move:
            yield "an emergency move cannot be less than the base move"

    def _outfit_faults(self, tables: Tables) -> Iterator[str]:
        for item in self.items:
            if item.number > (most := 1 if item.name in ONCE_ONLY else MOST_OF_A_KIND):
                yield f"{item.name}: a ship can have only {most}, not {item.number}"
        if self.has("ram") and self.ram_mount == "never":
            yield "ram: this hull cannot take one"
        keel = figure(tables, "castles", "keel_ft")
        if (castles := self.has(*CASTLES)) > self.length_ft // keel:
            yield f"castles: at one for {keel} feet of keel she has room for {self.length_ft // keel}, not {castles}"
        if (left := self.tons_left(tables)) < 0:
            used = self.slots_used(tables)
            needed = (used - self.slots) * figure(tables, "outfitting", "slot_tons")
            yield (
                f"{' + '.join(map(str, self.weapons))}: that is {used - self.slots} more than her {self.slots} slots, "
                f"which takes {needed} tons of cargo space, and she has {needed + left:g}"
            )

    def damage_limits(self, tables: Tables) -> dict[str, int]:
        people = sum(self.people(tables).values())
        return {"hull": self.hull - 1, "weapons": self.has(*WEAPONS), "casualties": max(0, people - 1)}

    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        return [
            dict(zip(("from", "to"), _ARCS[item.facing], strict=True))
            | {"name": str(item), "range": figure(tables, item.name, "range_in")[1] // 3}
            for item in self.weapons
        ]

    def derived(self, tables: Tables) -> dict[str, str]:
        moves = [f"{move / 100:g}" for move in self.moves(tables)]
        oars = f"; under oars {moves[2]}, emergency {moves[3]}" * bool(self.benches)
        return {
            "Armour rating": str(self.armour(tables)),
            "Moves": f"under sail {moves[0]}, emergency {moves[1]}{oars}",
            "Weapon slots": f"{self.slots_used(tables)} used, {self.slots} built in",
            "Cargo": f"{self.tons_left(tables):g} of {self.tons(tables):g} tons left",
            "People": ", ".join(f"{count} {rank}" for rank, count in self.people(tables).items() if count),
        }

    def summary(self, tables: Tables) -> dict[str, str]:
        return {
            "sail": f"{self.sail_move}/{self.sail_emergency}",
            "oars": f"{self.oar_move}/{self.oar_emergency}" * bool(self.benches),
            "armour": str(self.armour_rating),
            "crew": f"{self.least_crew}-{self.most_crew}",
            "tons": f"{self.tons(tables):g}",
            "slots": str(self.slots),
            "ram": self.ram_mount,
        }
