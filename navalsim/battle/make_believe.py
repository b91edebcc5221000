"""Battles as one party takes them to be, in the engine's own records, for its captains, bots and trials to work on.

The party's own ships are copied. So is what shows of a ship that it has in sight. Every other record comes from a
stand-in: a fresh ship of the type that she seems to be. So nothing worked out from these can give a secret away.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from attrs import evolve

from navalsim.captains.ruses import Ambush
from navalsim.captains.written import Progress
from navalsim.engine.batch import Batch, Kind, State
from navalsim.engine.core import IN_RESERVE, BattleState, Fate, Ship
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from navalsim.engine.records import Ints, OrderRecord, ShipRecord
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.combat.mounts import Mounts
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.motion.mooring import Mooring
from navalsim.mechanics.motion.neighbours import Neighbour, index_neighbours
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.motion.towing import Hawser
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.plan import Field
from navalsim.mechanics.sight.disguise import Guise
from navalsim.mechanics.sight.lookout import Contact, Track
from navalsim.mechanics.sight.search import Search
from navalsim.mechanics.waters.grounding import Keel
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.disguises import decoys_of, plain_ship
from navalsim.scenario.model import Berths, Doctrine, Objective
from navalsim.scenario.setup import Setup, ShipSetup, Side
from navalsim.telling.library import story_of_book

if TYPE_CHECKING:
    from navalsim.battle.simulator import Simulator

STRANGERS = "Strangers"
ALL_PARTIES = -1  # as `Ship.peace`
# The shared mechanics' part of what `Plan.private`, `Plan.timers` and `Plan.pointers` list.
_PRIVATE_RECORDS = (Mark, Progress, Guise, Ambush, Contact, Neighbour)
_PRIVATE: Sequence[Field] = ((Tiller, "wanted"), (Way, "ramming"), (Way, "shearing"), (Mounts, "loading"))
_TIMERS: Sequence[Field] = ((Way, "irons"), (Mooring, "rounds"), (Keel, "kedge_rounds"), (Benches, "stopped_rounds"))
# Fields that hold another ship's index, and what says that they do.
_HOLDS = ((Grapples, "target", "lines"), (Hawser, "tug", "towed"))
_POINTERS: Sequence[Field] = [(Way, field) for field in ("ramming", "shearing", "met", "rammed", "sheared")]
_REMEMBERED = [field for field in Contact.dtype.names or () if Contact.dtype[field].shape]


def believed_setup(setup: Setup, party: int, ships: Sequence[ShipSetup], named: Collection[str]) -> Setup:
    """A scenario without secrets that holds these ships, and after them a spare for each side.

    Two sides are added: strangers whom the party lets pass, and strangers whom it would attack. Other parties' sides
    have no objective, and no name unless they are `named`.
    """
    own = min((ship for ship in setup.ships if setup.sides[ship.side].party == party), key=lambda ship: ship.name)
    sides = [
        side
        if side.party == party
        else Side(
            name=side.name if side.name in named else STRANGERS,
            objective=Objective(),
            party=side.party,
            neutral=side.neutral,
        )
        for side in setup.sides
    ]
    sides += [Side(name=STRANGERS, objective=Objective(), party=len(sides) + more) for more in range(2)]

    def as_believed(ship: ShipSetup) -> ShipSetup:
        entry = evolve(ship.entry, appears_as=None, arrives=0, reserve=False, lashed_to=None, orders=[])
        if sides[ship.side].party != party:
            entry = evolve(entry, captain="veteran", doctrine=Doctrine())
        return evolve(ship, entry=entry)

    spares = [plain_ship(setup, f"\0{side}", own.type, side, own) for side in range(len(sides))]
    everyone = [*map(as_believed, ships), *spares]
    return evolve(setup, visibility=None, events=(), berths=Berths(), sides=sides, ships=everyone, document={})


def opened(simulator: "Simulator") -> State:
    """One battle with its ships made ready for sea, by dice that have nothing to do with any battle's."""
    batch = Batch(simulator.unopened(0, np.zeros(1, np.int64)), simulator.common)
    with running(Mode.INTERPRETED):
        run_phases(batch, [*simulator.plan.first_wind, index_neighbours, *simulator.plan.opening])
    return batch


def seeming(full: Ints, lost: Ints) -> Ints:
    """A stand-in's hull or hands, less what the true ship has lost. While she swims, some are left."""
    return np.asarray(np.maximum(full - lost, np.minimum(full, 1)))


def _whole(records: Ints) -> Ints:
    """Each record as one opaque item, which numpy copies many times faster."""
    return records.view(f"V{records.itemsize}")


def _rebase(records: Ints, was: Ints, now: Ints, chosen: Ints) -> None:
    """Where two scenarios fit a ship out differently, as with her place in a shared table, change to the second."""
    for field in (records.dtype.names or ()) if (_whole(was) != _whole(now)).any() else ():
        if (was[field] != now[field]).any():
            where = chosen.reshape(chosen.shape + (1,) * (records[field].ndim - chosen.ndim))
            np.copyto(records[field], now[field], where=where & (records[field] == was[field]))


