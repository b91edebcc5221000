"""A ship's uses of one spell, over all her casters' lists: for a referee to read and change between rounds."""

from functools import partial

from navalsim.engine.batch import State
from navalsim.engine.gauge import Counter
from navalsim.inputs.values import Whole
from navalsim.scenario.setup import Setup

from .spells import Casters


def _places(casters: Casters, spell: int) -> list[int]:
    """Highest caster first. A nameless one who has fallen has no list; a named one's is only set aside."""
    return [
        place
        for place, caster in enumerate(casters.caster)
        if casters.uses_full[place] and casters.spell[place] == spell and casters.levels[caster]
    ]


def spell_counters(setup: Setup) -> dict[str, Counter]:
    """One for each spell, named as in "fireball_uses"."""
    return {
        f"{name.replace('-', '_')}_uses": Counter(partial(_uses_left, spell), partial(_set_uses, spell))
        for spell, name in enumerate(setup.known["cast"])
    }


def _uses_left(spell: int, state: State, ship: int) -> int:
    casters = state.each(Casters)[ship]
    return sum(int(casters.uses[place] + casters.withheld[place]) for place in _places(casters, spell))


def _set_uses(spell: int, state: State, ship: int, value: object) -> None:
    casters = state.each(Casters)[ship]
    if not (most := sum(int(casters.uses_full[place]) for place in _places(casters, spell))):
        raise ValueError("she has no caster with that spell")
    leave_uses(casters, spell, Whole(0, most).parse(value))


def leave_uses(casters: Casters, spell: int, uses: int) -> None:
    """Those that are spent come off the highest casters first, as in play."""
    for place in reversed(_places(casters, spell)):
        casters.uses[place], casters.withheld[place] = min(uses, casters.uses_full[place]), 0
        uses -= int(casters.uses[place])
    casters.left = int(casters.uses.sum())
