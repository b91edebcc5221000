"""Giving a battle that is under way one more ship.

Every round of a log has a sheet for every ship. So she is written into the scenario, in reserve, and the rounds so far
are played again from their inputs. The log that comes of it is like any other.
"""

from collections.abc import Sequence

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.captains.bot import Bot
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import parse_seed
from navalsim.logs.log import Log
from navalsim.logs.scenario import scenario_in, setup_of
from navalsim.logs.types import Document, Round

_PLAIN_TO_SEE = ("at", "heading", "fate", "hull", "hands")


def with_reserve(log: Log, side: str, ship: Document, bots: Sequence[Bot] = ()) -> Recorder:
    """The battle after the log's last round, with a ship in reserve for a side, which may be a new one.

    `ship` is her table, as in a scenario. Raises InputError if it is wrong, or if the past would not be the same.
    """
    document, known = scenario_in(log), [each["name"] for each in log.header["sides"]]
    sides, entry = list(document["sides"]), ship | {"reserve": True, "arrives": 0, "orders": []}
    if found := names.find(side, known):
        old = sides[known.index(found)]
        sides[known.index(found)] = old | {"ships": [*old["ships"], entry]}
    else:
        sides.append({"name": side, "ships": [entry]})
    simulator = Simulator(setup_of(document | {"sides": sides}, "the new ship"), bots)
    recorder = Recorder(
        simulator, parse_seed(log.header["seed"]), log.header["battle"], log.rounds[0]["inputs"].get("dice")
    )
    places = [recorder.setup.ship_index(each["name"]) for each in log.header["ships"]]
    for logged in log.rounds:
        ended_early = recorder.over and "edits" not in logged["inputs"] and logged["round"]
        if ended_early or not _alike(logged, _played(recorder, logged), places):
            raise InputError(
                f"no ship can be added to this game: round {logged['round']} does not play again as the log has it,"
                " which happens if another version of navalsim played it"
            )
    return recorder


def _played(recorder: Recorder, logged: Round) -> Round:
    return recorder.play(logged["inputs"]) if logged["round"] else recorder.rounds[0]


def _alike(logged: Round, played: Round, places: list[int]) -> bool:
    """She may bring gauges with her, such as those of oars."""
    pairs = zip(logged["ships"], (played["ships"][place] for place in places), strict=True)
    return all(old.get(key) == new.get(key) for old, new in pairs for key in _PLAIN_TO_SEE)
