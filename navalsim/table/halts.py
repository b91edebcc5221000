"""When `go` stops: at anything that a player would want to answer."""

from attrs import frozen

from navalsim import grid
from navalsim.engine.core import Ship
from navalsim.engine.loop import run_phases
from navalsim.logs.log import Data
from navalsim.rules.view import View
from navalsim.table.hexmap import hexes_between
from navalsim.table.sitting import Sitting, refusals_in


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
    wind: Data


def outlook_of(sitting: Sitting) -> Outlook:
    sheets, last = sitting.sheets(), sitting.match.rounds[-1]
    with sitting.as_ruled() as match:
        run_phases(match.batch, match.game.plan.lookout)
        views, reach = match.batch[View][0].copy(), match.batch[Ship]["reach"][0].tolist()
    situations = {}
    for name in sitting.commanded():
        index, sheet = sitting.names.index(name), sheets[name]
        gaps = [
            (hexes_between(sheet, other) - max(reach[index], reach[number]), abs(other["speed"]))
            for number, (given, other) in enumerate(zip(sitting.setup.ships, sheets.values(), strict=True))
            if other["fate"] == "afloat" and given.side != sitting.setup.ships[index].side
        ]
        situations[name] = Situation(
            heading=sheet["heading"],
            harm=(sheet["hull"][0], sheet["hands"][0]),
            helpless=bool(views[index]["stuck"]),
            may_steer=bool(views[index]["swing"] or views[index]["oar_swing"]),
            lashed=bool(views[index]["lashed"]),
            closing=any(gap <= abs(sheet["speed"]) + speed for gap, speed in gaps),
            in_range=any(gap <= 0 for gap, _ in gaps),
            danger=_stands_into_danger(sitting, index, sheet),
            refused=frozenset(refusals_in(last["events"], name).keys() - {"fire", "grapple", "board", "ram"}),
        )
    return Outlook(situations, [sheet["fate"] for sheet in sheets.values()], last["wind"])


def _stands_into_danger(sitting: Sitting, index: int, sheet: Data) -> bool:
    chart, (q, r) = sitting.setup.chart, grid.axial(*sheet["at"])
    for hexes in range(1, round(2 * sheet["speed"]) + 1 if chart.ground.size else 0):
        for zig in (0, 1):
            dq, dr = grid.advance(sheet["heading"] // 30, zig, hexes)
            bottom = chart.bottom(*(at := grid.offset(q + dq, r + dr)))
            shoal = bottom.ground == "land" or bottom.depth < sitting.setup.ships[index].vessel.draft_ft
            if shoal or (chart.edged and not chart.covers(*at)):
                return True
    return False


def cause_to_halt(before: Outlook, after: Outlook) -> str | None:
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
