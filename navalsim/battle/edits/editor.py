"""A battle in the referee's hands, and the steps that several kinds of edit share."""

from collections.abc import Callable, Mapping
from typing import Any

from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.core import (
    BattleState,
    Ship,
    on_the_water,
)
from navalsim.engine.journal import event
from navalsim.inputs import names
from navalsim.inputs.values import Choice
from navalsim.logs.types import Edit, Values
from navalsim.mechanics.combat.grappling import Grapples, mark_lashed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.people import People
from navalsim.mechanics.motion.way import Way

RULING = event("ruling")
RANKS = ("marines", "sailors", "rowers", "idlers", "petty", "officers")  # in the order that they fall


class Editor:
    def __init__(self, simulator: Simulator, batch: Batch) -> None:
        self.simulator, self.setup, self.batch = simulator, simulator.setup, batch
        self.ships, self.battle = batch.each(Ship), batch.one(BattleState)

    def place(self, what: str, kind: str, name: Any) -> int:
        known = tuple(self.setup.known[kind])
        return known.index(Choice(what, known).parse(name))

    def change(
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

    def lose(self, ship: Ship, lost: int) -> None:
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

    def have_marked(self, ship: Ship) -> None:
        """The ruleset then draws its own conclusions: no hull, no hands, no officers."""
        if Harm in self.batch and on_the_water(ship):
            self.batch.each(Harm)[ship.index].pending = True

    def move(self, ship: Ship, column: int, row: int) -> None:
        chart = self.setup.chart
        if chart.bottom(column, row).ground == "land" or (chart.edged and not chart.covers(column, row)):
            raise ValueError(f"{[column, row]} is {'land' if chart.covers(column, row) else 'off the map'}")
        ship.q, ship.r = grid.axial(column, row)
        self.check_room(ship)
        self.cast_off(ship)

    def check_room(self, ship: Ship) -> None:
        for other in () if self.setup.book.shared_hexes or not on_the_water(ship) else self.ships:
            if other.index != ship.index and on_the_water(other) and (other.q, other.r) == (ship.q, ship.r):
                raise ValueError(f"{self.setup.ships[other.index].name} lies in that hex")

    def cast_off(self, ship: Ship, only: Ship | None = None) -> None:
        if Grapples not in self.batch:
            return
        for holder, grapples in zip(self.ships, self.batch.each(Grapples), strict=True):
            ends = (holder.index, grapples.target)
            if grapples.lines and ship.index in ends and (only is None or only.index in ends):
                grapples.lines = 0
                for end in ends:
                    self.batch.each(Crew)[end].melees = 0
        mark_lashed(self.batch.each(Way), self.batch.each(Grapples))
