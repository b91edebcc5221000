"""Objectives that cannot be met, or that are met before anyone has moved; and events that cannot happen."""

from collections.abc import Iterator

from navalsim import grid
from navalsim.errors import Mistake
from navalsim.scenario.aims import Some, convoy_of, peace_of, wards_of
from navalsim.scenario.model import NewWind, Objective
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.warnings.facts import top_speed

_MOST_SEARCHED = 20_000  # hexes of water, past which a passage is taken to exist


def hopeless_objectives(setup: Setup) -> Iterator[Mistake]:
    for number, side in enumerate(setup.sides):
        for key, cause in _causes(setup, side.objective, number):
            yield Mistake(f"sides.{side.name}.objective.{key}", cause)


def idle_events(setup: Setup) -> Iterator[Mistake]:
    for round in sorted({event.round for event in setup.events if event.round > setup.max_rounds}):
        yield Mistake("events", f"round {round:,} is after max_rounds, which is {setup.max_rounds:,}")
    if any(event.round == 1 and event.wind != NewWind() for event in setup.events):
        yield Mistake("events", "the ships are set down before round 1's wind changes; did you mean [wind]?")


def _causes(setup: Setup, objective: Objective, side: int) -> Iterator[tuple[str, str]]:
    limit, convoy = f"max_rounds, which is {setup.max_rounds:,}", convoy_of(setup, side)
    if (objective.survive or 0) > setup.max_rounds:
        yield "survive", f"round {objective.survive:,} is after {limit}"
    quiet = max(1, setup.table("ending", "escape_rounds") * setup.table("ending", "sure_escape_percent") // 100)
    if objective.escape and not setup.chart.edged and quiet > setup.max_rounds:
        yield "escape", f"on open sea an escape takes at least {quiet:,} rounds without a shot: more than {limit}"
    peace = peace_of(setup)[side] if objective.protect else 0
    for ward in (setup.ships[index] for index in wards_of(setup, side).ships):
        if not (setup.allied(ward.side, side) or peace >> setup.sides[ward.side].party & 1):
            yield "protect", f"{ward.name} is an enemy, whom this side's captains will attack; did you mean `take`?"
    if objective.take and setup.sides[side].neutral:
        yield "take", "a neutral side attacks nobody unless it is attacked"
    if objective.ships > 1 and (objective.protect or not (objective.escape or objective.reach or objective.survive)):
        yield "ships", "it counts only with `escape` or `reach`, and not with `protect`"
    if objective.reach is None:
        if objective.within != Objective().within:
            yield "within", "it counts only with `reach`"
    elif not setup.drawn_berths:
        yield from (("reach", cause) for cause in _reach_causes(setup, objective, convoy))


def _reach_causes(setup: Setup, objective: Objective, convoy: Some) -> Iterator[str]:
    goal, needed = grid.axial(*objective.reach or (0, 0)), convoy.needed
    bound = [setup.ships[index] for index in convoy.ships]

    def to_go(ship: ShipSetup) -> int:
        q, r = grid.axial(*ship.entry.at or (0, 0))
        return grid.distance(q - goal[0], r - goal[1]) - objective.within

    def in_time(ship: ShipSetup) -> bool:
        return to_go(ship) <= top_speed(setup, ship) * (setup.max_rounds + 1 - max(1, ship.entry.arrives))

    waters = {draft: _approaches(setup, objective, draft) for draft in {ship.vessel.draft_ft for ship in bound}}

    def has_passage(ship: ShipSetup) -> bool:
        """One that starts aground may yet kedge off into any water near by."""
        at, hexes = ship.entry.at or (0, 0), waters[ship.vessel.draft_ft]
        return (
            hexes is None or grid.axial(*at) in hexes or (bool(hexes) and not _floats(setup, at, ship.vessel.draft_ft))
        )

    if sum(to_go(ship) <= 0 and not ship.entry.arrives for ship in bound) >= needed:
        yield f"the side starts within {objective.within} hexes of it, and so wins before the first round"
    elif sum(map(has_passage, bound)) < needed:
        yield f"no deep water leads to within {objective.within} hexes of it: it is ashore, shut in or off the map"
    elif sum(map(in_time, bound)) < needed:
        yield f"it is too far to reach within max_rounds, which is {setup.max_rounds:,}"


def _floats(setup: Setup, at: tuple[int, int], draft: int) -> bool:
    """At high water."""
    bottom, tide = setup.chart.bottom(*at), setup.map.tide.feet if setup.map.tide else 0
    return (
        bottom.ground != "land" and bottom.depth + tide >= draft and (setup.chart.covers(*at) or not setup.chart.edged)
    )


def _approaches(setup: Setup, objective: Objective, draft: int) -> set[tuple[int, int]] | None:
    """Every hex from which a ship of this draft can get to the objective. None if there are too many to tell."""
    (q, r), span = grid.axial(*objective.reach or (0, 0)), range(-objective.within, objective.within + 1)
    if not setup.chart.ground.size or len(span) ** 2 > _MOST_SEARCHED:
        return None
    frontier = [(q + dq, r + dr) for dq in span for dr in span if grid.distance(dq, dr) <= objective.within]
    afloat: set[tuple[int, int]] = set()
    seen, sides = set(frontier), [grid.advance(heading, 0, 1) for heading in range(0, 12, 2)]
    while frontier and len(afloat) < _MOST_SEARCHED:
        q, r = frontier.pop()
        if _floats(setup, grid.offset(q, r), draft):
            afloat.add((q, r))
            fresh = {(q + dq, r + dr) for dq, dr in sides} - seen
            seen |= fresh
            frontier += fresh
    return None if frontier else afloat
