"""Small battles for tests, played through the real loop with scripted dice."""

import subprocess
import sys

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.logs.log import Log
from navalsim.logs.write import header_of
from navalsim.scenario.loading import Source
from navalsim.scenario.resolve import resolve

# Unless a test says otherwise, nothing goes wrong by chance.
FAIR_WEATHER = {"irons": 100, "sinking": 100, "mast": 6, "casualty": 1_000_000}


def ship(type, name=None, at=(0, 0), heading="E", **keys):
    return {"type": type, "at": list(at), "heading": heading, **({"name": name} if name else {}), **keys}


def scenario(ours, theirs=None, wind="N", force=4, **keys):
    """Blue's first ship is "Us" and Red's "Them", unless they have names. With no Red, a twin lies far away."""
    ours = ours if isinstance(ours, list) else [ours]
    theirs = theirs or ship(ours[0]["type"], at=(5_000, 5_000))
    theirs = theirs if isinstance(theirs, list) else [theirs]
    sides = [
        {"name": "Blue", "ships": [{"name": "Us"} | ours[0], *ours[1:]]},
        {"name": "Red", "ships": [{"name": "Them"} | theirs[0], *theirs[1:]]},
    ]
    weather = wind if isinstance(wind, dict) else {"from": wind} | ({} if force is None else {"force": force})
    return {"wind": weather, "sides": sides, **keys}


class Trial:
    """A battle with no captains. Ships hold their course and their fire until they are ordered otherwise."""

    def __init__(self, document, dice=None, seed=1):
        simulator = Simulator(resolve(document))
        self.dice = FAIR_WEATHER | (dice or {})
        self.recorder = Recorder(simulator, seed, dice=self._given())
        self.names = list(simulator.setup.known["ships"])
        self.orders = {name: {"fire": False} for name in self.names}
        self._standing = {word.name for word in simulator.setup.book.orders if word.standing}

    def _given(self):
        """A key of `dice` is a purpose, or (ship, purpose). A value is a face, a face an index, or None for chance."""
        given = []
        for key, faces in self.dice.items():
            die = {"roll": key} if isinstance(key, str) else {"ship": key[0], "roll": key[1]}
            if isinstance(faces, list):
                given += [die | {"index": index, "face": face} for index, face in enumerate(faces)]
            elif faces is not None:
                given.append(die | {"face": faces})
        return given

    def order(self, name="Us", **orders):
        self.orders[name] |= orders
        return self

    def play(self, rounds=1):
        for _ in range(rounds):
            self.recorder.play({"orders": self.orders, "dice": self._given()})
            self.orders = {
                name: {word: value for word, value in orders.items() if word in self._standing}
                for name, orders in self.orders.items()
            }
        return self

    def rounds_until(self, kind, name="Us", most=500):
        for rounds in range(1, most + 1):
            if self.play().events(kind, name, last=True):
                return rounds
        raise AssertionError(f"no {kind} in {most} rounds")

    def events(self, kind, name=None, last=False):
        records = self.recorder.rounds[-1:] if last else self.recorder.rounds
        found = (event for record in records for event in record["events"])
        return [event for event in found if event["kind"] == kind and name in (None, event["ship"])]

    def event(self, kind, name="Us"):
        (only,) = self.events(kind, name)
        return only

    def refusals(self, name="Us"):
        return [event["reason"] for event in self.events("refused", name)]

    def sheet(self, name="Us"):
        """Her sheet in the last round, with her gauges beside her other values."""
        sheet = self.recorder.rounds[-1]["ships"][self.names.index(name)]
        return sheet | sheet["gauges"]


def at_sea(ours, theirs=None, dice=None, seed=1, **keys):
    keys.setdefault("tables", {}).setdefault("ending", {"escape_rounds": 10_000})
    return Trial(scenario(ours, theirs, **keys), dice, seed)


def simulator_of(*words, rules=None, **settings):
    """A bundled scenario or two fleets. In a setting's name, two underscores stand for a dot."""
    return Simulator(Source(words, rules, {path.replace("__", "."): value for path, value in settings.items()}).load())


def navalsim(*arguments, **keywords):
    """Run the command line as a user does."""
    command = [sys.executable, "-m", "navalsim", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **keywords)


def still(type, name=None, at=(0, 0), heading="E", **keys):
    """A ship that lies hove to. In a `staged` battle she stays so until she is given a speed."""
    return ship(type, name, at, heading, start="hove-to", **keys)


def staged(ours, theirs=None, dice=None, **keys):
    battle = at_sea(ours, theirs, dice, **keys)
    for given in battle.recorder.setup.ships:
        if given.entry.start == "hove-to":
            battle.order(given.name, speed=0)
    return battle


def speeds(battle, rounds, name="Us"):
    """What she makes in each of the next rounds."""
    return [battle.play().sheet(name)["speed"] for _ in range(rounds)]


def log_of(battle):
    """A trial's log so far."""
    recorder = battle.recorder
    return Log(header_of(recorder.setup, recorder.seed, recorder.number), recorder.rounds, None)
