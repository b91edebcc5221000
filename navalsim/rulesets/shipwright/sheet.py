"""A ship's sheet: speeds, weapons, and the bill for her outfit."""

from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import (
    Grid,
    Sheet,
    breeze_speeds,
    dimensions,
    fields_of_fire,
    range_in_hexes,
    tally,
    tenths,
    turning_allowance,
)

from .book.vessel import ShipwrightVessel, figure


def sheet_of(book: Rulebook, name: str, vessel: ShipwrightVessel) -> Sheet:
    grids, derived = (
        [breeze_speeds(book, vessel), turning_allowance(book, vessel.benches > 0)],
        vessel.derived(book.tables),
    )
    weapons = [
        [
            item,
            range_in_hexes(figure(book.tables, item.name, "range_in")),
            *(figure(book.tables, item.name, entry) for entry in ("thac0", "damage", "rounds", "crew")),
        ]
        for item in vessel.weapons
    ]
    if weapons:
        note = (
            "A shot hits on d20 at or above its THAC0 less the target's armour rating. Each missing hand adds a round."
            f" {book.table('shooting', 'hit_points')} hit points of damage make a hull point."
        )
        grids.append(Grid("Weapons", ["", "Hexes", "THAC0", "Damage", "Rounds a shot", "Crew"], weapons, note))
    grids += fields_of_fire(book, vessel)
    bill = vessel.bill(book.tables)
    costs = [[item, f"{gold:,}"] for item, gold in (bill | {"in all": sum(bill.values())}).items()]
    grids.append(Grid("Outfit", ["", "Gold pieces"], costs))
    tiring = f"Under oars or sail, in any {book.table('moves', 'hour_rounds')} rounds from the first of them."
    return Sheet(
        type=name,
        facts=dimensions(vessel) | {label: value for label, value in derived.items() if label != "People"},
        grids=grids,
        tracks=[
            tenths("Hull", vessel.hull),
            tally("Rounds of emergency move", book.table("moves", "emergency_rounds"), tiring),
        ],
        crew=vessel.people(book.tables),
    )
