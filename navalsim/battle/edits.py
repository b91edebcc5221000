"""The referee's word: changes to a battle between two rounds. Each is noted as an event, so the story shows it.

{"ship": "Heron", "hull": 20, "marines": 12}                     anything on her sheet
{"reveal": "Jackal"}                                             she is seen by all, for what she is
{"person": "Mira", "fate": "fallen"}
{"from": "NE", "force": 6}                                       the wind
{"ship": "Valiant", "takes": "Heron", "lost": 3, "felled": 20}   a boarding; or "repels"
{"ship": "Heron", "side": "Red"}
{"person": "Mira", "to": "Valiant"}
{"add": "Shrike", "at": [4, 2], "heading": "SE"}                 a ship that is in reserve
{"note": "The captain orders the rum locked up."}
{"play_on": 10}                                                  the first edit after a verdict; see `Recorder.play_on`
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from navalsim import grid
from navalsim.battle.recording import sheets_of, wind_of, word_for
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.core import (
    NO_SIDE,
    BattleState,
    Cause,
    Fate,
    Orders,
    Reason,
    Ship,
    in_reserve,
    is_friend,
    on_the_water,
    swims,
)
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import event
from navalsim.engine.loop import end_round, run_phases
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import Choice, Direction, Place, Whole, shown
from navalsim.logs.types import Edit, Values
from navalsim.mechanics.combat.grappling import LINES_GAUGE, Grapples, mark_lashed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.people import Lot, People, count_prowess
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.outcome.prizes import Colours
from navalsim.mechanics.sight.disguise import Guise
from navalsim.mechanics.sight.lookout import Contact
from navalsim.mechanics.sight.round import LOOK_AGAIN
from navalsim.mechanics.weather.wind import Sky
from navalsim.scenario.aims import peace_of
from navalsim.scenario.model import MOST_PEOPLE, MOST_ROUNDS
from navalsim.scenario.setup import Setup

RULING, SETTLED = event("ruling"), event("boarding_settled")
ADDED, NOTED = event("added", side="sides"), event("note")
PLAYED_ON, MOVED = event("played_on"), event("person_moved")
MOST_NOTE_LENGTH = 2_000
_BY_OBJECTIVES = ("objective", "objective failed", "both met", "both beaten")
REVEALED = event("revealed")
FATES = tuple(word_for(fate) for fate in Fate if fate != Fate.AWAITED)
LOTS = tuple(map(word_for, Lot))
RANKS = ("marines", "sailors", "rowers", "idlers", "petty", "officers")  # in the order that they fall


def editable(simulator: Simulator) -> dict[str, tuple[str, ...]]:
    """What a referee may change on a ship's sheet, and the words that each takes, if it takes words."""
    core = {"hull": (), "hands": (), "at": (), "heading": grid.COMPASS, "fate": FATES}
    core["side"] = tuple(simulator.setup.known["sides"])
    gauges = {gauge.name: gauge.words for gauge in simulator.plan.gauges if gauge.editable}
    return core | gauges | dict.fromkeys(simulator.plan.counters, ())


def apply_edits(simulator: Simulator, batch: Batch, edits: Any) -> None:
    """Raises InputError, and may by then have made some of them."""
    if not isinstance(edits, list) or not all(isinstance(edit, dict) for edit in edits):
        raise InputError(f"expected a list of the referee's edits, not {shown(edits)}")
    for edit in edits:
        try:
            _Editor(simulator, batch).apply(dict(edit))
        except ValueError as error:
            raise InputError(str(error)) from None
    if edits:
        run_phases(batch, [index_neighbours, *(LOOK_AGAIN if simulator.setup.has_secrets else ())])


def play_on(batch: Batch, setup: Setup, reason: str, rounds: Any) -> None:
    """Open the round after a verdict that was given for this reason. Raises InputError, and then changes nothing."""
    try:
        rounds = Whole(1, MOST_ROUNDS).parse(rounds)
    except ValueError as error:
        raise InputError(f"play on: {error}") from None
    battle, last = batch.one(BattleState), int(batch[BattleState]["round"][0])
    battle.first_verdict = last + rounds
    more = setup.max_rounds if last >= battle.max_rounds else 0
    battle.max_rounds = max(battle.max_rounds + more, battle.first_verdict)
    if reason in _BY_OBJECTIVES:
        battle.aims_set_aside, battle.has_objectives = True, False
    battle.winner, battle.reason, battle.cause, battle.quiet = NO_SIDE, Reason.NONE, Cause.NONE, 0
    battle.decided = battle.over = battle.becalmed = battle.parted = False
    run_phases(batch, [end_round])


