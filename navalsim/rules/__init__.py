"""What a rule module is written with. docs/rules-of-your-own.md describes every name."""

from navalsim.engine.core import (
    BattleState,
    Fate,
    Orders,
    Ship,
    angle_to,
    in_action,
    is_foe,
    is_friend,
    range_to,
)
from navalsim.engine.dice import chance, roll, throw
from navalsim.engine.journal import SHIP, Referee, note
from navalsim.engine.records import Dice, Each, Ints
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds
from navalsim.mechanics.outcome.striking import give_up
from navalsim.rulebook.orders import ANYONE, NOBODY
from navalsim.rules.advice import Advice
from navalsim.rules.effects import hurt_hull, hurt_people
from navalsim.rules.fields import entry, gauge, order, row, ship_key
from navalsim.rules.rule import Rule

__all__ = [
    "ANYONE",
    "NOBODY",
    "SHIP",
    "Advice",
    "BattleState",
    "Crew",
    "Dice",
    "Each",
    "Fate",
    "Harm",
    "Ints",
    "Orders",
    "Referee",
    "Rule",
    "Ship",
    "Wounds",
    "angle_to",
    "chance",
    "entry",
    "gauge",
    "give_up",
    "hurt_hull",
    "hurt_people",
    "in_action",
    "is_foe",
    "is_friend",
    "note",
    "order",
    "range_to",
    "roll",
    "row",
    "ship_key",
    "throw",
]
