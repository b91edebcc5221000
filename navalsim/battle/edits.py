"""The referee's word: changes to a battle between two rounds. Each is noted as an event, so the story shows it.

{"ship": "Heron", "hull": 20, "marines": 12}                     anything on her sheet
{"person": "Mira", "fate": "fallen"}
{"from": "NE", "force": 6}                                       the wind
{"ship": "Valiant", "takes": "Heron", "lost": 3, "felled": 20}   a boarding; or "repels"
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from navalsim import grid
from navalsim.battle.recording import people_of, sheets_of, wind_of, word_for
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Cause, Fate, Ship, on_the_water
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import event
from navalsim.engine.loop import run_phases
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
from navalsim.mechanics.weather.wind import Sky

RULING, SETTLED = event("ruling"), event("boarding_settled")
FATES = tuple(word_for(fate) for fate in Fate if fate != Fate.AWAITED)
LOTS = tuple(map(word_for, Lot))
RANKS = ("marines", "sailors", "rowers", "idlers", "petty", "officers")  # in the order that they fall


def editable(simulator: Simulator) -> dict[str, tuple[str, ...]]:
    """What a referee may change on a ship's sheet, and the words that each takes, if it takes words."""
    core = {"hull": (), "hands": (), "at": (), "heading": grid.COMPASS, "fate": FATES}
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
        run_phases(batch, [index_neighbours])


class _Editor:
    def __init__(self, simulator: Simulator, batch: Batch) -> None:
        self.simulator, self.setup, self.batch = simulator, simulator.setup, batch
        self.ships, self.battle = batch.each(Ship), batch.one(BattleState)

    def apply(self, edit: Edit) -> None:
        if "person" in edit:
            self._person(self._place("person", "people", edit.pop("person")), edit)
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

    def _wind_from(self, value: Any) -> None:
        self.battle.wind = self.battle.first_wind = Direction().parse(value) // 30

    def _wind_force(self, value: Any) -> None:
        self.battle.force = Whole(*self.setup.book.forces).parse(value)
        if Sky in self.batch:
            sky = self.batch.one(Sky)
            sky.usual_force = sky.steady_force = self.battle.force

    def _ship(self, index: int, edit: Edit) -> None:
        ship, counters = self.ships[index], self.simulator.plan.counters
        if ship.fate == Fate.AWAITED:
            raise ValueError(f"{self.setup.ships[index].name} has not come yet")

        def read() -> Values:
            sheet = sheets_of(self.batch, self.simulator.plan.gauges)[index]
            values = sheet["gauges"] | sheet | {"heading": grid.COMPASS[ship.heading]}
            values |= {key: counter.read(self.batch, index) for key, counter in counters.items()}
            return {key: v[0] if isinstance(v, list) and key != "at" else v for key, v in values.items()}

        changes: dict[str, Callable[[Any], None]] = {
            "hull": lambda value: setattr(ship, "hull", Whole(0, int(ship.hull_full)).parse(value)),
            "hands": lambda value: self._lose(ship, int(ship.hands) - Whole(0, 10_000).parse(value)),
            "at": lambda value: self._move(ship, *Place().parse(value)),
            "heading": lambda value: setattr(ship, "heading", Direction().parse(value) // 30),
            "fate": lambda value: self._set_fate(ship, Fate[Choice("fate", FATES).parse(value).upper()]),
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
        if winner.side == loser.side or winner.fate != Fate.AFLOAT or loser.fate != Fate.AFLOAT:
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

    def _person(self, number: int, edit: Edit) -> None:
        aboard = self.batch.each(People)
        index = next(index for index, people in enumerate(aboard) if 0 <= number - people.first < people.count)
        people, place = aboard[index], number - aboard[index].first
        full = int(people.hits_full[place])

        def set_hits(value: Any) -> None:
            hits = people.hits[place] = Whole(0, full).parse(value)
            people.fate[place] = Lot.UNHURT if hits == full else Lot.WOUNDED if hits else Lot.FALLEN

        def set_fate(value: Any) -> None:
            fate = people.fate[place] = Lot[Choice("fate", LOTS).parse(value).upper()]
            people.hits[place] = 0 if fate >= Lot.FALLEN else full if fate == Lot.UNHURT else people.hits[place] or 1

        def read() -> Values:
            person = people_of(self.batch, self.setup, index)[place]
            return person | {"hits": person["hits"][0]}

        name = self.setup.known["people"][number]
        self._change(index, edit, {"hits": set_hits, "fate": set_fate}, read, person=name)
        count_prowess(self.batch.each(Crew)[index], people)
