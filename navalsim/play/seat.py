"""One side's place at a game: a session over a make-believe battle that holds only what the side knows.

Whatever is asked of a seat, from a sheet to the odds, is worked out from that battle. Its orders go to the true one.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from attrs import evolve

from navalsim.battle.make_believe import ALL_PARTIES, believed_setup
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.dice import reseed
from navalsim.engine.loop import run_phases
from navalsim.engine.records import Ints
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.loading import written
from navalsim.logs.log import UNMASKED, UNSEEN, Log
from navalsim.logs.side_view import SideView
from navalsim.logs.types import Document, Edit, Event, Orders, Round, Sheet
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.play.chances import VICTORY, outcomes_of
from navalsim.play.real_dice import Roller, Thrown
from navalsim.play.session import Session
from navalsim.rulebook.orders import ShipWord
from navalsim.scenario.disguises import plain_ship
from navalsim.scenario.setup import Setup, ShipSetup

_FOR_THE_REFEREE = "that is for the referee; `--as referee` goes on with a game as the referee"


class _MakeBelieve(Recorder):
    """A recorder that is set down in the middle of a battle, with dice of its own."""

    def __init__(self, simulator: Simulator, state: State, rounds: list[Round]) -> None:
        super().__init__(simulator, 0)
        state[BattleState]["number"] = state[BattleState]["pair_stream"] = state[BattleState]["ship_rounds"] = 0
        reseed(state[BattleState], 0)
        self.batch, self.rounds = Batch(state, simulator.common, watched=True), []
        run_phases(self.batch, [index_neighbours])
        # The rules want whole sheets. Hers that is in disguise must still say so.
        sheets = self.sheets()
        for sheet, shown in zip(sheets, rounds[-1]["ships"], strict=False):
            if "seems" in shown:
                sheet["seems"] = shown["seems"]
        self.rounds = [*rounds[:-1], rounds[-1] | {"ships": sheets}]

    def play_on(self, rounds: int = 1) -> None:
        raise InputError(_FOR_THE_REFEREE)


class Seat(Session):
    """Call `refresh` when the game has moved on. `play_round`, `undo` and `redo` do so themselves."""

    def __init__(self, game: Session, side: str) -> None:
        self.game, self._view = game, SideView(game.header, side)
        self.side = self._view.side
        self._number = [each.name for each in game.setup.sides].index(self.side)
        self._taken_in: list[Round] = []
        self._recorder_seen, self._header_seen = game.recorder, game.header
        self._cast: tuple[list[int], list[int], list[str]] | None = None
        self.refresh()

    def refresh(self) -> None:
        """Catch up with the game. If it has moved on, orders that were not played are forgotten."""
        game, rounds, had = self.game, self.game.recorder.rounds, len(self._taken_in)
        if (
            had > len(rounds)
            or self._header_seen is not game.header
            or (had and self._taken_in[-1] is not rounds[had - 1])
        ):
            self._view, self._cast, had = SideView(game.header, self.side), None, 0
        elif had == len(rounds) and self._recorder_seen is game.recorder and self.recorder.over == game.recorder.over:
            return
        for record in rounds[had:]:
            self._view.add(record)
        self._taken_in, self._recorder_seen, self._header_seen = list(rounds), game.recorder, game.header
        view = self._view.log()
        sheets = {
            ship["name"]: sheet for ship, sheet in zip(view.header["ships"], view.rounds[-1]["ships"], strict=True)
        }
        origins = dict(zip(sheets, self._view.origins, strict=True))
        self.true_names = {name: game.names[origins[name]] for name in sheets if sheets[name]["fate"] != UNMASKED}
        recorder = self._make_believe(view)
        sides = dict(zip(sheets, recorder.batch[Ship]["side"][0].tolist(), strict=False))
        self._ours = [name for name, side in sides.items() if side == self._number]
        super().__init__(recorder, game.file, [name for name in self._ours if name in game.players], view.header)
        # The recorder's spare ships are left out, and the side's own disguises are no secret from it.
        disguised = {name: game.setup.ships[origins[name]] for name, sheet in sheets.items() if "seems" in sheet}
        ships = [disguised.get(ship.name, ship) for ship in recorder.setup.ships[: len(sheets)]]
        self.setup, self.names, self.asked = evolve(recorder.setup, ships=ships), list(sheets), game.asked
        if disguised:
            self.words = self.words | {"feign": game.words["feign"]}

    def _make_believe(self, view: Log) -> Recorder:
        true, fates = self.game.recorder, [sheet["fate"] for sheet in view.rounds[-1]["ships"]]
        belief = true.simulator.blind_orders(true.setup.sides[self._number].party).belief
        known, models = belief.blank(1), belief.models(true.batch)[0].tolist()
        belief.fill(known, true.batch)
        slots = [belief.spare if fate == UNMASKED else at for at, fate in zip(self._view.origins, fates, strict=True)]
        models = [slot if slot == belief.spare else models[slot] for slot in slots]
        named, sides = [side["name"] for side in view.header["sides"]], known[Ship]["side"][0, slots].tolist()
        if self._cast != (models, sides, named):
            ships = [
                evolve(belief.simulator.setup.ships[model], name=ship["name"], side=side)
                for model, ship, side in zip(models, view.header["ships"], sides, strict=True)
            ]
            ships += self._only_heard_of(true.setup, [ship.name for ship in ships], belief.hostile)
            self._simulator = Simulator(believed_setup(true.setup, belief.party, ships, named))
            self._simulator.bots, self._cast = true.simulator.bots, (models, sides, named)
        state = belief.only(known, slots, models, self._simulator)
        state.doubt = self._simulator.template.doubt = known.doubt
        state[Ship]["fate"][0, [place for place, fate in enumerate(fates) if fate == UNSEEN]] = Fate.AWAITED
        return _MakeBelieve(self._simulator, state, view.rounds)

    def _only_heard_of(self, setup: Setup, known: Sequence[str], side: int) -> list[ShipSetup]:
        """Stand-ins for ships that the side's objective names, and that it has not seen."""
        party = setup.sides[self._number].party
        aims = json.dumps([written(each.objective) for each in setup.sides if each.party == party], ensure_ascii=False)
        own = next(ship for ship in setup.ships if ship.side == self._number)
        heard = {names.find(word, setup.known["ships"]) for word in aims.split('"')}
        self._heard_of = sorted(name for name in heard if name and name not in known)
        return [plain_ship(setup, name, own.type, side, own) for name in self._heard_of]

    def log(self) -> Log:
        return self._view.log(self.game.recorder.standing_result())

    def sheets(self) -> dict[str, Sheet]:
        return dict(zip(self.names, self._view.rounds[-1]["ships"], strict=True))

    def side_of(self, name: str) -> int:
        return self.setup.ships[self.names.index(name)].side

    def hand_over(self, players: list[str]) -> None:
        """Of the ships that are asked for, only the side's own can be had."""
        if set(players) - set(self.players) and not (set(players) - set(self.players)) & set(self._ours):
            raise InputError(f"only {names.possessive(self.side)} ships can be commanded from here")
        self.players = [name for name in players if name in self._ours]
        others = [name for name in self.game.players if name not in self._ours]
        self.game.players = [name for name in self.game.names if name in (*others, *self.players)]

    def hint(self) -> dict[str, Orders]:
        true = self.game.recorder
        phases = true.simulator.orders_as_known([true.setup.sides[self._number].party])
        with true.trying(seed=0):
            given = true.captains_orders(phases)
        shown = {true_name: name for name, true_name in self.true_names.items()}
        return {name: self._renamed(given[name], shown) for name in self._ours if name in given}

    def _renamed(self, orders: Orders, renamed: dict[str, str]) -> Orders:
        naming = {word.name for word in self.game.words.values() if isinstance(word, ShipWord)}
        return {
            word: renamed.get(value, False) if word in naming and isinstance(value, str) else value
            for word, value in orders.items()
        }

    def _for_playouts(self, recorder: Recorder) -> State:
        """Ships that are out of sight are where they were last thought to be. Those never seen are left out."""
        state = recorder.snapshot()
        ships = state[Ship][0]
        ships["fate"][[place for place, sheet in enumerate(self.sheets().values()) if sheet["fate"] == UNSEEN]] = (
            Fate.AFLOAT
        )
        absent = ships["fate"] == Fate.AWAITED
        ships["fate"][absent], ships["left"][absent], ships["hull_full"][absent] = Fate.SUNK, -1, 0
        party = self.setup.sides[self._number].party
        peace = int(ships["peace"][ships["party"] == party][0])
        foes = (ships["fate"] == Fate.AFLOAT) & (ships["party"] != party) & ((peace >> ships["party"]) & 1 == 0)
        if self._heard_of or not foes.any():
            raise InputError(f"there are no odds to be had until {next(iter(self._heard_of), 'an enemy')} is sighted")
        ships["fate"][(ships["peace"] == ALL_PARTIES) & (ships["fate"] == Fate.AFLOAT)] = Fate.ARRIVED
        return state

    def _outcomes(self, ended: State) -> dict[str, Ints]:
        """Who else there may be to win is not known."""
        outcomes = outcomes_of(self.setup, ended)
        won, rest = outcomes[VICTORY + self.side], {key: so for key, so in outcomes.items() if VICTORY not in key}
        return {VICTORY + self.side: won, "Defeat": ~np.logical_or.reduce([won, *rest.values()])} | rest

    def seal(self) -> None:
        """Hand the orders and dice that have been given here to the game."""
        for name in self._ours:
            self.game.orders[name] = self._renamed(self.orders.get(name, {}), self.true_names)
        self.game.thrown.faces.update({key: faces for key, faces in self.thrown.faces.items() if key[0] in self._ours})
        self.game.asked, self.thrown = self.asked, Thrown({})

    def play_round(self, ask: Roller) -> Round:
        self.seal()
        self.game.play_round(ask)
        self.refresh()
        return self._view.rounds[-1]

    def rule(self, edit: Edit) -> list[Event]:
        raise InputError(_FOR_THE_REFEREE)

    def add_ship(self, side: str, ship: Document, at: list[int], heading: str | int) -> list[Event]:
        raise InputError(_FOR_THE_REFEREE)

    def save(self) -> None:
        self.game.asked = self.asked
        self.game.save()

    def save_as(self, path: Path) -> None:
        self.game.save_as(path)
        self.file = self.game.file

    def undo(self, rounds: int) -> Path:
        kept = self.game.undo(rounds)
        self.refresh()
        return kept

    def redo(self, rounds: int) -> None:
        self.game.redo(rounds)
        self.refresh()
