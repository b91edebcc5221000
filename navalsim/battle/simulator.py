"""Setting a scenario up and playing it: here ruleset, captains and engine are joined."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from navalsim.battle.blind_orders import BlindOrders
from navalsim.captains.assign import assign_captains, captains_phases
from navalsim.captains.bot import Bot
from navalsim.captains.commodore.posts import post_ships
from navalsim.captains.errands import ERRAND_PHASE
from navalsim.captains.observation import bot_phases, sight_foes
from navalsim.captains.ruses import set_ambushes
from navalsim.captains.secrets import guess_at_enemies
from navalsim.captains.written import Scripts
from navalsim.engine.batch import Batch, Kind, State
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import reseed, streams_of
from navalsim.engine.loop import INTERPRETED_PACE, end_round, play_out, prepare, run_phases
from navalsim.engine.modes import Mode, mode_in_hand
from navalsim.engine.phase import Phase
from navalsim.engine.records import BattleRecord, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.fit_out.scene import shared_by
from navalsim.mechanics.outcome.events import hide_the_future
from navalsim.mechanics.plan import only, plan_for, table_record
from navalsim.mechanics.round import opening_phases, prize_phases, round_phases
from navalsim.mechanics.sight.round import fit_out_secrets
from navalsim.scenario.setup import Setup

SHIPS_A_BATCH = 65_536  # enough to hide Python's share of a round; benchmarks/design.py tries others


class Simulator:
    """A scenario made ready to play, as many times as wanted."""

    def __init__(self, setup: Setup, bots: Sequence[Bot] = ()) -> None:
        self.setup, self.bots = setup, tuple(bots)
        self.plan = plan = plan_for(setup)
        self.template = plan.template
        self.opening: list[Phase] = [*opening_phases(setup, plan), end_round]
        # Where only a player could order a prize manned, `Recorder` plays these in the rounds that he does.
        self.prizes = prize_phases(setup)
        ordered = any("man" in order for ship in setup.ships for order in ship.entry.orders)
        self.mans_prizes = setup.has_prizes or ordered or bool(bots)
        scripts = Scripts(setup)
        rules = (*self.prizes * self.mans_prizes, *round_phases(setup, plan.stages))
        self.round: list[Phase] = [*rules, *scripts.after_movement(), end_round]
        captains_papers = assign_captains(setup, self.template)
        self._commodores = post_ships(setup, self.template)
        skills = {ship.entry.captain for ship in setup.ships}
        self.captains = [*self._captains(skills, ERRAND_PHASE), *([sight_foes] if bots else [])]
        self._read_scripts = scripts.before_captains()
        captains = [*self._read_scripts, *self.captains]
        self._secrets = (
            [guess_at_enemies, *plan.secrets, *only(setup.events, hide_the_future)] if "admiral" in skills else []
        )
        if setup.has_secrets:
            fit_out_secrets(self.template, setup)
            set_ambushes(self.template, setup)
        steps = (*self.opening, *captains, *self._secrets, *self.prizes, *self.round)
        kinds = dict.fromkeys(kind for step in steps for kind in step.kinds)
        for kind in (*kinds, *(gauge.record for gauge in plan.gauges)):
            if issubclass(kind, ShipRecord | BattleRecord):
                self.template.each(kind)
        self.order_records = [kind for kind in self.template.arrays if issubclass(kind, OrderRecord)]
        self._follow_scripts = scripts.after_captains(self.order_records)
        self.orders: list[Phase] = [*captains, *bot_phases(setup, bots, self.order_records), *self._follow_scripts]
        self.common: dict[Kind, Any] = {kind: table_record(setup, kind) for kind in kinds if issubclass(kind, Table)}
        self.common |= shared_by(setup) | plan.shared | captains_papers
        for word in setup.book.orders:
            if record := self.order_record(word.name):
                self.template[record][word.name] = word.blank
        self._blind: dict[int, BlindOrders] = {}
        if setup.has_secrets:
            self.orders = self.orders_as_known(sorted({side.party for side in setup.sides}))

    def orders_as_known(self, parties: Iterable[int]) -> list[Phase]:
        """The phases that give these parties' orders, each from no more than it knows."""
        return [*self._read_scripts, *(self.blind_orders(party).phase for party in parties), *self._follow_scripts]

    def blind_orders(self, party: int) -> BlindOrders:
        """A party's captains and bots, held to what it knows. In a scenario with secrets there are no others."""
        if party not in self._blind:
            self._blind[party] = BlindOrders(self, party)
        return self._blind[party]

    def _captains(self, skills: set[str], *errands: Phase) -> list[Phase]:
        own = captains_phases(self.setup, self.template, skills, self._playout)
        return [
            *self.plan.before_captains,
            *self.plan.lookout,
            *self._commodores,
            *errands,
            *own,
            *self.plan.specialists,
        ]

    def _playout(self, state: State, overrule: Callable[[Batch], None], rounds: int) -> State:
        """What a captain may imagine: veterans in every ship, who know nothing of written orders or bots."""
        batch, veterans = Batch(state, self.common), self._captains({"veteran"})
        run_phases(batch, [*self._secrets, *veterans])
        overrule(batch)
        run_phases(batch, [*self.round, *[*veterans, *self.round] * (rounds - 1)])
        return batch

    def prepare(self) -> bool:
        """Have the rules compiled in the background, if they have not been. True once bulk need not wait for them."""
        blind = (step for each in self._blind.values() for step in each.phases)
        return prepare((*self.opening, *self.orders, *blind, *self._secrets, *self.round), bool(self.template.doubt))

    def affordable(self, battles: int, rounds: int, seconds: float) -> int:
        """How many of these battles to play, of so many rounds, for an answer that someone is waiting for.

        All, once the rules are compiled. Until then, as many as the interpreter plays in about that time, and at
        least one. Play them within `running(Mode.BACKGROUND)`, which never waits for the compiler.
        """
        few = int(INTERPRETED_PACE * seconds) // (rounds * self.template.ships)
        return battles if self.prepare() else min(battles, max(1, few))

    def _order_code(self) -> None:
        """All at once, so that every core has work."""
        if mode_in_hand() in (None, Mode.BACKGROUND, Mode.COMPILED):
            self.prepare()

    def order_record(self, word: str) -> type[OrderRecord] | None:
        """The record that holds a word of the orders; None if no rule in this scenario reads it."""
        return self._records_by_word.get(word)

    @cached_property
    def _records_by_word(self) -> dict[str, type[OrderRecord]]:
        return {word: record for record in self.order_records for word in record.dtype.names or ()}

    def unopened(self, seed: int, numbers: Ints) -> State:
        """Battles with their dice, before any is rolled."""
        state = self.template.take(np.zeros(len(numbers), np.intp))
        battles = state[BattleState]
        battles["number"] = numbers
        reseed(battles, seed)
        battles["swapped"] = numbers % 2 if self.setup.berths.swap else False
        battles["pair_stream"] = streams_of(seed, numbers - battles["swapped"])
        return state

    def fresh(self, seed: int, numbers: range, size: int | None = None) -> Iterator[State]:
        """Battles ready for their first round."""
        self._order_code()
        size = size or self.batch_size
        # The first fills the batch. The rest only top it up, and smaller lots are still in the cache when they do.
        starts = [0, *range(size, len(numbers), max(1, size // 4))]
        for first, last in itertools.pairwise([*starts, len(numbers)]):
            part = numbers[first:last]
            batch = Batch(self.unopened(seed, np.arange(part.start, part.stop, part.step)), self.common)
            run_phases(batch, self.opening)
            yield batch

    @property
    def batch_size(self) -> int:
        """Small enough for a round to be over in a moment: an admiral plays hundreds of battles for each of his."""
        return max(2, SHIPS_A_BATCH // self.template.ships // (256 if self._secrets else 1))

    def finish(self, fresh: Iterable[State], kept: Sequence[Kind] = ()) -> Iterator[State]:
        """Let the captains fight battles out. Yields every round, with the `kept` records of any that have ended."""
        self._order_code()
        return play_out(
            iter(fresh), self.common, [*self.orders, *self.round], list(dict.fromkeys((BattleState, Ship, *kept)))
        )

    def play(self, seed: int, numbers: range, kept: Sequence[Kind] = (), size: int | None = None) -> State:
        """How these battles end, in order."""
        return in_order(self.finish(self.fresh(seed, numbers, size), kept))

    def play_on(self, moment: State, seed: int, numbers: range, kept: Sequence[Kind] = ()) -> State:
        """How one battle ends from where it stands, for each of some fresh sets of dice."""

        def copies() -> Iterator[State]:
            for first in range(0, len(numbers), self.batch_size):
                part = np.array(numbers[first : first + self.batch_size])
                state = moment.take(np.zeros(len(part), np.intp))
                state[BattleState]["number"] = part
                reseed(state[BattleState], seed)
                yield state

        return in_order(self.finish(copies(), kept))


def in_order(finished: Iterable[State]) -> State:
    ended = State.joined([state for state in finished if len(state)])
    return ended.take(np.argsort(ended[BattleState]["number"], kind="stable"))
