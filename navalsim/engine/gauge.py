"""Gauges: the numbers on a ship's sheet."""

from attrs import frozen

from navalsim.engine.phase import Phase
from navalsim.engine.records import ShipRecord


@frozen
class Gauge:
    """A number on a ship's sheet that logs record, views show and a referee may change."""

    name: str
    record: type[ShipRecord]
    field: str
    full: str | None = None  # the field of the same record that holds its full value
    words: tuple[str, ...] = ()  # what its values stand for, if they are not amounts
    most: int = 10_000
    then: tuple[Phase, ...] = ()  # these work out again what follows from it, when a referee has changed it
