"""Battles for the tests of logs."""

from pathlib import Path

from navalsim.battle.recorder import Recorder
from tests.support.harness import simulator_of

RELEASED = Path(__file__).parents[1] / "released"


def refereed():
    """A duel with a named person, a die given by hand, a referee's edit and new dice."""
    recorder = Recorder(
        simulator_of("frigate-duel", ships__Valiant__people=[{"name": "Mira", "fights_as": 4, "hits": 2}]), 1
    )
    recorder.play({"orders": {"Valiant": {"steer": "S"}}, "dice": [{"ship": "Valiant", "roll": "maneuver", "face": 2}]})
    recorder.play({"orders": recorder.captains_orders(), "edits": [{"ship": "Heron", "hull": 50}], "seed": "2"})
    return recorder
