"""Who counts as a battle's winner, and the points that each side scores in it."""

from collections.abc import Sequence

import numpy as np

from navalsim.engine.core import NO_SIDE, Reason
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.rulebook.rulebook import Rulebook
from navalsim.rulebook.vessel import Vessel
from navalsim.scenario.setup import Setup
from navalsim.studies.rows import Rows, met

SCORES = ("wins", "fights", "points")


def score_named(name: str) -> str:
    if (found := names.find(name, SCORES)) is None:
        raise InputError(names.unknown("score", name, SCORES))
    return found


def cost_of(vessel: Vessel, book: Rulebook) -> int | None:
    """Of the ship as she fights, with her outfit."""
    return vessel.cost + vessel.outfit_cost(book.tables) if vessel.cost else None


def worths_of(vessels: Sequence[Vessel], book: Rulebook) -> list[int]:
    """Their costs. If any has none, their hulls, since gold cannot be added to hull points."""
    costs = [cost for vessel in vessels if (cost := cost_of(vessel, book))]
    return costs if len(costs) == len(vessels) else [vessel.hull for vessel in vessels]


def points_of(setup: Setup, first_hulls: Rows, ships: Rows) -> Rows:
    """[battle, side]: the worth that its enemies lost, from each ship's hull at the start and her record at the end."""
    lost_whole = met(ships["fate"], "sunk") | met(ships["fate"], "taken") | met(ships["fate"], "crippled")
    hull_lost = np.maximum(0, first_hulls - np.where(lost_whole, 0, np.maximum(0, ships["hull"]))).astype(np.int64)
    worths = np.array(worths_of([ship.vessel for ship in setup.ships], setup.book))
    counts_for = [
        [not (setup.allied(side, ship.side) or setup.sides[ship.side].neutral) for side in range(len(setup.sides))]
        for ship in setup.ships
    ]
    return np.asarray(worths * hull_lost // np.maximum(1, ships["hull_full"]) @ np.array(counts_for, np.int64))


def rescored(rows: Rows, score: str, setup: Setup) -> Rows:
    """The rows with the `winner` that this score names. `held_field` stays the battle's own."""
    if score == "wins":
        return rows
    rows = rows.copy()
    if score == "fights":
        rows["winner"][rows["reason"] == Reason.ESCAPED.value] = NO_SIDE
    else:
        parties = np.array([side.party for side in setup.sides])
        points = np.where([side.neutral for side in setup.sides], -1, rows["points"])
        leader = parties[points.argmax(1)]
        tied = ((points == points.max(1)[:, None]) & (parties != leader[:, None])).any(1)
        rows["winner"] = np.where(tied, NO_SIDE, leader)
    return rows
