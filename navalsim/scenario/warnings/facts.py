"""What several warnings need to know of a ship in her scenario."""

from navalsim import grid
from navalsim.inputs import names
from navalsim.rulebook.vessel import Abilities
from navalsim.scenario.setup import Setup, ShipSetup

# Hexes a round: more than a ship makes under any ruleset's own figures.
_FASTEST = 25


def ship_named(setup: Setup, name: str | None) -> ShipSetup | None:
    known = names.find(name or "", setup.known["ships"])
    return setup.ships[setup.ship_index(known)] if known else None


def unsailable(setup: Setup, able: Abilities, heading: int) -> str | None:
    """Why her sails will not draw on a heading, if they draw on some other."""
    if isinstance(setup.wind.from_, str) or not able.sail:
        return None
    source, wanted = setup.wind.from_ // 30, heading // 30
    open_courses = [course for course in range(12) if able.sail[grid.headings_between(course, source)]]
    if wanted in open_courses or not open_courses:
        return None
    least = min(grid.headings_between(course, wanted) for course in open_courses)
    nearest = " or ".join(
        grid.COMPASS[course] for course in open_courses if grid.headings_between(course, wanted) == least
    )
    force = "" if setup.wind.force is None else f" at force {setup.wind.force}"
    return f"she cannot sail {grid.COMPASS[wanted]} with the wind from {grid.COMPASS[source]}{force}; try {nearest}"


def top_speed(setup: Setup, ship: ShipSetup) -> float:
    """A generous bound, in hexes a round: it allows for gusts, emergency moves and a current."""
    able = setup.abilities(ship)
    if able.sail is None or setup.wind_may_change:
        return _FASTEST
    current = setup.map.current.speed if setup.map.current else 0
    return 1.5 * (max(able.sail) + max(able.oars, default=0)) + 1 + current
