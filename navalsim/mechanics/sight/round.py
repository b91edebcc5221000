"""The phases that secrets add to a round, and their part of the starting state. Other scenarios have none of them."""

import numpy as np
from attrs import frozen

from navalsim.engine.batch import Batch, State
from navalsim.engine.core import Fate, Ship
from navalsim.engine.phase import Phase
from navalsim.engine.records import OrderRecord
from navalsim.mechanics.plan import Phases, only
from navalsim.mechanics.sight.disguise import Guise, feign_surrender, see_through_disguises
from navalsim.mechanics.sight.light import UNLIMITED, Light
from navalsim.mechanics.sight.lookout import keep_lookout, lose_sight, pick_ships_to_ram, pick_ships_to_shoot
from navalsim.mechanics.sight.search import (
    Search,
    discount_blind_wakes,
    give_up_searching,
    plan_searches,
    reckon_lost_ships,
)
from navalsim.rulebook.orders import NameWord
from navalsim.scenario.disguises import decoys_of, lets_pass
from navalsim.scenario.setup import Setup

LOOK_AGAIN = (lose_sight, keep_lookout, reckon_lost_ships)  # when the referee has moved or shown a ship


@frozen(kw_only=True)
class Sight:
    before_the_helm: Phases = ()
    after_moving: Phases = ()
    before_escapes: Phases = ()
    after_escapes: Phases = ()
    after_judging: Phases = ()


def sight_phases(setup: Setup) -> Sight:
    if not setup.has_secrets:
        return Sight()
    disguises = any(ship.entry.appears_as for ship in setup.ships)
    return Sight(
        before_the_helm=(*only(disguises, feign_surrender), pick_ships_to_ram),
        after_moving=(lose_sight, keep_lookout, pick_ships_to_shoot),
        before_escapes=(*only(disguises, *_notice_spells(setup), see_through_disguises), discount_blind_wakes),
        after_escapes=(keep_lookout, reckon_lost_ships, plan_searches, give_up_searching),
        after_judging=(keep_lookout,),
    )


def spell_words(setup: Setup) -> list[NameWord]:
    """The orders that name something of the scenario's, such as a spell, if any ship in disguise might give one."""
    return [word for word in setup.book.orders if isinstance(word, NameWord) and setup.known.get(word.name)]


def _notice_spells(setup: Setup) -> Phases:
    words = spell_words(setup)

    def notice_spells(batch: Batch) -> None:
        for kind in (kind for kind in batch.arrays if issubclass(kind, OrderRecord)):
            for word in (word for word in words if word.name in (kind.dtype.names or ())):
                batch[Guise]["conjuring"] |= (batch[kind][word.name] != word.blank) & (
                    batch[Ship]["fate"] == Fate.AFLOAT
                )

    return only(words, Phase(notice_spells, ()))


def fit_out_secrets(template: State, setup: Setup) -> None:
    template.one(Light).visibility = setup.visibility or UNLIMITED
    search, guises = template.one(Search), template.each(Guise)
    for ship in setup.ships:
        side = setup.sides[ship.side]
        errand = side.objective.escape or side.objective.reach or side.objective.protect or side.objective.survive
        fights = ship.entry.doctrine.name != "runner" and not (errand or side.neutral)
        search.seeks[side.party] |= np.int8(fights)
    for index, decoy in decoys_of(setup).items():
        guise, given, able = guises[index], setup.ships[index].entry.appears_as, setup.abilities(decoy)
        assert given
        guise.masked, guise.feigns = True, given.feigns
        guise.pace = min(10_000, round(100 * max([*(able.sail or ()), *able.oars], default=0)))
        passing = {side.party for number, side in enumerate(setup.sides) if lets_pass(setup, number, given)}
        guise.passed_by = sum(1 << party for party in passing)
