"""A finished battle's result, as the plain data that a log holds."""

from navalsim.battle.recording import word_for
from navalsim.engine.batch import State
from navalsim.engine.core import NO_SIDE, BattleState, Cause, Reason
from navalsim.logs.types import Result
from navalsim.scenario.setup import Setup


def result_of(state: State, setup: Setup, rounds: int) -> Result:
    battle = state.one(BattleState)
    winners = [] if battle.winner == NO_SIDE else setup.alliance(battle.winner)
    result: Result = {
        "winner": winners[0] if winners else None,
        "reason": word_for(Reason(battle.reason)),
        "cause": word_for(Cause(battle.cause)) if battle.cause else None,
        "rounds": rounds,
    }
    if len(winners) > 1:
        result["winners"] = winners
    if battle.aims_set_aside:
        result["played_on"] = True
    return result
