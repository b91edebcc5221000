"""Taking a logged battle up as it stood after any round.

Rounds that this version played are not played again: their saved state is enough. For another version's, see
`recovery`. The next round is then a join, which holds the state that it began from.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from navalsim.battle import saved_state
from navalsim.battle.recorder import Recorder
from navalsim.battle.recording import wind_of
from navalsim.battle.simulator import Simulator
from navalsim.captains.bot import Bot
from navalsim.errors import InputError
from navalsim.inputs.values import parse_seed
from navalsim.logs.compare import Comparer, first_round, version_at
from navalsim.logs.log import Log
from navalsim.logs.recovery import follow_record
from navalsim.logs.scenario import check_modules, entries_lacking, scenario_in, setup_of
from navalsim.logs.types import Join, Round
from navalsim.version import VERSION


def simulator_in(log: Log, bots: Sequence[Bot] = ()) -> Simulator:
    """The log's scenario, ready to play. Raises Mismatch if it cannot be, and InputError if it lacks a module."""
    check_modules(log)
    try:
        setup = setup_of(scenario_in(log))
    except InputError as error:
        raise Comparer(log, version_at(log, log.last_round)).mismatch(str(error)) from None
    return Simulator(setup, bots)


def resume(simulator: Simulator, log: Log, round: int) -> Recorder:
    """The battle after this round, ready for the next. Raises Mismatch if the log contradicts itself."""
    own = version_at(log, round) == VERSION
    return deque(moments(simulator, log, round, first_round(log, round) if own else 0), maxlen=1)[0]


def moments(simulator: Simulator, log: Log, last: int, first: int = 0) -> Iterator[Recorder]:
    """One recorder, as it stood after each round in turn. `first` is 0 or a join."""
    recorder, same = at_start_of(simulator, log, first), True
    recorder.batch.doubt = simulator.template.doubt = saved_state.DAMAGED
    version = version_at(log, first)
    for record in log.rounds[first : last + 1]:
        if "join" in record:
            version = record["join"]["version"]
            load_join(recorder, log, record["round"])
        comparer = Comparer(log, version)
        try:
            if version == VERSION:
                _load_round(recorder, record, comparer)
            else:
                same &= follow_record(recorder, record, comparer)
            if record["round"] == last:
                recorder.ready_dice()
        except (InputError, ValueError) as error:
            raise comparer.mismatch(f"round {record['round']} cannot be taken up: {error}") from None
        if record["round"] == last:
            recorder.recorded_result = log.result if last == log.last_round else None
            recorder.joins = {} if version == VERSION else {last + 1: _join(recorder, log, version, same)}
        yield recorder


def at_start_of(simulator: Simulator, log: Log, first: int) -> Recorder:
    """The battle at its set-up, or just before a join."""
    try:
        recorder = Recorder(
            simulator, parse_seed(log.header["seed"]), log.header["battle"], log.rounds[0]["inputs"].get("dice")
        )
    except InputError as error:
        raise Comparer(log, log.header["version"]).mismatch(f"round 0 cannot be played: {error}") from None
    if len(simulator.setup.ships) != len(log.header["ships"]):
        Comparer(log, log.header["version"]).rounds(log.rounds[0], recorder.rounds[0])
    if first:
        load_join(recorder, log, first)
    return recorder


def load_join(recorder: Recorder, log: Log, round: int) -> None:
    """Bring a recorder to the state that a join began from, which must be the one that the round before records."""
    join = log.rounds[round]["join"]
    comparer, own = Comparer(log, join["version"]), join["version"] == VERSION
    recorder.restore(recorder.opened, 0)
    recorder.rounds[:], recorder.joins = log.rounds[:round], {round: join}
    try:
        saved_state.apply(recorder.batch, join["state"], strict=own)
        recorder.ready_dice()
    except (InputError, ValueError) as error:
        raise comparer.mismatch(f"the join before round {round} cannot be taken up: {error}") from None
    if own:
        comparer.sheets(log.rounds[round - 1], recorder.sheets(), wind_of(recorder.batch))


def _load_round(recorder: Recorder, record: Round, comparer: Comparer) -> None:
    saved_state.apply(recorder.batch, record.get("state", {}))
    recorder.rounds[record["round"] :] = [record]
    comparer.sheets(record, recorder.sheets(), wind_of(recorder.batch))


def _join(recorder: Recorder, log: Log, was: str, same: bool) -> Join:
    return {
        "version": VERSION,
        "was": was,
        "same": same,
        "tables": entries_lacking(log.header["scenario"], recorder.setup),
        "state": saved_state.changes(recorder.batch, recorder.unopened, recorder.opened),
    }
