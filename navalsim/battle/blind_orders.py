"""Captains and bots in a scenario with secrets: each party's give their orders in the battle as it knows it."""

from typing import TYPE_CHECKING

import numpy as np

from navalsim.battle.make_believe import Belief
from navalsim.captains.observation import bot_phases
from navalsim.captains.ruses import Ambush, keep_running, own_up_to_searching, play_the_part
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.loop import run_phases
from navalsim.engine.phase import Phase
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.plan import only
from navalsim.mechanics.sight.disguise import Ruse
from navalsim.mechanics.sight.round import spell_words
from navalsim.mechanics.sight.search import Search
from navalsim.rulebook.orders import NameWord, ShipWord

if TYPE_CHECKING:
    from navalsim.battle.simulator import Simulator


class BlindOrders:
    """One party's captains and bots."""

    def __init__(self, true: "Simulator", party: int) -> None:
        sides = [side.name for side in true.setup.sides if side.party == party]
        bots = [bot for bot in true.bots if names.find(bot.side, [side.name for side in true.setup.sides]) in sides]
        self.true, self.belief = true, Belief(true, party, lambda setup: type(true)(setup, bots))
        believed, secrets = self.belief.simulator, Search in true.template
        self.phases = [
            index_neighbours,
            *only(secrets, keep_running),
            *believed.captains,
            *only(secrets, own_up_to_searching),
            *only(Ruse in true.template, play_the_part),
            *only(Ruse in true.template and spell_words(true.setup), Phase(self._hold_spells, ())),
            *bot_phases(believed.setup, bots, true.order_records),
        ]
        self.phase = Phase(self.give_orders, ())

    def give_orders(self, batch: Batch) -> None:
        if self not in batch.stretches:
            blank = self.belief.blank(len(batch))
            batch.stretches[self] = Batch(blank, self.belief.simulator.common, batch.watched)
        known: Batch = batch.stretches[self]
        in_sight = self.belief.fill(known, batch)
        if Search in batch:
            self.belief.send_searchers(known, batch)
        run_phases(known, self.phases)
        known.notes.clear()
        ships, playing = batch[Ship], ~batch[BattleState]["over"][:, None]
        ours = (ships["party"] == self.belief.party) & (ships["fate"] == Fate.AFLOAT) & playing
        self._forget_guesses(known, in_sight)
        for record in self.true.order_records:
            batch[record][ours] = known[record][:, : batch.ships][ours]

    def _forget_guesses(self, known: Batch, in_sight: Ints) -> None:
        """An order against a ship that is only guessed at is dropped, and with it any spell that was meant for her."""
        in_sight = np.pad(in_sight, ((0, 0), (0, known.ships - in_sight.shape[1])))
        for record in self.true.order_records:
            orders = known[record]
            words = [word for word in self.true.setup.book.orders if word.name in (record.dtype.names or ())]
            for word in (word for word in words if isinstance(word, ShipWord)):
                guessed = (orders[word.name] >= 0) & ~np.take_along_axis(in_sight, orders[word.name].clip(0), 1)
                for dropped in (word, *(each for each in words if isinstance(each, NameWord))):
                    orders[dropped.name][guessed] = dropped.blank

    def _hold_spells(self, known: Batch) -> None:
        for word in spell_words(self.true.setup):
            if record := self.true.order_record(word.name):
                known[record][word.name][known[Ambush]["lying_low"]] = word.blank
