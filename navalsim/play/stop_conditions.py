"""When `go` stops: at anything that a player would want to answer."""

from attrs import frozen

from navalsim import grid
from navalsim.captains.view import View
from navalsim.engine.core import Ship
from navalsim.engine.loop import run_phases
from navalsim.logs.types import Sheet, Wind
from navalsim.play.session import Session, hexes_between, refusals_in


@frozen
class Situation:
    heading: int
    harm: tuple[int, int]
    helpless: bool
    may_steer: bool
    lashed: bool
    closing: bool  # an enemy could be in range after this round
    in_range: bool
    danger: bool  # shoal water, land or the edge of the map lies within two rounds' run
    refused: frozenset[str]


@frozen
class Outlook:
    ships: dict[str, Situation]  # the players'
    fates: list[str]
    wind: Wind


def outlook_of(session: Session) -> Outlook:
    sheets, last = session.sheets(), session.recorder.rounds[-1]
    with session.as_ruled() as recorder:
        run_phases(recorder.batch, recorder.simulator.plan.lookout)
        views, reach = recorder.batch[View][0].copy(), recorder.batch[Ship]["reach"][0].tolist()
    situations = {}
    for name in session.commanded():
        index, sheet = session.names.index(name), sheets[name]
        gaps = [
            (hexes_between(sheet, other) - max(reach[index], reach[number]), abs(other["speed"]))
            for number, (given, other) in enumerate(zip(session.setup.ships, sheets.values(), strict=True))
            if other["fate"] == "afloat" and given.side != session.setup.ships[index].side
        ]
        situations[name] = Situation(
            heading=sheet["heading"],
            harm=(sheet["hull"][0], sheet["hands"][0]),
            helpless=bool(views[index]["stuck"]),
            may_steer=bool(views[index]["swing"] or views[index]["oar_swing"]),
            lashed=bool(views[index]["lashed"]),
            closing=any(gap <= abs(sheet["speed"]) + speed for gap, speed in gaps),
            in_range=any(gap <= 0 for gap, _ in gaps),
            danger=_stands_into_danger(session, index, sheet),
            refused=frozenset(refusals_in(last["events"], name).keys() - {"fire", "grapple", "board", "ram"}),
        )
    return Outlook(situations, [sheet["fate"] for sheet in sheets.values()], last["wind"])


def _stands_into_danger(session: Session, index: int, sheet: Sheet) -> bool:
    chart, (q, r) = session.setup.chart, grid.axial(*sheet["at"])
    for hexes in range(1, round(2 * sheet["speed"]) + 1 if chart.ground.size else 0):
        for zig in (0, 1):
            dq, dr = grid.advance(sheet["heading"] // 30, zig, hexes)
            bottom = chart.bottom(*(at := grid.offset(q + dq, r + dr)))
            shoal = bottom.ground == "land" or bottom.depth < session.setup.ships[index].vessel.draft_ft
            if shoal or (chart.edged and not chart.covers(*at)):
                return True
    return False


def reason_to_stop(before: Outlook, after: Outlook) -> str | None:
    """Words for the player; empty if the story has said it already. None if there is no cause."""
    for name, now in after.ships.items():
        was = before.ships.get(name)
        if was is None or now.lashed != was.lashed or now.refused - was.refused:
            return ""
        if now.helpless:
            continue
        if now.danger:
            return f"{name} is standing into danger."
        if now.closing and not was.closing:
            return f"The enemy is closing with {name}."
        if now.may_steer and not was.may_steer and now.heading == was.heading and not was.helpless:
            return f"{name} can turn again."
        if was.helpless or now.heading != was.heading or now.harm != was.harm or now.in_range:
            return ""
    return "" if after.ships and (before.fates, before.wind) != (after.fates, after.wind) else None
