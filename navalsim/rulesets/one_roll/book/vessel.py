"""A one-roll vessel: Speed, Difficulty, weapons and structure."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import frozen

from navalsim.inputs.values import Choice, Count, Positive, Whole
from navalsim.rulebook.tables import Tables, value_of
from navalsim.rulebook.vessel import Abilities, Gauges, Lack, Vessel

LOCATIONS = ("masts", "port_deck", "starboard_deck", "hull", "bridge")
SPECIAL_DICE = ("plain", "expert", "master")
Few = Annotated[int, Whole(0, 100)]
Pool = Annotated[int, Whole(0, 10)]


@frozen(kw_only=True)
class OneRollVessel(Vessel):
    speed: Annotated[int, Whole(0, 10)]
    difficulty: Annotated[int, Whole(0, 6)]
    fine: bool = False  # better built than her type
    masts: Positive
    port_deck: Positive
    starboard_deck: Positive
    bridge: Positive
    armour: Annotated[int, Whole(0, 20)] = 0
    open_decks: bool = True
    ballistas: Few = 0  # engines are so many a side
    catapults: Few = 0
    flaming_catapults: Few = 0
    archers: Count = 0
    fire_arrows: bool = False
    magic: Pool = 0  # a caster's dice
    artillerist: Pool = 0  # the dice of a character who helps at the engines
    artillerist_die: Annotated[str, Choice("kind of die", SPECIAL_DICE)] = "plain"  # her best
    ram: bool = False
    officers: Few = 0
    sailors: Count
    cargo: Count = 0  # tons

    @property
    def artillery(self) -> tuple[int, int, int]:
        return self.ballistas, self.catapults, self.flaming_catapults

    @property
    def people(self) -> int:
        return self.officers + self.sailors + self.archers

    @property
    def structure(self) -> dict[str, int]:
        return {location: getattr(self, location) for location in LOCATIONS}

    def as_built(self, tables: Tables) -> tuple[int, int]:
        """Her Speed and her Difficulty."""
        faster, handier = (self.fine * value_of(tables, "fine_ships", entry) for entry in ("speed", "difficulty"))
        return self.speed + faster, max(0, self.difficulty - handier)

    def pool(self, tables: Tables) -> int:
        """The dice of one side's engines."""
        dice = sum(
            count * each for count, each in zip(self.artillery, value_of(tables, "weapons", "dice"), strict=True)
        )
        return int(min(dice, value_of(tables, "weapons", "most_dice")))

    def abilities(self, tables: Tables, force: int | None) -> Abilities:
        return Abilities(sail=None, oars=(), ram=self.ram)

    def is_merchant(self) -> bool:
        return self.cargo > 0

    def lack(self, order: str, value: Any, tables: Tables, gauges: Gauges) -> Lack | None:
        archers = gauges.get("archers", self.archers)
        match order:
            case "fire" | "within" if not (any(self.artillery) or self.magic or archers):
                return Lack("no weapons")
            case "aim" if not self.longest_range(tables):
                return Lack("no weapons")
            case "archers" if not archers:
                return Lack("no archers")
            case "stand_down" if not self.artillerist:
                return Lack("no artillerist")
        return None

    def short_of_spars(self, tables: Tables) -> dict[str, int]:
        return {"masts": self.masts // 2}

    def faults(self, tables: Tables) -> Iterator[str]:
        if not self.people:
            yield "there is nobody aboard"
        if self.catapults + self.flaming_catapults and not self.open_decks:
            yield "catapults need open decks"
        if self.artillerist_die != "plain" and not self.artillerist:
            yield "artillerist_die needs an artillerist: give the dice of her skill"
        if self.artillerist and not any(self.artillery):
            yield "an artillerist needs ballistas or catapults to help with"
        if self.fire_arrows and not self.archers:
            yield "fire arrows need archers"

    def damage_limits(self, tables: Tables) -> dict[str, int]:
        return self.structure | {"hull": self.hull - 1, "cargo": self.cargo, "casualties": max(0, self.people - 1)}

    def arcs(self, tables: Tables) -> list[dict[str, Any]]:
        ranges = zip(self.artillery, value_of(tables, "weapons", "hexes"), strict=True)
        arcs = [
            ("broadside", 60, 120, max(hexes * bool(count) for count, hexes in ranges)),
            ("archers", 0, 180, value_of(tables, "weapons", "archer_hexes") * bool(self.archers)),
            ("magic", 0, 180, value_of(tables, "weapons", "magic_hexes") * bool(self.magic)),
        ]
        return [dict(zip(("name", "from", "to", "range"), arc, strict=True)) for arc in arcs if arc[-1]]

    def derived(self, tables: Tables) -> dict[str, str]:
        return {"Structure": f"{sum(self.structure.values())} points", "Weapon pool": f"{self.pool(tables)}d a side"}

    def summary(self, tables: Tables) -> dict[str, str]:
        speed, difficulty = self.as_built(tables)
        return {
            "structure": str(sum(self.structure.values())),
            "armour": str(self.armour),
            "speed": str(speed),
            "difficulty": str(difficulty),
            "pool": f"{self.pool(tables)}d" if any(self.artillery) else "",
            "archers": str(self.archers or ""),
        }
