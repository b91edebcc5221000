"""A High Seas vessel: her printed statistics, and how she is fitted out and manned."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import Factory, frozen

from navalsim.inputs.values import Choice, Count, Dice, Gold, Percent, Positive, Whole
from navalsim.rulebook.rulebook import GRADES
from navalsim.rulebook.tables import Tables, value_of
from navalsim.rulebook.vessel import Abilities, Gauges, Lack, Vessel

from .magic import MOST_CASTERS, MOST_PREPARED, Caster, uses_of

SIZES = ("VS", "S", "M", "L", "VL")
SERVICES = ("naval", "pirate", "privateer", "commercial")
MAINTENANCE = (*GRADES, "advanced-design")
ROLES = ("galley", "warship", "merchant", "monster", "raiders")
ATTACKS = {"monster": ("ram", "crush"), "raiders": ("net", "sea-anchors")}
MOST_BENCHES = 10_000
_FOR_CREATURES = ("steer", "speed", "strike", "flee", "by_captain", "attack", "cast", "cast_at", "aim")
Few = Annotated[int, Whole(0, 100)]
Engines = Annotated[int, Whole(0, 200)]
Inches = Annotated[int, Whole(0, 90)]
Die = Annotated[int, Whole(1, 100)]


@frozen(kw_only=True)
class HighSeasVessel(Vessel):
    role: Annotated[str, Choice("role", ROLES)]
    size: Annotated[str, Choice("size", SIZES)]
    deck_ft: Annotated[int, Whole(0, 2_000)]
    beam_ft: Count
    freeboard_ft: Count
    tonnage: Annotated[int, Whole(0, 1_000_000)]
    masts: Annotated[int, Whole(0, 10)]
    full_decks: Few
    partial_decks: Few
    pumps: Few
    boats: Few
    speed_in: Inches
    sail_die: Die
    each_mast: Annotated[int, Whole(1, 1_000)]
    rigging: Positive
    ballistas: Engines = 0
    light: Engines = 0
    medium: Engines = 0
    heavy: Engines = 0
    officers: Count = 0
    petty_1: Count = 0
    petty_2: Count = 0
    mates_1: Count = 0
    mates_2: Count = 0
    sailors: Count
    max_additional: Count
    # Galleys
    ram: bool = False
    oar_ft: Few = 0
    banks: Few = 0
    oars_lower: Count = 0
    oars_mid: Count = 0
    oars_upper: Count = 0
    oars: Count = 0
    rowers_per_oar: Few = 0
    rowers: Count = 0
    oar_normal_in: Inches = 0
    oar_battle_in: Inches = 0
    oar_sprint_in: Inches = 0
    oar_die: Die = 1
    rows_and_sails: bool = False
    ancient: bool = False  # light enough to be hauled up a beach
    # How she is kept, manned and fitted. Left out, the head counts follow the `manning` table.
    service: Annotated[str, Choice("service", SERVICES)] | None = None
    maintenance: Annotated[str, Choice("maintenance", (*MAINTENANCE, "random"))] = "acceptable"
    rowing_crew: Annotated[str, Choice("crew grade", (*GRADES, "random"))] | None = None
    marines: Count | None = None
    extra_hands: Count | None = None
    mast_raised: bool | None = None
    corvus: bool = False
    harpax: bool = False
    boarding_nets: bool = False
    fire_pots: Few = 0
    sea_anchors: Few | None = None
    carpenters: Few | None = None
    cargo_value: Gold = 0
    casters: list[Caster] = Factory(list)
    armour: Annotated[int, Whole(-20, 20)] | None = None
    # Monsters and marine raiders
    attack: Annotated[str, Choice("attack", (*ATTACKS["monster"], *ATTACKS["raiders"]))] | None = None
    blow: Dice = "0"  # hull points, from each ram or each round of crushing
    capsize_percent: Percent = 0
    arms: Few = 0
    arms_needed: Few = 0  # to be wrapped round a ship,
    squeeze_rounds: Few = 0  # and for how long, before she takes damage

    @classmethod
    def restated(cls, stats: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        """A galley's sailors are her rowers, so a change to either is a change to both. `rowers` has the last word."""
        given = [key for key in ("rowers", "sailors") if key in changes]
        changed = [key for key in given if len(given) == 1 or changes[key] != stats.get(key)]
        if not (changed and stats.get("oars") and changes.get("oars", True) and type(changes[changed[0]]) is int):
            return stats | changes
        return stats | changes | dict.fromkeys(("rowers", "sailors"), changes[changed[0]])

    @property
    def swims(self) -> bool:
        return self.role in ATTACKS

    @property
    def chips(self) -> int:
        """Those who can patch her: the carpenter and his mate, if she carries such ranks."""
        return bool(self.petty_2) + bool(self.mates_2) if self.carpenters is None else self.carpenters

    @property
    def artillery(self) -> tuple[int, int, int, int]:
        return self.ballistas, self.light, self.medium, self.heavy

    @property
    def galley(self) -> bool:
        return self.oars > 0

    @property
    def tow_boats(self) -> bool:
        return self.boats > 0

    @property
    def benches(self) -> int:
        """The rowers that her oars need."""
        return self.oars * self.rowers_per_oar

    @property
    def complement(self) -> int:
        """Everyone that she normally carries. A galley's sailors are her rowers, and `rowers` counts them."""
        ranks = self.officers + self.petty_1 + self.petty_2 + self.mates_1 + self.mates_2
        return ranks + (self.rowers if self.galley else self.sailors)

    @property
    def in_service(self) -> str:
        return self.service or {"merchant": "commercial", "raiders": "pirate"}.get(self.role, "naval")

    def additional(self, tables: Tables) -> tuple[int, int]:
        """The marines and the extra hands that she carries."""
        share = 0 if self.swims else value_of(tables, "manning", "marines_percent")[ROLES.index(self.role)]
        marines = self.max_additional * share // 100 if self.marines is None else self.marines
        if self.extra_hands is not None or self.role != "warship":
            return marines, self.extra_hands or 0
        crews = zip(self.artillery, value_of(tables, "engines", "full_crew"), strict=True)
        short = sum((count + 1) // 2 * crew for count, crew in crews) - (self.complement - self.watch(tables))
        return marines, max(0, min(short, self.max_additional - marines))

    def ranks(self, tables: Tables) -> dict[str, int]:
        """Everyone aboard, by the ranks of her sheet."""
        marines, extra_hands = self.additional(tables)
        return {
            "officers": self.officers,
            "petty": self.petty_1 + self.mates_1,
            "idlers": self.petty_2 + self.mates_2,
            "sailors": extra_hands + (0 if self.galley else self.sailors),
            "rowers": self.rowers,
            "marines": marines,
        }

    def named_people(self) -> Iterator[str]:
        return (caster.name for caster in self.casters if caster.name)

    def watch(self, tables: Tables) -> int:
        """The hands that it takes to sail her."""
        return int(-(-self.complement * value_of(tables, "manning", "watch_percent") // 100))

    def price(self, tables: Tables, maintenance: str) -> int:
        premium = value_of(tables, "maintenance", "cost_percent")[MAINTENANCE.index(maintenance)]
        return int((self.cost or 0) * (100 + premium) // 100)

    def upkeep(self, tables: Tables, entry: str) -> int:
        """Her entry in a row of Table II. Maintenance that is left to the dice counts as acceptable."""
        level = self.maintenance if self.maintenance in MAINTENANCE else "acceptable"
        return int(value_of(tables, "maintenance", entry)[MAINTENANCE.index(level)])

    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        if self.swims:
            return Abilities(sail=None, oars=(), ram=False, only_orders=_FOR_CREATURES)
        force = force or 0
        base = self.speed_in * (100 + self.upkeep(tables, "speed_percent")) * bool(self.masts)
        best = base * value_of(tables, "wind", "speed_percent")[force] // 300
        columns = (value_of(tables, "wind", entry) for entry in ("least_force", "most_force", "point_percent"))
        courses = zip(*columns, strict=True)
        strokes = self.oar_normal_in, self.oar_battle_in, self.oar_sprint_in
        return Abilities(
            sail=(0, 0, *(best * percent // 100 / 100 * (least <= force <= most) for least, most, percent in courses)),
            oars=tuple(inches / 3 for inches in strokes) * self.galley,
            starts_rowing=self.galley and not self.mast_raised,
            lowers_mast=self.galley,
            ram=self.ram,
        )

    def is_merchant(self) -> bool:
        return self.in_service == "commercial"

    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        match order:
            case "fire" | "within" if not self._shoots(tables, gauges):
                return Lack("no engines", "she has nothing to shoot with")
            case "cast" if not uses_of(value, *(caster.spells for caster in self.casters)):
                return Lack("none left", f'nobody aboard can cast "{value}"; give her `casters`')
            case "cast_at" | "aim" if not self.casters:
                return Lack("no casters")
            case "attack" if not self.swims:
                advice = "this order is for monsters and raiders; a ship has `fire`, `ram` and `board`"
                return Lack("not a creature", advice)
            case "beach" if not self.ancient:
                return Lack("not possible here", "only an ancient galley can be hauled up a beach")
            case "patch" if not self.chips:
                return Lack("no carpenters")
            case "mend_masts" if not self.masts:
                return Lack("no mast", "she has no mast")
            case "sea_anchors" if not self.boats:
                carried = value_of(tables, "sea_anchors", "carried") if self.sea_anchors is None else self.sea_anchors
                return None if carried else Lack("no sea anchors")
        return None

    def _shoots(self, tables: Tables, gauges: Gauges) -> bool:
        marines = gauges.get("marines", self.additional(tables)[0])
        return bool(self.longest_range(tables) or marines or gauges.get("fire_pots", self.fire_pots))

    def needing_oars(self) -> dict[str, str]:
        return {"rowing_crew": "crew"} if self.rowing_crew else {}

    def short_of_spars(self, tables: Tables) -> dict[str, int]:
        spare = self.rigging * value_of(tables, "repairs", "spare_rigging_percent") // 100
        return {"rigging": self.rigging // 2, "rigging_mended": spare}

    def faults(self, tables: Tables) -> Iterator[str]:
        additional = sum(self.additional(tables))
        if additional > self.max_additional:
            yield f"{additional} marines and extra hands are more than her max_additional of {self.max_additional}"
        if not self.complement + additional:
            yield "there is nobody aboard"
        if self.galley and not self.rowers_per_oar:
            yield "a ship with oars needs rowers_per_oar"
        if self.benches > MOST_BENCHES:
            yield f"her oars need {self.benches:,} rowers, and the most that she can have is {MOST_BENCHES:,}"
        if self.rowers and not self.galley:
            yield "she has rowers but no oars"
        if (self.ram or self.mast_raised is False) and not (self.galley or self.swims):
            yield "only a galley can have a ram, or her mast lowered"
        if self.harpax and not self.ballistas:
            yield "a harpax is shot from a ballista, and she has none"
        if len(self.casters) > MOST_CASTERS or sum(len(caster.spells) for caster in self.casters) > MOST_PREPARED:
            yield f"a ship can carry {MOST_CASTERS} casters, with {MOST_PREPARED} spells on their lists in all"
        yield from self._swimmer_faults()

    def _swimmer_faults(self) -> Iterator[str]:
        if not self.swims:
            if self.attack:
                yield "only a monster or raiders can have an attack"
            return
        if self.attack not in ATTACKS[self.role]:
            yield f"for the role {self.role}, attack must be {' or '.join(ATTACKS[self.role])}"
        if self.attack == "crush" and not 1 <= self.arms_needed <= self.arms:
            yield "to crush, it needs arms, and arms_needed from 1 to that number"
        if self.galley or self.masts or self.ram or any(self.artillery) or self.fire_pots:
            yield "a swimmer can have no oars, masts, ram, engines or fire pots"

    def damage_limits(self, tables: Tables) -> dict[str, int]:
        masts = {"masts": self.masts * self.each_mast, "masts_lost": self.masts, "rigging": self.rigging}
        people = sum(self.ranks(tables).values())
        return {"hull": self.hull - 1, **masts, "casualties": max(0, people - 1), "fire_pots": self.fire_pots}

    def particulars(self) -> dict[str, int]:
        return {"Arms": self.arms} if self.arms else {}

    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        ranges = [
            inches // 3 * bool(n)
            for n, inches in zip(self.artillery, value_of(tables, "engines", "range_in"), strict=True)
        ]
        arcs = [("broadside", 60, 120, max(ranges)), ("ballistas", 30, 150, ranges[0])]
        arcs += [("bow chasers", 0, 30, ranges[0]), ("stern chasers", 150, 180, ranges[0])]
        return [dict(zip(("name", "from", "to", "range"), arc, strict=True)) for arc in arcs if arc[-1]]

    def derived(self, tables: Tables) -> dict[str, str]:
        if self.swims:
            return {}
        marines, extra_hands = self.additional(tables)
        broadside = sum(
            (n + 1) // 2 * most for n, most in zip(self.artillery, value_of(tables, "engines", "damage"), strict=True)
        )
        return {
            "People": f"{self.complement} in her complement, {marines} marines and {extra_hands} extra hands",
            "Broadside": f"{broadside} points at most",
            "Price": ", ".join(f"{self.price(tables, level):,} {level}" for level in MAINTENANCE[2:]),
        }

    def summary(self, tables: Tables) -> dict[str, str]:
        oars = f"{self.oar_normal_in // 3}-{self.oar_sprint_in // 3}" if self.galley else ""
        return {
            "size": self.size,
            "sail": f"{self.speed_in / 3:.3g}",
            "oars": oars,
            "turn": f"d{self.oar_die if self.galley else self.sail_die}",
            "engines": "/".join(map(str, self.artillery)),
            "people": str(self.complement + sum(self.additional(tables))),
        }
