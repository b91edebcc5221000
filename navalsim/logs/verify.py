"""Playing a log's inputs again, with no captain, and comparing everything that comes of them."""

import itertools

from attrs import frozen

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.errors import InputError
from navalsim.inputs.values import parse_seed
from navalsim.logs.compare import Comparer, Mismatch, OtherRules, version_at
from navalsim.logs.log import Log
from navalsim.logs.resume import at_start_of, simulator_in
from navalsim.logs.write import header_of


@frozen
class Unchecked:
    """Rounds that were played under another version's rules, and that a later version took as they stood."""

    first: int
    last: int
    version: str


@frozen
class Verified:
    recorder: Recorder  # as it stands after the last round checked
    values: int  # how many were compared
    unchecked: list[Unchecked]


def verify(log: Log, until: int | None = None) -> Verified:
    """Check the rounds up to `until`; by default the whole log, which must then reach the end of its battle.

    Raises Mismatch. It is an OtherRules if the last rounds are another version's, and do not play the same today.
    """
    simulator, last = simulator_in(log), log.last_round if until is None else until
    joins = [number for number in range(1, last + 1) if "join" in log.rounds[number]]
    values, unchecked = 0, []
    for first, end in itertools.pairwise([0, *joins, last + 1]):
        comparer = Comparer(log, version_at(log, first))
        try:
            if not first:
                _compare_header(simulator, log, comparer)
            recorder = replay(simulator, log, first, end - 1, comparer)
            values += comparer.values
        except OtherRules:
            if end > last:
                raise
            unchecked.append(Unchecked(first, end - 1, comparer.version))
    if until is None:
        if log.result is None:
            raise Mismatch(f"the log is partial: it stops after round {log.last_round}, and has no result")
        comparer.compare("the result", log.result, recorder.result() if recorder.over else None)
    return Verified(recorder, values, unchecked)


def replay(simulator: Simulator, log: Log, first: int, last: int, comparer: Comparer) -> Recorder:
    """Play the rounds of one version again, from the set-up or a join. They must come out the same."""
    recorder = at_start_of(simulator, log, first)
    for logged in log.rounds[first : last + 1]:
        try:
            played = recorder.play(logged["inputs"]) if logged["round"] else recorder.rounds[0]
        except InputError as error:
            raise comparer.mismatch(f"round {logged['round']} cannot be played: {error}") from None
        comparer.rounds(logged, played)
        recorder.rounds[-1] = logged  # they are equal, and a long battle is held only once
    return recorder


def _compare_header(simulator: Simulator, log: Log, comparer: Comparer) -> None:
    header = header_of(simulator.setup, parse_seed(log.header["seed"]), log.header["battle"])
    derived = [key for key in header if key not in ("version", "format", "scenario")]
    logged, played = ({key: each.get(key) for key in derived} for each in (log.header, header))
    comparer.compare("the header", logged, played)
