"""A battle at the table: which ships the players command, and what they have said for the coming round."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from navalsim import grid
from navalsim.battle.errands import inputs_for, standing_errands
from navalsim.battle.recorder import Recorder
from navalsim.engine.batch import State
from navalsim.engine.modes import Mode, running
from navalsim.engine.records import Ints
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.files import check_outputs
from navalsim.logs.compare import Mismatch
from navalsim.logs.game_file import GameFile
from navalsim.logs.log import Log
from navalsim.logs.reserves import with_reserve
from navalsim.logs.resume import resume
from navalsim.logs.types import (
    Die,
    Document,
    Edit,
    Event,
    Header,
    Inputs,
    Orders,
    Players,
    Round,
    Sheet,
    Values,
    values_of,
)
from navalsim.logs.write import header_of
from navalsim.play.chances import VICTORY, chance_of, outcomes_of
from navalsim.play.real_dice import Roll, Roller, Thrown, dice_for
from navalsim.rulebook.errands import ERRANDS, amended, errand_in, without_errand
from navalsim.rulebook.orders import own_words
from navalsim.studies.statistics import Estimate
from navalsim.telling.library import story_of_book

EVERY_ROLL = "all"


class Unsaved(InputError):
    """The game has gone further than its file."""


class Session:
    def __init__(self, recorder: Recorder, file: GameFile, players: list[str], header: Header | None = None) -> None:
        self.recorder, self.setup, self.file = recorder, recorder.setup, file
        self.header = header or header_of(recorder.setup, recorder.seed, recorder.number)
        self.story = story_of_book(self.setup.book)
        self.names = list(self.setup.known["ships"])
        # The orders that a player can give in this battle.
        self.words = own_words({w.name: w for w in self.setup.book.orders if recorder.simulator.order_record(w.name)})
        self.words |= ERRANDS
        self.players = players  # the ships that people command
        self.asked: list[str] = self.header["table"]["dice"] if "table" in self.header else []  # rolls made by hand
        self.seats: list[str] = self.header.get("table", {}).get("seats", [])  # sides that see only what they know
        self.orders: dict[str, Orders] = {}  # given since the last round
        self.edits: list[Edit] = []
        self.thrown = Thrown({})

    def log(self) -> Log:
        table = Players(players=self.players, dice=self.asked)
        if bots := self.recorder.simulator.bots:
            table["bots"] = ", ".join(map(str, bots))
        if self.seats:
            table["seats"] = self.seats
        header = self.header | {"table": table}
        return Log(header, list(self.recorder.rounds), self.recorder.standing_result())

    def save(self) -> None:
        """Raises Unsaved. The game can go on all the same, and each later save tries again."""
        try:
            self.file.save(self.log())
        except InputError as error:
            saved = self.file.saved
            holds = f"It holds the game to round {saved.last_round}" if saved else "The game is not saved in it"
            raise Unsaved(f"{error}. {holds}") from None

    def save_as(self, path: Path) -> None:
        """Keep the game in a new file from now on."""
        if path.exists():
            raise InputError(f"{path} exists already; give a new name")
        check_outputs([path])
        file = GameFile(path)
        file.save(self.log())
        self.file = file

    @contextmanager
    def as_ruled(self, seed: int | None = None) -> Iterator[Recorder]:
        """The battle with the referee's edits made, to look at or to try things on."""
        with self.recorder.trying(self.edits, seed):
            yield self.recorder

    def sheets(self) -> dict[str, Sheet]:
        with self.as_ruled() as recorder:
            return dict(zip(self.names, recorder.sheets(), strict=True))

    def commanded(self) -> list[str]:
        """The players' ships that are in action."""
        return [name for name, sheet in self.sheets().items() if name in self.players and sheet["fate"] == "afloat"]

    def side_of(self, name: str) -> int:
        """Whose colours she flies now."""
        index = self.setup.ship_index(name)
        side = self.recorder.rounds[-1]["ships"][index].get("side")
        for edit in self.edits:
            side = edit["side"] if "side" in edit and names.find(edit["ship"], [name]) else side
        known = self.setup.known["sides"]
        return self.setup.ships[index].side if side is None else known.index(names.find(side, known) or side)

    def orders_of(self, name: str) -> Orders:
        """Her standing orders, as changed since. An order to steer stands until it is carried out or refused."""
        last, words = self.recorder.rounds[-1], {word.name: word for word in self.setup.book.orders}
        had, words = (last["inputs"].get("orders", {}) | standing_errands(self.recorder)).get(name, {}), words | ERRANDS
        if "seems" in last["ships"][self.names.index(name)] and name not in last["inputs"].get("orders", {}):
            had = {"fire": False}  # or she would give herself away unasked
        orders = {word: value for word, value in had.items() if words[word].standing or word in ERRANDS}
        heading = grid.COMPASS[last["ships"][self.names.index(name)]["heading"] // 30]
        if had.get("steer", heading) != heading and "steer" not in refusals_in(last["events"], name):
            orders["steer"] = had["steer"]
        orders = amended(orders, self.orders.get(name, {}))
        return {
            word: value
            for word, value in orders.items()
            if words[word].encode(value, self.setup.known) != words[word].blank
        }

    def helm_orders(self) -> dict[str, Orders]:
        """Every ship's `orders_of`, with a player's errand turned into what her navigator orders for the next round."""
        orders = {name: self.orders_of(name) for name in self.names}
        if sent := [name for name in self.commanded() if errand_in(orders[name])]:
            resolved = self._inputs()["orders"]
            orders |= {name: resolved[name] for name in sent}
        return {name: without_errand(each) for name, each in orders.items()}

    def _inputs(self) -> Inputs:
        given = {name: self.orders_of(name) for name in self.commanded()}
        with self.as_ruled() as recorder:
            return inputs_for(recorder, given)

    def hand_over(self, players: list[str]) -> None:
        """Players command these ships from now on, and captains the rest."""
        self.players = players

    def hint(self) -> dict[str, Orders]:
        """What the captains would order."""
        with self.as_ruled() as recorder:
            return recorder.captains_orders()

    def odds(self, battles: int) -> tuple[dict[str, Estimate], int]:
        """The chance of each outcome if captains command every ship, and how many playouts there was time for."""
        with self.as_ruled() as recorder, running(Mode.BACKGROUND):
            moment, simulator = self._for_playouts(recorder), recorder.simulator
            battles = simulator.affordable(battles, rounds=50, seconds=2)
            ended = simulator.play_on(moment, (recorder.seed + 1) % 2**64, range(battles))
        outcomes = self._outcomes(ended).items()
        return {name: chance_of(so) for name, so in outcomes if so.any() or VICTORY in name}, battles

    def _for_playouts(self, recorder: Recorder) -> State:
        return recorder.snapshot()

    def _outcomes(self, ended: State) -> dict[str, Ints]:
        return outcomes_of(self.setup, ended)

    def rule(self, edit: Edit) -> list[Event]:
        """Add an edit of the referee's, and give its events."""
        with self.recorder.trying(self.edits) as earlier:
            pass
        with self.recorder.trying([*self.edits, edit]) as events:
            self.edits.append(edit)
        return events[len(earlier) :]

    def add_ship(self, side: str, ship: Document, at: list[int], heading: str | int) -> list[Event]:
        """Bring in a ship that the scenario does not have, and give the events. If it raises, nothing has changed."""
        recorder = with_reserve(self.log(), side, ship, self.recorder.simulator.bots)
        if rounds := self.recorder.playing_on:
            recorder.play_on(rounds)
        edit = {"add": ship["name"], "at": at, "heading": heading}
        with recorder.trying([*self.edits, edit]):
            pass
        self.recorder, self.setup, self.names = recorder, recorder.setup, list(recorder.setup.known["ships"])
        self.header = self.header | header_of(self.setup, recorder.seed, recorder.number)
        self.words = own_words({w.name: w for w in self.setup.book.orders if recorder.simulator.order_record(w.name)})
        return self.rule(edit)

    def play_round(self, ask: Roller) -> Round:
        """If it raises, the round is not played. It is not saved until `save`."""
        inputs = self._inputs()
        if self.edits:
            inputs["edits"] = self.edits
        if (self.asked or self.thrown.faces) and (dice := self._dice(inputs, ask)):
            inputs["dice"] = dice
        before = self.recorder.snapshot(), self.recorder.round
        try:
            record = self.recorder.play(inputs)
        except KeyboardInterrupt:
            self.recorder.restore(*before)
            raise
        self.orders, self.edits = {}, []
        return record

    def _dice(self, inputs: Inputs, ask: Roller) -> list[Die]:
        thrown = self.thrown.copy()

        def roller(roll: Roll) -> list[int]:
            try:
                faces = thrown.take(roll)
            except InputError:
                self.thrown.faces.pop((roll.ship, roll.purpose), None)  # or the round could never be played
                raise
            theirs = roll.ship in self.players or roll.ship is None
            wanted = roll.purpose in self.asked or (EVERY_ROLL in self.asked and roll.ship is not None)
            return faces or (ask(roll) if theirs and wanted else [])

        dice = dice_for(self.recorder, inputs, roller)
        self.thrown = thrown
        return dice

    @property
    def pending(self) -> bool:
        return bool(self.orders or self.edits or self.thrown.faces or self.recorder.playing_on)

    def forget(self) -> None:
        self.orders, self.edits, self.thrown = {}, [], Thrown({})
        self.recorder.let_verdict_stand()

    def undo(self, rounds: int) -> Path:
        """Gives the file in which they are kept."""
        if rounds > self.recorder.round:
            raise InputError(
                f"only {self.recorder.round} can be taken back" if self.recorder.round else "no round is played"
            )
        log = self.log()
        kept = self.file.keep_taken_back(log)
        self._go_to(log, self.recorder.round - rounds)
        return kept

    def redo(self, rounds: int) -> None:
        """Bring back so many of the rounds that were taken back from here, or all that there are."""
        if not (log := self.file.continuation_of(self.log())):
            raise InputError("no round has been taken back from here")
        self._go_to(log, min(log.last_round, self.recorder.round + rounds))

    def _go_to(self, log: Log, round: int) -> None:
        try:
            self.recorder = resume(self.recorder.simulator, log, round)
        except Mismatch as error:
            raise InputError(f"that round cannot be taken up: {error}") from None
        self.forget()


def refusals_in(events: list[Event], name: str) -> dict[str, Values]:
    """By the order that she refused."""
    return {
        event["order"]: event
        for event in map(values_of, events)
        if event["kind"] == "refused" and event["ship"] == name
    }


def hexes_between(one: Sheet, other: Sheet) -> int:
    (q, r), (other_q, other_r) = grid.axial(*one["at"]), grid.axial(*other["at"])
    return grid.distance(other_q - q, other_r - r)
