"""Taking a logged battle up as it stood after any round.

Rounds that this version played are not played again: their saved state is enough. For another version's, see
`recovery`. The next round is then a join, which holds the state that it began from.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from navalsim import saved_state
from navalsim.battle import Game
from navalsim.captains.bot import Bot
from navalsim.errors import InputError
from navalsim.fields import parse_seed
from navalsim.logs.compare import Comparer, first_round, version_at
from navalsim.logs.log import Data, Log
from navalsim.logs.recovery import follow_record
from navalsim.logs.scenario import entries_lacking, scenario_in, setup_of
from navalsim.match import Match
from navalsim.minutes import wind_of
from navalsim.version import VERSION


def game_in(log: Log, bots: Sequence[Bot] = ()) -> Game:
    """The log's scenario, ready to play. Raises Mismatch if it cannot be."""
    try:
        setup = setup_of(scenario_in(log))
    except InputError as error:
        raise Comparer(log, version_at(log, log.last_round)).mismatch(str(error)) from None
    return Game(setup, bots)


def resume(game: Game, log: Log, round: int) -> Match:
    """The battle after this round, ready for the next. Raises Mismatch if the log contradicts itself."""
    own = version_at(log, round) == VERSION
    return deque(moments(game, log, round, first_round(log, round) if own else 0), maxlen=1)[0]


def moments(game: Game, log: Log, last: int, first: int = 0) -> Iterator[Match]:
    """One match, as it stood after each round in turn. `first` is 0 or a join."""
    match, same = at_start_of(game, log, first), True
    version = version_at(log, first)
    for record in log.rounds[first : last + 1]:
        if "join" in record:
            version = record["join"]["version"]
            load_join(match, log, record["round"])
        comparer = Comparer(log, version)
        try:
            if version == VERSION:
                _load_round(match, record, comparer)
            else:
                same &= follow_record(match, record, comparer)
            if record["round"] == last:
                match.ready_dice()
        except (InputError, ValueError) as error:
            raise comparer.mismatch(f"round {record['round']} cannot be taken up: {error}") from None
        if record["round"] == last:
            match.recorded_result = log.result if last == log.last_round else None
            match.joins = {} if version == VERSION else {last + 1: _join(match, log, version, same)}
        yield match


def at_start_of(game: Game, log: Log, first: int) -> Match:
    """The battle at its set-up, or just before a join."""
    try:
        match = Match(game, parse_seed(log.header["seed"]), log.header["battle"], log.rounds[0]["inputs"].get("dice"))
    except InputError as error:
        raise Comparer(log, log.header["version"]).mismatch(f"round 0 cannot be played: {error}") from None
    if len(game.setup.ships) != len(log.header["ships"]):
        Comparer(log, log.header["version"]).rounds(log.rounds[0], match.rounds[0])
    if first:
        load_join(match, log, first)
    return match


def load_join(match: Match, log: Log, round: int) -> None:
    """Bring a match to the state that a join began from, which must be the one that the round before records."""
    join = log.rounds[round]["join"]
    comparer, own = Comparer(log, join["version"]), join["version"] == VERSION
    match.restore(match.opened, 0)
    match.rounds[:], match.joins = log.rounds[:round], {round: join}
    try:
        saved_state.apply(match.batch, join["state"], strict=own)
        match.ready_dice()
    except (InputError, ValueError) as error:
        raise comparer.mismatch(f"the join before round {round} cannot be taken up: {error}") from None
    if own:
        comparer.sheets(log.rounds[round - 1], match.sheets(), wind_of(match.batch))


def _load_round(match: Match, record: Data, comparer: Comparer) -> None:
    saved_state.apply(match.batch, record.get("state", {}))
    match.rounds[record["round"] :] = [record]
    comparer.sheets(record, match.sheets(), wind_of(match.batch))


def _join(match: Match, log: Log, was: str, same: bool) -> Data:
    return {
        "version": VERSION,
        "was": was,
        "same": same,
        "tables": entries_lacking(log.header["scenario"], match.setup),
        "state": saved_state.changes(match.batch, match.unopened, match.opened),
    }
