"""What the orders `row` and `mast` mean, and the events of rowing. Each ruleset has its own rule for fatigue."""

from navalsim.engine.journal import event

REST, NORMAL, BATTLE, SPRINT = range(4)
STROKES = ("rest", "normal", "battle", "sprint")
LOWER, RAISE = 0, 1
STROKE_CHANGED = event("stroke", stroke=STROKES, backing=bool)
ROWERS_SPENT, ROWERS_RESTED = event("rowers_spent", rounds=int), event("rowers_rested")
MAST_SHIFTED = event("mast_shifted", raised=bool)
