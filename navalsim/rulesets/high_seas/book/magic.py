"""Spells and those who cast them, as a scenario describes them."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import Factory, frozen

from navalsim.inputs import names
from navalsim.inputs.values import Choice, Count, Dice, Kind, Name, Number, Whole, shown
from navalsim.rulebook.tables import Tables

EFFECTS = ("blast", "gust", "wall", "water")
FIRES = ("no", "too", "only")
STANDARD_SPELLS = (
    "fireball",
    "lightning",
    "disintegrate",
    "gust-of-wind",
    "wall-of-force",
    "create-water",
    "cloudburst",
)
MOST_CASTERS = 8
MOST_PREPARED = 24  # spells on all of one ship's casters' lists together
PerLevel = Annotated[float, Number(0, 10)]


@frozen
class UsesOfSpells(Kind):
    def parse(self, value: Any) -> dict[str, int]:
        if not isinstance(value, dict):
            raise ValueError(f"expected each spell's uses, such as {{ fireball = 2 }}, not {shown(value)}")
        return {spell: Whole(0, 1_000).parse(uses) for spell, uses in value.items()}

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": Whole(0, 1_000).schema()}


Uses = Annotated[dict[str, int], UsesOfSpells()]


@frozen(kw_only=True)
class Caster:
    name: Name | None = None  # makes her a named person, who casts for as long as she stands
    level: Annotated[int, Whole(1, 100)]
    spells: Uses = Factory(dict)


@frozen(kw_only=True)
class SpellEntry:
    name: Name
    effect: Annotated[str, Choice("effect", EFFECTS)] = "blast"
    range: Annotated[int, Whole(1, 15)] | None = None
    # A blast
    damage: Dice = "0"
    damage_per_level: PerLevel = 0
    fire: Annotated[str, Choice("way of setting fire", FIRES)] = "no"
    fells_per_level: PerLevel = 0
    save: bool = True
    # Water
    gallons_per_level: Count = 0


def spell_names(own: list[SpellEntry]) -> list[str]:
    return [*STANDARD_SPELLS, *(spell.name for spell in own if not names.find(spell.name, STANDARD_SPELLS))]


def spells_of(own: list[SpellEntry], tables: Tables) -> list[SpellEntry]:
    """In the order of `spell_names`. A scenario's spell takes the place of a standard one of its name."""
    by_name = {names.plain(spell.name): spell for spell in (*_standard_spells(tables), *own)}
    return [by_name[names.plain(name)] for name in spell_names(own)]


def _standard_spells(tables: Tables) -> Iterator[SpellEntry]:
    table: dict[str, Any] = {key: entry.value for key, entry in tables["spells"].items()}
    yield SpellEntry(
        name="fireball",
        damage_per_level=table["fireball_percent"] / 100,
        fire="too",
        fells_per_level=table["fireball_fells_percent"] / 100,
    )
    yield SpellEntry(name="lightning", damage_per_level=table["lightning_percent"] / 100)
    yield SpellEntry(name="disintegrate", damage=str(table["disintegrate_points"]))
    yield SpellEntry(name="gust-of-wind", effect="gust")
    yield SpellEntry(name="wall-of-force", effect="wall")
    yield SpellEntry(name="create-water", effect="water", gallons_per_level=table["create_water_gallons"])
    yield SpellEntry(name="cloudburst", effect="water", gallons_per_level=table["cloudburst_gallons"])


def uses_of(spell: str, *lists: dict[str, int]) -> int:
    return sum(uses for listed in lists for name, uses in listed.items() if names.plain(name) == names.plain(spell))
