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
    while not battle.recorder.over:
        battle.play()
    result = battle.recorder.result()
    return result["winner"], result["reason"], result["rounds"]


def told(recorder):
    return verdict(log_of(recorder).summary())


def side(name, *ships, **keys):
    return {"name": name, "ships": list(ships), **keys}


def with_fates(battle, **fates):
    """Play a round that begins with these ships put out of action."""
    battle.recorder.play({"edits": [{"ship": name, "fate": fate} for name, fate in fates.items()]})
    return battle.recorder
