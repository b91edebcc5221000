"""What the tests of verdicts share."""

from navalsim.logs.write import log_of
from navalsim.views.endings import verdict

SAILERS = {
    "high-seas": "frigate",
    "oar-and-sail": "warship",
    "powder": "frigate",
    "shipwright": "galleon",
    "one-roll": "warship",
}
AT_ANCHOR = [{"round": 1, "anchor": True, "fire": "hold"}, {"round": 600}]


def ending(battle):
    while not battle.match.over:
        battle.play()
    result = battle.match.result()
    return result["winner"], result["reason"], result["rounds"]


def told(match):
    return verdict(log_of(match).summary())