def _with_decoys(setup: Setup, party: int) -> Setup:
    decoys = [evolve(decoy, side=len(setup.sides) + 1) for decoy in decoys_of(setup).values()]
    return believed_setup(setup, party, [*setup.ships, *decoys], [side.name for side in setup.sides])


class Belief:
    """What one party makes of a scenario's battles. Each ship keeps her index; decoys and spares come after."""

    def __init__(self, true: "Simulator", party: int, make: Callable[[Setup], "Simulator"]) -> None:
        self.true, self.party, self.ships = true, party, len(true.setup.ships)
        self.passing, self.hostile = len(true.setup.sides), len(true.setup.sides) + 1
        self.simulator = make(_with_decoys(true.setup, party))
        self.spare = self.simulator.template.ships - 1
        self.decoys = np.arange(self.ships)
        self.decoys[list(decoys_of(true.setup))] = range(self.ships, self.ships + len(decoys_of(true.setup)))
        self._adopted = [
            kind for kind in true.template.arrays if kind not in (*self.simulator.template.arrays, Contact)
        ]
        for kind in self._adopted:
            self._adopt(kind)
        self.stand_ins = opened(self.simulator)
        self._showing = {kind for step in true.round for kind in step.kinds} | {
            gauge.record for gauge in true.plan.gauges
        }
        self._showing -= {*_PRIVATE_RECORDS, *true.order_records}
        story = story_of_book(true.setup.book)
        seen = [(gauge.record, gauge.field, story.readout(gauge.name).seen) for gauge in true.plan.gauges]
        self._private = [*_PRIVATE, *true.plan.private, *((kind, field) for kind, field, how in seen if not how)]
        self._timers = [*_TIMERS, *true.plan.timers, *((kind, field) for kind, field, how in seen if how == "whether")]

    def _adopt(self, kind: Kind) -> None:
        """A record that only the true scenario has. Orders start blank in it."""
        self.simulator.template.each(kind)
        if issubclass(kind, OrderRecord):
            self.simulator.template[kind][:] = self.true.template[kind][:, :1]

    def blank(self, battles: int) -> State:
        return self.stand_ins.take(np.zeros(battles, np.intp))

    def models(self, truth: State) -> Ints:
        """[battle, ship]: the stand-in that she is made from. It is the spare if the party knows nothing of her."""
        ours, track, masked = self._knowledge(truth)
        return np.where(
            ours | (track != Track.UNKNOWN), np.where(masked, self.decoys, np.arange(self.ships)), self.spare
        )

    def _knowledge(self, truth: State) -> tuple[Ints, Ints, Ints]:
        ships = truth[Ship]
        come = (ships["fate"] != Fate.AWAITED) & (ships["left"] != IN_RESERVE)
        ours = come & (ships["party"] == self.party)
        if Contact not in truth:
            return ours, np.where(come & ~ours, Track.IN_SIGHT, Track.UNKNOWN), np.zeros_like(ours)
        track, masked = (truth[Contact][field][..., self.party] for field in ("track", "masked"))
        return ours, np.where(ours, Track.UNKNOWN, track), (masked > 0) & ~ours

    def fill(self, known: State, truth: State) -> Ints:
        """Write what the party knows of these battles over as many from `blank`. Gives who is on the water in sight."""
        count, (ours, track, masked), models = self.ships, self._knowledge(truth), self.models(truth)
        known.doubt = known.doubt or truth.doubt
        watched = track == Track.IN_SIGHT
        plain = watched & ~masked
        for kind, records in known.arrays.items():
            if not issubclass(kind, ShipRecord):
                _whole(records)[:] = _whole(truth[kind] if kind in truth else self.stand_ins[kind])
                continue
            stand_ins = _whole(self.stand_ins[kind][0])
            _whole(records)[:, :count], _whole(records)[:, count:] = stand_ins[models], stand_ins[self.spare]
            if kind in truth and kind is not Neighbour:
                copied = ours | plain if kind in self._showing else ours
                np.copyto(_whole(records)[:, :count], _whole(truth[kind]), where=copied)
                if kind not in (Ship, *self._adopted):
                    _rebase(
                        records[:, :count], self.true.template[kind], self.simulator.template[kind][:, :count], copied
                    )
        self._hide_timers(known, truth, plain, watched)
        if (recalled := (track != Track.UNKNOWN) & ~plain).any():
            self._recall(known, truth, recalled)
        self._leave_out(known, models == self.spare)
        self._drop_holds(known, ours | watched)
        battles = known[BattleState]
        battles["touching"] = battles["becalmed"] = battles["parted"] = False
        battles["has_objectives"] = self.stand_ins[BattleState]["has_objectives"]
        if Search in truth:
            battles["quiet"] = (
                truth[Search]["quiet"][:, self.party] % self.true.setup.table("ending", "escape_rounds") + 1
            )
        known[Neighbour][:] = self.simulator.template[Neighbour]
        return np.asarray(ours | watched)

    def _hide_timers(self, known: State, truth: State, plain: Ints, watched: Ints) -> None:
        count = self.ships
        for kind, field in self._private:
            if kind in known:
                column = known[kind][field][:, :count]
                column[plain] = np.broadcast_to(self.stand_ins[kind][field][:, :count], column.shape)[plain]
        for kind, field in self._timers:
            if kind in known and kind in truth:
                shown = watched if kind is Way else plain
                known[kind][field][:, :count][shown] = truth[kind][field][shown] > 0

    def _recall(self, known: State, truth: State, recalled: Ints) -> None:
        """Give the stand-ins of ships that are lost or in disguise what was last seen of them."""
        seen = {field: truth[Contact][field][..., self.party][recalled] for field in _REMEMBERED}
        ships, ways = (known[kind][:, : self.ships][recalled] for kind in (Ship, Way))
        masked, stranger = seen["masked"] > 0, np.where(seen["hostile"], self.hostile, self.passing)
        ships["q"], ships["r"], ships["speed"] = seen["guess_q"], seen["guess_r"], seen["speed"]
        ships["heading"] = ways["course"] = seen["heading"]
        ways["pace"], ways["driven"] = seen["speed"], seen["speed"] > 0
        ships["hull_full"] = np.where(masked, ships["hull_full"], seen["hull_full"])
        for field in ("hull", "hands"):
            ships[field] = seeming(ships[f"{field}_full"], seen[f"{field}_lost"])
        for field in ("side", "party"):
            ships[field] = np.where(masked, stranger, seen[field])
        passing = ships["party"] == self.passing
        ships["peace"][passing], ships["neutral"][passing] = ALL_PARTIES, True
        ships["fate"] = np.where(
            (seen["track"] == Track.LOST) & (seen["fate"] == Fate.AFLOAT), Fate.AWAITED, seen["fate"]
        )
        known[Ship][:, : self.ships][recalled], known[Way][:, : self.ships][recalled] = ships, ways

    def _leave_out(self, known: State, unknown: Ints) -> None:
        """A ship that the party knows nothing of is one with no strength, who is awaited and never comes."""
        ships = known[Ship]
        absent = np.pad(unknown, ((0, 0), (0, known.ships - self.ships)), constant_values=True)
        for field, value in (("fate", Fate.AWAITED), ("hull", 0), ("hands", 0), ("reach", 0), ("q", 0), ("r", 0)):
            ships[field][absent] = value
        ships["index"] = np.arange(known.ships)
        ships["peace"] |= np.where(ships["party"] == self.passing, 0, 1 << self.passing).astype(np.int16)

    def _drop_holds(self, known: State, in_sight: Ints) -> None:
        """A line to a ship that is out of sight would tell of her."""
        for kind, other, holding in _HOLDS:
            if kind in known:
                records = known[kind][:, : self.ships]
                held = np.take_along_axis(in_sight, records[other].clip(0, self.ships - 1), 1)
                records[holding] *= held
                records[other] *= records[holding] > 0

    def send_searchers(self, known: State, truth: State) -> None:
        """Put a helpless ship where the party is to look next. Its captains then need no notion of searching."""
        search, quarry = truth[Search], known[Ship][:, self.spare]
        looking = search["looking"][:, self.party] > 0
        for field in "qr":
            quarry[field][looking] = search[field][looking, self.party]
        for field, value in (("fate", Fate.AFLOAT), ("hull", 1), ("hands", 1), ("speed", 0)):
            quarry[field][looking] = value

    def only(self, known: State, slots: Sequence[int], models: Sequence[int], simulator: "Simulator") -> State:
        """One battle from `fill`, cut down to some ships, who are another scenario's first. Its others are absent."""
        count, state, chosen = len(slots), opened(simulator), np.ones((1, len(slots)), np.bool_)
        for kind in [kind for kind in state.arrays if kind in known and kind is not Neighbour]:
            if issubclass(kind, ShipRecord):
                _whole(state[kind])[:, :count] = _whole(known[kind])[:, slots]
                if kind is not Ship:
                    was = self.simulator.template[kind].take(models, axis=1)
                    _rebase(state[kind][:, :count], was, simulator.template[kind][:, :count], chosen)
            else:
                state[kind][:] = known[kind]
        ships = state[Ship]
        ships["index"], ships["fate"][:, count:] = np.arange(state.ships), Fate.AWAITED
        self._renumber(state, {slot: place for place, slot in enumerate(slots)}, simulator)
        return state

    def _renumber(self, state: State, places: Mapping[int, int], simulator: "Simulator") -> None:
        for kind, field in (*_POINTERS, *simulator.plan.pointers, *(hold[:2] for hold in _HOLDS)):
            for records in state[kind][0, : len(places)] if kind in state else ():
                if records[field] >= 0:
                    records[field] = places.get(int(records[field]), NOBODY if (kind, field) in _POINTERS else 0)
