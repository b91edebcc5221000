"""How far a lookout can see."""

from navalsim.engine.records import I32, BattleRecord

UNLIMITED = 0


class Light(BattleRecord):
    visibility: I32  # in hexes, or UNLIMITED
