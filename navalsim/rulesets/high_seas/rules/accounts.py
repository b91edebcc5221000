"""After a watched battle: each ship's bill from the dockyard, and what each prize is worth."""

from fractions import Fraction
from typing import cast

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import NO_SIDE, BattleState, Fate, Ship, in_reserve
from navalsim.engine.journal import event, purpose
from navalsim.engine.phase import Phase
from navalsim.engine.pools import roll_pools
from navalsim.engine.remarks import Remark
from navalsim.mechanics.combat.shearing import Benches
from navalsim.scenario.setup import Setup
from navalsim.telling.words import listed

from ..book.accounts import Losses, dock_dice, prize_percent, prize_price, repair_costs
from ..book.vessel import MAINTENANCE, HighSeasVessel
from .condition import Condition
from .repairs import Work
from .rigging import Rig
from .sailing import Sails

DAYS = {part: purpose(f"{part}_days") for part in ("hull", "masts", "rigging", "oars", "rudder")}
REPAIRS_DUE = event("repairs_due", cost=int, days=int)  # and `parts`: the cost of each
PRIZE = event("prize_money", price=int, share=int)  # and the `side` that keeps the share


def reckon_accounts(setup: Setup) -> Phase:
    def reckon(batch: Batch) -> None:
        if batch[BattleState]["decided"][0]:
            for index, given in enumerate(setup.ships):
                vessel = cast(HighSeasVessel, given.vessel)
                ship = batch.each(Ship)[index]
                if not (vessel.swims or in_reserve(ship)) and ship.fate not in (Fate.AWAITED, Fate.SINKING, Fate.SUNK):
                    _reckon(setup, batch, index, vessel)

    return Remark(reckon, (Work, Rig, Sails, Condition))


def _reckon(setup: Setup, batch: Batch, index: int, vessel: HighSeasVessel) -> None:
    tables, maintenance = setup.book.tables, MAINTENANCE[batch.each(Condition)[index].maintenance]
    costs = repair_costs(vessel, tables, maintenance, _losses(batch, index))
    if costs:
        days = 0
        for part, dice in dock_dice(tables, costs).items():
            faces = roll_pools(batch, np.array([index]), np.array([dice.dice]), DAYS[part], dice.sides)
            days = max(days, (int(faces.sum()) + dice.bonus) * dice.times)
        batch.notes.append((REPAIRS_DUE, index, {"cost": sum(costs.values()), "days": days, "parts": costs}))
    ship, winner = batch.each(Ship)[index], int(batch.one(BattleState).winner)
    home = setup.sides[setup.ships[index].side].party if ship.prize else ship.party
    sailed_off = ship.prize and ship.fate <= Fate.ESCAPED
    winner = int(ship.side) if sailed_off else winner
    if sailed_off or (ship.fate in (Fate.STRUCK, Fate.CAPTURED) and winner not in (NO_SIDE, home)):
        captors = (cast(HighSeasVessel, other.vessel) for other in setup.ships if setup.allied(other.side, winner))
        if percent := prize_percent(captors, tables):
            price = prize_price(vessel, tables, maintenance, sum(costs.values()))
            prize = {"side": listed(setup.alliance(winner)), "price": price, "share": price * percent // 100}
            batch.notes.append((PRIZE, index, prize))


def _losses(batch: Batch, index: int) -> Losses:
    ship, rig, work = batch.each(Ship)[index], batch.each(Rig)[index], batch.each(Work)[index]
    each_mast, sheared = int(rig.each_mast), int(batch.each(Benches)[index].sheared) if Benches in batch else 0
    masts = int(rig.masts_full - rig.masts) * each_mast + int(rig.mast_damage) + int(work.masts_mended - work.jury)
    return Losses(
        hull=Fraction(int(ship.hull_full - ship.hull), int(ship.hull_full)),
        masts=Fraction(masts, max(1, int(rig.masts_full) * each_mast)),
        rigging=Fraction(int(rig.rigging_full - rig.rigging) + int(work.rigging_mended), int(rig.rigging_full)),
        oars=Fraction(sheared.bit_count(), 2),
        rudder=Fraction(int(batch.each(Sails)[index].rudderless)),
    )
