"""Write the sample logs: `python -m tests.logs.make_samples`.

A sample that no longer verifies shows that the rules have changed. Write them again only if that was meant.
"""

from pathlib import Path

from navalsim.battle import Game
from navalsim.logs.write import log_of, write_log
from navalsim.match import Match
from navalsim.rulebooks.rulebook import rulebook_names
from navalsim.scenario.loading import Source, bundled_scenarios

SAMPLES = Path(__file__).parent / "samples"


def refereed():
    """A duel with a named person, a die given by hand, a referee's edit and new dice."""
    people = [{"name": "Mira", "fights_as": 4, "hits": 2}]
    match = Match(Game(Source(("frigate-duel",), None, {"ships.Valiant.people": people}).load()), 1)
    match.play({"orders": {"Valiant": {"steer": "S"}}, "dice": [{"ship": "Valiant", "roll": "maneuver", "face": 2}]})
    match.play({"orders": match.captains_orders(), "edits": [{"ship": "Heron", "hull": 50}], "seed": "2"})
    return match


def main():
    """The smallest bundled scenario of each ruleset, and the refereed duel."""
    setups = [Source((name,)).load() for name in bundled_scenarios()]
    matches = {"refereed": refereed()}
    for rules in rulebook_names():
        if own := [setup for setup in setups if setup.book.name == rules]:
            matches[rules] = Match(Game(min(own, key=lambda setup: len(setup.ships))), 1)
    SAMPLES.mkdir(exist_ok=True)
    for name, match in matches.items():
        write_log(log_of(match.play_to_the_end()), SAMPLES / f"{name}.jsonl.gz")


if __name__ == "__main__":
    main()
