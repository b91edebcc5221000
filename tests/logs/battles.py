"""Battles for the tests of logs."""

from pathlib import Path

from navalsim.match import Match
from tests.harness import game_of

RELEASED = Path(__file__).parents[1] / "released"


def refereed():
    """A duel with a named person, a die given by hand, a referee's edit and new dice."""
    match = Match(game_of("frigate-duel", ships__Valiant__people=[{"name": "Mira", "fights_as": 4, "hits": 2}]), 1)
    match.play({"orders": {"Valiant": {"steer": "S"}}, "dice": [{"ship": "Valiant", "roll": "maneuver", "face": 2}]})
    match.play({"orders": match.captains_orders(), "edits": [{"ship": "Heron", "hull": 50}], "seed": "2"})
    return match
