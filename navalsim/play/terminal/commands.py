"""The commands of `navalsim play`. Each is a method named `do_...`, and its docstring is its help."""

from collections.abc import Callable
from pathlib import Path

from navalsim.battle.edits import editable
from navalsim.engine.journal import PURPOSES
from navalsim.engine.modes import Mode, running
from navalsim.errors import InputError
from navalsim.logs.types import Edit, Orders
from navalsim.play.chances import VICTORY, chance_of, in_percent, outcomes_of
from navalsim.play.choices import Choices, Turn
from navalsim.play.real_dice import Roll
from navalsim.play.session import EVERY_ROLL, Session, Unsaved
from navalsim.play.stop_conditions import outlook_of, reason_to_stop
from navalsim.play.terminal import screen
from navalsim.play.terminal.advice import reason_of, turn_told
from navalsim.play.terminal.words import Words, edit_in, faces_in, orders_in, spoken
from navalsim.scenario.means import lack_of
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.views import terminal
from navalsim.views.battle import print_standing

_LONGEST_GO = 20  # rounds, while a player has a ship in action
_HELM = ("steer", "row", "mast")  # a refusal of these is certain beforehand; the rest depend on the enemy


class Commands:
    def __init__(self, session: Session, read: Callable[[str], str], html: Path | None = None) -> None:
        self.session, self.setup, self.read, self.html = session, session.setup, read, html
        self.verbs: dict[str, Callable[[Words], None]] = {
            name.removeprefix("do_"): getattr(self, name) for name in vars(Commands) if name.startswith("do_")
        }
        self.done = False
        self._chosen: str | None = None

    @property
    def ship(self) -> str | None:
        """The ship that orders go to, unless they name another."""
        commanded = self.session.commanded()
        return self._chosen if self._chosen in commanded else next(iter(commanded), None)

    def run(self, words: Words) -> None:
        """Raises InputError if the game cannot be saved; or, having changed nothing, for a wrong command."""
        first = words.left[0].lower()
        verb = {"n": "next", "g": "go", "q": "quit", "exit": "quit", "?": "help"}.get(first, first)
        # A ship may be named "Go" or "Next Wave".
        rest, orders = Words(words.left), [word.name for word in self.setup.book.orders]
        hailed = rest.maybe(self.session.names) and (len(rest.left) < len(words.left) - 1 or rest.maybe(orders))
        if verb not in self.verbs or hailed:
            self._order(words)
            return
        try:
            self.verbs[verb](Words(words.left[1:]))
        except Unsaved as error:
            if verb in ("go", "next", "undo", "redo"):
                self.show()
            raise InputError(f"Not saved. {error}. `save FILE` keeps the game in another place.") from None

    def show(self) -> None:
        if self.html:
            from navalsim.views.page import write_page

            write_page(
                self.session.log(), self.html, round=self.session.recorder.round, live=not self.session.recorder.over
            )
        if self.session.recorder.over:
            terminal.say()
            print_standing(self.session.log())
            terminal.say(f"\nThe log is {self.session.file.path}. You may still `undo`, or `quit`.", "dim")
        else:
            screen.show_round(self.session, self.ship)

    def _in_play(self) -> None:
        if self.session.recorder.over:
            raise InputError("the battle is over; `undo` takes back its last round")

    def _order(self, words: Words) -> None:
        named = words.maybe(self.session.names)
        orders = orders_in(words, self.setup, [*self.verbs, *self.session.players])
        self._in_play()
        if (ship := named or self.ship) is None:
            raise InputError("no player has a ship in action; `take SHIP` takes command of one")
        if ship not in self.session.commanded():
            why = "is not in action" if ship in self.session.players else f"has a captain; `take {ship}` relieves him"
            raise InputError(f"{ship} {why}")
        if orders:
            self._give(ship, orders)
        else:
            self._chosen = ship
            screen.show_round(self.session, ship)

    def _give(self, ship: str, orders: Orders) -> None:
        for word, value in orders.items():
            if word not in self.session.words:
                raise InputError(f"no ship in this battle can {word}")
            hostile = word in ("fire", "ram", "shear", "grapple", "board") and isinstance(value, str)
            if hostile and self.session.side_of(value) == self.session.side_of(ship):
                raise InputError(f"{word}: {value} is no enemy of {ship}")
            given, meaning = self.setup.ships[self.setup.ship_index(ship)], self.session.words[word]
            number, gauges = meaning.encode(value, self.setup.known), self.session.sheets()[ship]["gauges"]
            if lack := lack_of(self.setup, given, meaning, number, gauges):
                raise InputError(f"{ship} cannot {spoken({word: value})}: {lack.advice}")
        refusals = Choices(self.session, ship).refusals(orders)
        for word in orders.keys() & refusals.keys() & set(_HELM):
            raise InputError(f"{ship} cannot {word} {orders[word]}: {reason_of(self.session, refusals[word])}")
        self.session.orders[ship] = self.session.orders.get(ship, {}) | orders
        notes = [f"{word} must wait: {reason_of(self.session, refusals[word])}" for word in orders if word in refusals]
        if "steer" in orders and isinstance(turn := Choices(self.session, ship).turn_to(orders["steer"]), Turn):
            notes.insert(0, f"she comes round {turn_told(turn)}")
        told = spoken(self.session.orders_of(ship)) or "as she goes"
        terminal.say(f"{ship}: {told}" + (f" ({'; '.join(notes)})." if notes else "."))

    def _ask(self, roll: Roll) -> list[int]:
        while True:
            try:
                if not (words := Words.of(self.read(f"{roll} (Enter: roll it for me): "))):
                    return []
                if len(faces := faces_in(words)) > roll.count:
                    raise InputError(f"that is {len(faces)} dice, and she rolls {roll.count}")
                roll.check(faces)
                return faces
            except InputError as error:
                terminal.warn(error, "red")

    def _play_round(self) -> None:
        self.session.play_round(self._ask)
        try:
            self.session.save()
        finally:
            screen.tell_round(self.session, self.session.log())

    def do_go(self, words: Words) -> None:
        """go [N]|Play until something needs a decision, for N rounds at most."""
        most = words.whole("go", 1, MOST_ROUNDS, _LONGEST_GO if self.ship else MOST_ROUNDS)
        words.end()
        self._in_play()
        outlook = outlook_of(self.session)
        for _ in range(most):
            self._play_round()
            if self.session.recorder.over:
                break
            before, outlook = outlook, outlook_of(self.session)
            if (cause := reason_to_stop(before, outlook)) is not None:
                if cause:
                    terminal.say(cause, "yellow")
                break
        self.show()

    def do_next(self, words: Words) -> None:
        """next [N]|Play one round, or N, whatever happens."""
        rounds = words.whole("next", 1, MOST_ROUNDS, 1)
        words.end()
        self._in_play()
        for _ in range(rounds):
            if not self.session.recorder.over:
                self._play_round()
        self.show()

    def do_undo(self, words: Words) -> None:
        """undo [N]|Take back the last round, or N."""
        rounds = words.whole("undo", 1, MOST_ROUNDS, 1)
        words.end()
        kept = self.session.undo(rounds)
        terminal.say(f"Back to the start of round {self.session.recorder.round + 1}.")
        terminal.say(
            f"`redo{f' {rounds}' * (rounds > 1)}` brings back what was played, which is kept in {kept}.", "dim"
        )
        self.session.save()
        self.show()

    def do_redo(self, words: Words) -> None:
        """redo [N]|Bring back a round that was taken back, or N, or `all`."""
        rounds = MOST_ROUNDS if words.maybe(["all"]) else words.whole("redo", 1, MOST_ROUNDS, 1)
        words.end()
        self.session.redo(rounds)
        terminal.say(f"On to the end of round {self.session.recorder.round}.")
        self.session.save()
        self.show()

    def do_save(self, words: Words) -> None:
        """save [FILE]|Try again to save the game, or keep it in another file from now on."""
        if words:
            self.session.save_as(Path(" ".join(words.left)).expanduser())
        else:
            self.session.save()
        terminal.say(f"Saved to round {self.session.recorder.round} in {self.session.file.path}.")

    def do_cancel(self, words: Words) -> None:
        """cancel|Forget the orders, dice and rulings typed since the last round."""
        words.end()
        self.session.forget()
        self.show()

    def do_look(self, words: Words) -> None:
        """look|Show the map, the sheets and the odds again, under the orders given."""
        words.end()
        self.show()

    def do_map(self, words: Words) -> None:
        """map [SHIP]|Draw every ship, or the hexes round one."""
        ship = words.one_of("ship", self.session.names) if words else None
        words.end()
        screen.show_map(self.session, ship or self.ship, whole=not ship, close=bool(ship))

    def do_fleet(self, words: Words) -> None:
        """fleet|List every ship, with the orders of yours."""
        words.end()
        screen.show_fleet(self.session, self.ship)

    def do_sheet(self, words: Words) -> None:
        """sheet [SHIP]|Show a ship's whole sheet."""
        ship = words.one_of("ship", self.session.names) if words or not self.ship else self.ship
        words.end()
        screen.show_sheet(self.session, ship)

    def do_odds(self, words: Words) -> None:
        """odds [N]|Each side's chances from here, if captains command every ship."""
        battles = words.whole("odds", 1, 100_000, min(2_000, max(50, 6_000 // len(self.session.names))))
        words.end()
        self._in_play()
        with self.session.as_ruled() as recorder, running(Mode.BACKGROUND):
            wanted, battles = battles, recorder.simulator.affordable(battles, rounds=50, seconds=2)
            ended = recorder.simulator.play_on(recorder.snapshot(), (recorder.seed + 1) % 2**64, range(battles))
        outcomes = outcomes_of(self.setup, ended).items()
        screen.show_columns((name, in_percent(chance_of(so))) for name, so in outcomes if so.any() or VICTORY in name)
        terminal.say(f"From {battles:,} playouts by captains, with 95% intervals.", "dim")
        if battles < wanted:
            terminal.say("The rules are still being compiled. Ask again in a moment for more playouts.", "dim")

    def do_hint(self, words: Words) -> None:
        """hint|What her captain would order."""
        words.end()
        self._in_play()
        with self.session.as_ruled() as recorder:
            orders = recorder.captains_orders()
        for ship in self.session.commanded():
            terminal.say(f"{ship}'s captain: {spoken(orders[ship]) or 'as she goes, at full speed'}.")

    def _ships_in(self, words: Words) -> list[str]:
        sides = {side.name: number for number, side in enumerate(self.setup.sides)}
        name = (
            words.one_of("ship or side", [*self.session.names, *sides, "all"]) if words or not self.ship else self.ship
        )
        words.end()
        if name in self.session.names:
            return [name]
        return [ship for ship in self.session.names if name not in sides or self.session.side_of(ship) == sides[name]]

    def do_auto(self, words: Words) -> None:
        """auto [SHIP]|Hand a ship, a side or `all` to the captains."""
        ships = self._ships_in(words)
        self._seat([ship for ship in self.session.players if ship not in ships])

    def do_take(self, words: Words) -> None:
        """take SHIP|Take command of a ship, a side or `all`."""
        ships = self._ships_in(words)
        self._seat([ship for ship in self.session.names if ship in (*ships, *self.session.players)])
        self._chosen = ships[0]

    def _seat(self, players: list[str]) -> None:
        self.session.players = players
        terminal.say(f"Players command {', '.join(players)}." if players else "Captains command every ship.")
        self.session.save()

    def do_dice(self, words: Words) -> None:
        """dice ROLL...|Be asked for these rolls of yours as they come, or `all`, or `none`."""
        asked: list[str] = []
        while words or not asked:
            asked.append(words.one_of("roll", [EVERY_ROLL, "none", *self.rolls()]))
        self.session.asked = [roll for roll in asked if roll != "none"]
        terminal.say(f"You roll: {', '.join(asked).replace('_', ' ')}.")
        self.session.save()

    def do_roll(self, words: Words) -> None:
        """roll [SHIP] ROLL N...|Type a die ahead of time: `roll maneuver 3`. It waits for that roll."""
        ship = words.maybe(self.session.names) or self.ship or words.one_of("ship", self.session.names)
        purpose, faces = words.one_of("roll", self.rolls()), faces_in(words)
        self._in_play()
        self.session.thrown.faces[ship, purpose] = faces
        terminal.say(f"{ship}'s next {purpose.replace('_', ' ')} roll is {' '.join(map(str, faces))}.")

    @staticmethod
    def rolls() -> list[str]:
        return sorted(PURPOSES.values())

    def do_set(self, words: Words) -> None:
        """set NAME WHAT VALUE|The referee's word on a ship, a person or the wind: `set Heron hull 20`."""
        self._rule(edit_in(words, self.setup, editable(self.session.recorder.simulator), self.ship))

    def do_settle(self, words: Words) -> None:
        """settle A takes B|A boarding fought by hand; or `A repels B`. Add `lost N` (A's) and `felled N` (B's)."""
        edit: Edit = {"ship": words.one_of("ship", self.session.names)}
        outcome = words.one_of("outcome", ("takes", "repels"))
        edit[outcome] = words.one_of("ship", self.session.names)
        while words:
            key = words.one_of("loss", ("lost", "felled"))
            edit[key] = words.value(key)
        self._rule(edit)

    def _rule(self, edit: Edit) -> None:
        self._in_play()
        for event in self.session.rule(edit):
            terminal.say(self.session.story.line(0, event).text)

    def do_help(self, words: Words) -> None:
        """help [WORD]|This list; `help orders`; or one order or command."""
        commands = {name: tuple((verb.__doc__ or "").split("|")) for name, verb in self.verbs.items()}
        orders = {
            word.name: (word.name, word.help + " It stands until changed." * word.standing)
            for word in self.session.words.values()
        }
        topic = words.one_of("word", ["orders", *orders, *commands]) if words else None
        if topic is None:
            example = ("[SHIP] ORDERS", f"Such as `steer SE speed 4`: {', '.join(orders)}. A name alone turns to her.")
            screen.show_columns([example, *((usage, text) for usage, text in commands.values())])
            terminal.say("Tab completes. A semicolon joins commands: `steer SE; go`.", "dim")
        else:
            rows = orders.values() if topic == "orders" else [(commands | orders)[topic]]
            screen.show_columns((usage, text) for usage, text in rows)
        if topic == "set":
            screen.show_columns([("a ship's", ", ".join(editable(self.session.recorder.simulator)))])
            screen.show_columns([("a person's", "hits, fate"), ("the wind's", "from, force")])

    def do_quit(self, words: Words) -> None:
        """quit|Leave. The log is saved after every round."""
        self.done = True
