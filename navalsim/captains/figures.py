"""The numbers of the rules in play that bear on a captain's judgement. Not every ruleset has each."""

from navalsim.engine.batch import State
from navalsim.engine.records import I8, I16, BattleRecord
from navalsim.inputs.values import Throw, throw_of
from navalsim.scenario.setup import Setup

SPEED_IN_HAND = 5  # percent of her best that he keeps below the speed at which a collision does damage
MOST = 10_000


class Figures(BattleRecord):
    crawling_stop: I16  # the most hexes that she carries on when heaving to from one hex a round
    gently: I16  # percent of her best speed at which running into a ship only stops her
    irons_rounds: I16  # that a turn which goes wrong costs, on average
    tack_factor: I8  # multiplies the wait and the risk of a turn across the wind
    harpax_range: I8


def read_the_tables(setup: Setup, template: State) -> None:
    def value(table: str, entry: str, otherwise: int) -> Throw:
        found = setup.book.tables.get(table, {}).get(entry)
        return throw_of(str(found.value if found else otherwise))

    figures = template.one(Figures)
    figures.harpax_range = setup.table("grappling", "harpax_range")
    figures.gently = max(1, _greatest(value("collision", "speed_percent", 0)) - SPEED_IN_HAND)
    figures.tack_factor = _greatest(value("sailing", "tack_factor", 1))
    # She loses her way evenly, so she makes half a hex for each round of it.
    figures.crawling_stop = (_greatest(value("sailing", "heave_to_rounds", 0)) + 1) // 2
    dice, sides, bonus, times = value("irons", "rounds", 0)
    figures.irons_rounds = min(max(0, (dice * (sides + 1) // 2 + bonus) * times), MOST)


def _greatest(throw: Throw) -> int:
    return min(max(0, (throw.dice * throw.sides + throw.bonus) * throw.times), MOST)