class _Editor:
    def __init__(self, simulator: Simulator, batch: Batch) -> None:
        self.simulator, self.setup, self.batch = simulator, simulator.setup, batch
        self.ships, self.battle = batch.each(Ship), batch.one(BattleState)

    def apply(self, edit: Edit) -> None:
        if "play_on" in edit:
            raise ValueError("play_on must be the first edit after a verdict, and stand alone")
        if "note" in edit:
            self._note(edit.pop("note"), edit)
        elif "add" in edit:
            self._add(self._place("ship", "ships", edit.pop("add")), edit)
        elif "person" in edit:
            self._person(self._place("person", "people", edit.pop("person")), edit)
        elif edit.keys() == {"reveal"}:
            self._reveal(self._place("ship", "ships", edit["reveal"]))
        elif "ship" not in edit:
            changes = {"from": self._wind_from, "force": self._wind_force}
            self._change(-1, edit, changes, lambda: wind_of(self.batch))
        elif edit.keys() & {"takes", "repels"}:
            self._settle(self._place("ship", "ships", edit.pop("ship")), edit)
        else:
            self._ship(self._place("ship", "ships", edit.pop("ship")), edit)

    def _place(self, what: str, kind: str, name: Any) -> int:
        known = tuple(self.setup.known[kind])
        return known.index(Choice(what, known).parse(name))

    def _change(
        self,
        index: int,
        edit: Edit,
        changes: Mapping[str, Callable[[Any], None]],
        read: Callable[[], Values],
        **about: str,
    ) -> None:
        for key, value in edit.items():
            if key not in changes:
                raise ValueError(names.unknown("thing to change", key, changes))
            was = read()[key]
            try:
                changes[key](value)
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None
            self.batch.notes.append((RULING, index, {**about, "what": key, "was": was, "now": read()[key]}))

    def _note(self, text: Any, rest: Edit) -> None:
        if rest:
            raise ValueError(names.unknown("key", next(iter(rest)), ["note"]))
        if not (isinstance(text, str) and 0 < len(text.strip()) <= MOST_NOTE_LENGTH):
            raise ValueError(f"a note needs some words, and may have {MOST_NOTE_LENGTH:,} characters")
        self.batch.notes.append((NOTED, -1, {"text": text.strip()}))

    def _add(self, index: int, edit: Edit) -> None:
        ship = self.ships[index]
        if not in_reserve(ship):
            raise ValueError(f"{self.setup.ships[index].name} is in the battle already")
        if edit.keys() != {"at", "heading"}:
            raise ValueError("a ship that is added needs `at` and `heading`, and nothing else")
        ship.fate, ship.left, ship.heading = Fate.AFLOAT, 0, Direction().parse(edit["heading"]) // 30
        self._move(ship, *Place().parse(edit["at"]))
        self.battle.quiet = 0
        self.batch.notes.append((ADDED, index, (int(ship.side),)))

    def _change_side(self, ship: Ship, value: Any) -> None:
        side = self._place("side", "sides", value)
        if ship.fate != Fate.AFLOAT:
            raise ValueError("she is not in action; give her `fate afloat` first")
        if side == ship.side:
            return
        party, colours = self.setup.sides[side].party, self.batch.each(Colours)[ship.index]
        if party != ship.party:
            consorts = [other.peace for other in self.ships if other.party == party]
            ship.peace = consorts[0] if consorts else peace_of(self.setup)[side]
            ship.left = int(self.batch[BattleState]["round"][0])
        ship.side, ship.party, ship.neutral, ship.prize = side, party, self.setup.sides[side].neutral, False
        mark, home = self.batch.each(Mark)[ship.index], party == colours.party
        mark.bound, mark.leaves = colours.bound and home, colours.leaves and home
        self.batch.each(Orders)[ship.index].flee = False
        self._cast_off(ship)

    def _reveal(self, index: int) -> None:
        """Her disguise is gone for good. Everyone has her in sight for the coming round."""
        if not self.setup.has_secrets or not on_the_water(self.ships[index]):
            why = "is not on the water" if self.setup.has_secrets else "is in plain sight already"
            raise ValueError(f"{self.setup.ships[index].name} {why}")
        guise = self.batch.each(Guise)[index]
        guise.masked, guise.feigned = False, 0
        self.batch.each(Contact)[index].shown = self.batch[BattleState]["round"][0]
        self.batch.notes.append((REVEALED, index, {}))

    def _wind_from(self, value: Any) -> None:
        self.battle.wind = self.battle.first_wind = Direction().parse(value) // 30

    def _wind_force(self, value: Any) -> None:
        self.battle.force = Whole(*self.setup.book.forces).parse(value)
        if Sky in self.batch:
            sky = self.batch.one(Sky)
            sky.usual_force = sky.steady_force = self.battle.force

    def _ship(self, index: int, edit: Edit) -> None:
        ship, counters = self.ships[index], self.simulator.plan.counters
        if ship.fate == Fate.AWAITED or in_reserve(ship):
            raise ValueError(f"{self.setup.ships[index].name} has not come yet")

        def read() -> Values:
            sheet = sheets_of(self.batch, self.simulator.plan.gauges)[index]
            values = sheet["gauges"] | sheet | {"heading": grid.COMPASS[ship.heading]}
            values["side"] = self.setup.sides[ship.side].name
            values |= {key: counter.read(self.batch, index) for key, counter in counters.items()}
            return {key: v[0] if isinstance(v, list) and key != "at" else v for key, v in values.items()}

        changes: dict[str, Callable[[Any], None]] = {
            "hull": lambda value: setattr(ship, "hull", Whole(0, int(ship.hull_full)).parse(value)),
            "hands": lambda value: self._lose(ship, int(ship.hands) - Whole(0, 10_000).parse(value)),
            "at": lambda value: self._move(ship, *Place().parse(value)),
            "heading": lambda value: setattr(ship, "heading", Direction().parse(value) // 30),
            "fate": lambda value: self._set_fate(ship, Fate[Choice("fate", FATES).parse(value).upper()]),
            "side": functools.partial(self._change_side, ship),
        }
        changes |= {key: functools.partial(counter.write, self.batch, index) for key, counter in counters.items()}
        gauges = {gauge.name: functools.partial(self._set_gauge, ship, gauge) for gauge in self.simulator.plan.gauges}
        self._change(index, edit, gauges | changes, read)
        self._have_marked(ship)

    def _set_gauge(self, ship: Ship, gauge: Gauge, value: Any) -> None:
        if not gauge.editable:
            raise ValueError("it cannot be changed during a battle")
        if gauge is LINES_GAUGE and value and not self.batch.each(Grapples)[ship.index].lines:
            raise ValueError("she holds no ship, so there is nothing to make them fast to")
        gauge.write(self.batch, ship.index, value, gauge.most)
        run_phases(self.batch, gauge.then)
        if gauge.record is Crew and gauge.field in RANKS:
            self._lose(ship, 0)
        elif gauge is LINES_GAUGE:
            mark_lashed(self.batch.each(Way), self.batch.each(Grapples))

    def _lose(self, ship: Ship, lost: int) -> None:
        """People who are added are sailors. Named people are left to the referee."""
        crew = self.batch.each(Crew)[ship.index]
        crew.sailors += max(0, -lost)
        for rank in RANKS:
            fallen = min(max(0, lost), int(getattr(crew, rank)))
            setattr(crew, rank, getattr(crew, rank) - fallen)
            lost -= fallen
        hands = sum(int(getattr(crew, rank)) for rank in RANKS)
        crew.fallen = max(0, crew.fallen + ship.hands - hands)
        ship.hands, ship.hands_full = hands, max(ship.hands_full, hands)
        if People in self.batch:
            self.batch.each(People)[ship.index].counted = crew.fallen

    def _have_marked(self, ship: Ship) -> None:
        """The ruleset then draws its own conclusions: no hull, no hands, no officers."""
        if Harm in self.batch and on_the_water(ship):
            self.batch.each(Harm)[ship.index].pending = True

    def _move(self, ship: Ship, column: int, row: int) -> None:
        chart = self.setup.chart
        if chart.bottom(column, row).ground == "land" or (chart.edged and not chart.covers(column, row)):
            raise ValueError(f"{[column, row]} is {'land' if chart.covers(column, row) else 'off the map'}")
        ship.q, ship.r = grid.axial(column, row)
        self._check_room(ship)
        self._cast_off(ship)

    def _check_room(self, ship: Ship) -> None:
        for other in () if self.setup.book.shared_hexes or not on_the_water(ship) else self.ships:
            if other.index != ship.index and on_the_water(other) and (other.q, other.r) == (ship.q, ship.r):
                raise ValueError(f"{self.setup.ships[other.index].name} lies in that hex")

    def _set_fate(self, ship: Ship, fate: Fate) -> None:
        if fate == Fate.AFLOAT and not (ship.hull and ship.hands):
            raise ValueError("give her some hull and hands first")
        if fate == Fate.AFLOAT or ship.fate == Fate.AFLOAT:
            ship.left, ship.cause = int(self.batch[BattleState]["round"][0]) if fate else 0, Cause.NONE
        ship.fate = fate
        self._check_room(ship)
        if fate != Fate.AFLOAT:
            ship.speed = 0
            self._cast_off(ship)

    def _cast_off(self, ship: Ship, only: Ship | None = None) -> None:
        if Grapples not in self.batch:
            return
        for holder, grapples in zip(self.ships, self.batch.each(Grapples), strict=True):
            ends = (holder.index, grapples.target)
            if grapples.lines and ship.index in ends and (only is None or only.index in ends):
                grapples.lines = 0
                for end in ends:
                    self.batch.each(Crew)[end].melees = 0
        mark_lashed(self.batch.each(Way), self.batch.each(Grapples))

    def _settle(self, index: int, edit: Edit) -> None:
        taken = "takes" in edit
        other = self._place("ship", "ships", edit.pop("takes" if taken else "repels"))
        winner, loser = self.ships[index], self.ships[other]
        if is_friend(winner, loser) or winner.fate != Fate.AFLOAT or loser.fate != Fate.AFLOAT:
            raise ValueError("a boarding is between two enemies who are both in action")
        losses = {}
        for key, ship, spared in (("lost", winner, 1), ("felled", loser, 0)):
            try:
                losses[key] = Whole(0, int(ship.hands) - spared).parse(edit.pop(key, 0))
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None
            self._lose(ship, losses[key])
            self._have_marked(ship)
        if edit:
            raise ValueError(names.unknown("key", next(iter(edit)), losses))
        self._cast_off(winner, loser)
        if taken:
            self._set_fate(loser, Fate.CAPTURED)
            loser.cause = Cause.BOARDING
        self.battle.quiet = 0
        self.batch.notes.append((SETTLED, index, {"target": self.setup.ships[other].name, "taken": taken, **losses}))

    def _berth_of(self, number: int) -> tuple[int, int]:
        """A person's ship, and her place among its named people."""
        aboard = self.batch[People][0]
        found = (aboard["who"] == number) & (np.arange(MOST_PEOPLE) < aboard["count"][:, None])
        index, place = np.argwhere(found)[0].tolist()
        return index, place

    def _move_person(self, number: int, to: int) -> None:
        """She is one of the hands, and is counted in her new ship. Her old place is kept for her."""
        (index, place), aboard = self._berth_of(number), self.batch.each(People)
        old, new, name = aboard[index], aboard[to], self.setup.known["people"][number]
        source, ship = (self.setup.ships[each].name for each in (index, to))
        berth = next((each for each in range(new.count) if new.who[each] == ~number), int(new.count))
        if index == to:
            raise ValueError(f"{name} is aboard {ship} already")
        if old.fate[place] >= Lot.FALLEN:
            raise ValueError(f"{name} has {word_for(Lot(old.fate[place]))}; give her another fate first")
        if not swims(self.ships[to]) or self.ships[to].creature:
            raise ValueError(f"{ship} is not a ship that is afloat here")
        if berth == MOST_PEOPLE:
            raise ValueError(f"a ship may have at most {MOST_PEOPLE} named people")
        if old.fate[place] <= Lot.WOUNDED or (old.fate[place] == Lot.PRISONER and not self.ships[index].prize):
            self._muster(index, -min(1, int(self.ships[index].hands)))
        self._muster(to, 1)
        new.who[berth], new.count = number, max(new.count, berth + 1)
        for field in ("hits", "hits_full", "fights_as"):
            getattr(new, field)[berth] = getattr(old, field)[place]
        new.fate[berth] = Lot.UNHURT if new.hits[berth] == new.hits_full[berth] else Lot.WOUNDED
        old.who[place], old.fate[place] = ~number, Lot.FALLEN  # so that no rule counts her
        for each in (index, to):
            count_prowess(self.batch.each(Crew)[each], aboard[each])
        self.batch.notes.append((MOVED, to, {"person": name, "from": source}))

    def _muster(self, index: int, more: int) -> None:
        """One who changes ships is no casualty. She counts as a sailor, while there is one."""
        ship, crew = self.ships[index], self.batch.each(Crew)[index]
        crew.sailors += more if crew.sailors + more >= 0 else 0
        self._lose(ship, int(ship.hands + more != sum(int(getattr(crew, rank)) for rank in RANKS)))
        self._have_marked(ship)

    def _person(self, number: int, edit: Edit) -> None:
        aboard = self.batch.each(People)
        if "to" in edit:
            self._move_person(number, self._place("ship", "ships", edit.pop("to")))
        index, place = self._berth_of(number)
        people = aboard[index]
        full = int(people.hits_full[place])

        def set_hits(value: Any) -> None:
            hits = people.hits[place] = Whole(0, full).parse(value)
            people.fate[place] = Lot.UNHURT if hits == full else Lot.WOUNDED if hits else Lot.FALLEN

        def set_fate(value: Any) -> None:
            fate = people.fate[place] = Lot[Choice("fate", LOTS).parse(value).upper()]
            people.hits[place] = 0 if fate >= Lot.FALLEN else full if fate == Lot.UNHURT else people.hits[place] or 1

        def read() -> Values:
            return {"fate": word_for(Lot(people.fate[place])), "hits": int(people.hits[place])}

        name = self.setup.known["people"][number]
        self._change(index, edit, {"hits": set_hits, "fate": set_fate}, read, person=name)
        count_prowess(self.batch.each(Crew)[index], people)
