"""Logs to show. Each is played once."""

import functools

from navalsim.battle.recorder import Recorder
from navalsim.logs.write import log_of
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.loading import Source, bundled_scenarios
from tests.support.harness import at_sea, ship, simulator_of, staged, still

MARKUP = ["</script><script>alert(1)</script>", '<img src=x onerror="alert(2)">', "$x^$ [bold] {{ 7 * 7 }} &amp; '"]
COAST = {"at": [-3, -2], "rows": ["##s.........", "#*1.........", "............", "............", "............"]}


@functools.cache
def played(*words, rules=None, seed=1):
    return log_of(Recorder(simulator_of(*words, rules=rules), seed).play_to_the_end())


def under(rules):
    """The smallest bundled battle of a ruleset; or, if it has none, two ships of its first type."""
    if rules == "high-seas":
        return duel()
    setups = {name: Source((name,)).load() for name in bundled_scenarios()}
    own = [name for name, setup in setups.items() if setup.book.name == rules]
    if own:
        return played(min(own, key=lambda name: len(setups[name].ships)))
    return played(*[next(iter(printed_rulebook(rules).types))] * 2, rules=rules)


def duel():
    return played("frigate-duel")


@functools.cache
def opening(*words, rounds, rules=None):
    recorder = Recorder(simulator_of(*words, rules=rules), 1)
    while recorder.round < rounds and not recorder.over:
        recorder.play({"orders": recorder.captains_orders()})
    return log_of(recorder)


@functools.cache
def broadside():
    """A partial log of two rounds. Us fires in the first."""
    battle = staged(still("frigate"), still("frigate", at=(0, 3)))
    return log_of(battle.order(fire="Them").play().order(fire=False).play().recorder)


@functools.cache
def with_markup():
    ours, theirs = still("frigate", MARKUP[0]), still("frigate", MARKUP[1], at=(0, 3))
    sides = [{"name": MARKUP[2], "ships": [ours]}, {"name": MARKUP[0], "ships": [theirs]}]
    battle = staged(ours, theirs, sides=sides, name=MARKUP[0], description=MARKUP[1])
    return log_of(battle.order(MARKUP[0], fire=MARKUP[1]).play().recorder)


@functools.cache
def off_a_coast():
    return log_of(staged(still("frigate", at=(2, 0)), still("frigate", at=(6, 1)), map=COAST).play().recorder)


@functools.cache
def grappled_and_cut():
    """Us grapples in round 1, holds on in round 2, and casts off in round 3."""
    battle = staged(still("frigate"), still("frigate", at=(0, 1)), dice={"grapple": 1})
    return log_of(battle.order(grapple="Them").play(2).order(cut=True).play().recorder)


@functools.cache
def under_way():
    """Two ships that sail for three rounds, Us along a zigzag of hexes."""
    return log_of(at_sea(ship("frigate", at=(-3, -1)), ship("frigate", at=(5, 4), heading="SE")).play(3).recorder)
