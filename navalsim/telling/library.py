"""Finding the descriptions that a ruleset's battles are told with."""

from collections.abc import Iterable

from attrs import evolve

from navalsim.battle import story as battle
from navalsim.logs.types import ModuleHeader
from navalsim.mechanics.combat import story as combat
from navalsim.mechanics.damage import story as damage
from navalsim.mechanics.motion import story as motion
from navalsim.mechanics.outcome import story as outcome
from navalsim.mechanics.sight import story as sight
from navalsim.mechanics.waters import story as waters
from navalsim.mechanics.weather import story as weather
from navalsim.rulebook.registry import has_part, part_of, ruleset_names
from navalsim.rulebook.rulebook import Rulebook
from navalsim.telling.descriptions import Story
from navalsim.telling.modules import modules_of, story_of_module
from navalsim.telling.rolls import Rolls

_SHARED = [module.STORY for module in (battle, combat, damage, motion, outcome, sight, waters, weather)]


def story_for(rules: str, modules: Iterable[ModuleHeader] = ()) -> Story:
    """All the descriptions for a log whose header has these."""
    return _printed_story(rules).include(*map(story_of_module, modules))


def story_of_book(book: Rulebook) -> Story:
    return story_for(book.name, modules_of(book))


def _printed_story(rules: str) -> Story:
    """The shared descriptions, and the ruleset's own. One that is not installed borrows those of all that are."""
    if has_part(rules, "story"):
        own: Story = part_of(rules, "story").STORY
        return evolve(own, events={}, gauges={}).include(*_SHARED, own)
    others = (part_of(name, "story").STORY for name in ruleset_names() if has_part(name, "story"))
    return Story().include(*others, *_SHARED)


def rolls_for(rules: str) -> Rolls:
    """The dice that a ruleset's battles call for. Empty if it is not installed, or does not describe them."""
    rolls: Rolls = part_of(rules, "rolls").ROLLS if has_part(rules, "rolls") else {}
    return rolls
