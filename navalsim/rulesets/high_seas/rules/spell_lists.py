"""A ship's uses of one spell, over all her casters' lists: for a referee to read and change between rounds."""

from .spells import Casters


def _places(casters: Casters, spell: int) -> list[int]:
    """Highest caster first. A nameless one who has fallen has no list; a named one's is only set aside."""
    return [
        place
        for place, caster in enumerate(casters.caster)
        if casters.uses_full[place] and casters.spell[place] == spell and casters.levels[caster]
    ]


def uses_left(casters: Casters, spell: int) -> int:
    return sum(int(casters.uses[place] + casters.withheld[place]) for place in _places(casters, spell))


def most_uses(casters: Casters, spell: int) -> int:
    return sum(int(casters.uses_full[place]) for place in _places(casters, spell))


def leave_uses(casters: Casters, spell: int, uses: int) -> None:
    """Those that are spent come off the highest casters first, as in play."""
    for place in reversed(_places(casters, spell)):
        casters.uses[place], casters.withheld[place] = min(uses, casters.uses_full[place]), 0
        uses -= int(casters.uses[place])
    casters.left = int(casters.uses.sum())
