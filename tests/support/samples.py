DUEL = """\
name = "Café duel"
max_rounds = 30

[wind]
from = "NE"
force = 4

[[sides]]
name = "Blue"
crew = "very-poor"

[[sides.ships]]
name = "Étoile du Nord"
type = "first-rate"
at = [0, 0]
heading = "SE"

[[sides]]
name = "Red"

[[sides.ships]]
name = "Heron"
type = "brig"
at = [8, 4]
heading = 270
"""
HOUSE = """\
name = "Stout brigs"

[types.brig]
hull = 90

[tables.to_hit]
raking_percent = 150
"""


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text
