"""Every verdict, reason and cause is true of the battle."""

import random
import re

import pytest

import navalsim
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import Cause, Fate, Ship
from navalsim.logs.log import Log
from navalsim.logs.write import log_of
from navalsim.mechanics.damage.harm import Wounds
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from navalsim.views.endings import verdict
from navalsim.views.page.contents import contents_of
from navalsim.views.studies.balance import report_of
from tests.mechanics.outcome.cases import SAILERS, ending, told
from tests.promises.random_scenarios import random_scenario
from tests.support.harness import Trial, scenario, ship, simulator_of, staged, still

IN_ACTION = ("afloat", "awaited")
FATES = {
    "is sunk": "sunk",
    "is slain": "slain",
    "has struck": "struck",
    "is taken": "captured",
    "is crippled": "crippled",
    "has fled": "escaped",
    "has got away": "escaped",
    "has got through": "arrived",
}
FATE = f"({'|'.join(FATES)})"


def check_words(recorder):
    """Hold each clause of the verdict against the ships as they were left. Gives the reason."""
    log = log_of(recorder)
    summary, words = log.summary(), verdict(log.summary())
    winner, ships = summary["winner"], {each["name"]: each for each in summary["ships"]}
    aims = {side.name: side.objective for side in recorder.setup.sides}
    fates = {side: [each["fate"] for each in ships.values() if each["side"] == side] for side in aims}
    fighting = {side: sum(fate in IN_ACTION for fate in fates[side]) for side in aims}
    assert contents_of(log, None, None)["verdict"] == words
    assert "sinking" not in [each["fate"] for each in ships.values()]
    if words.startswith("Unfinished"):
        assert recorder.round == recorder.setup.max_rounds and sum(map(bool, fighting.values())) > 1
        return summary["reason"]
    head, _, clauses = words.removesuffix(".").partition(": ")
    assert re.fullmatch(f"{f'Victory to {winner}' if winner else 'A draw'} after {recorder.round} rounds?", head)
    met = []
    for clause in clauses.split("; "):
        if said := re.fullmatch(f"the last enemy {FATE}", clause):
            assert fighting[winner] == sum(fighting.values()) > 0
            enemies = [(each, left) for each, left in last_rounds(recorder, summary) if each["side"] != winner]
            last = max(left for _, left in enemies)
            assert FATES[said[1]] in [each["fate"] for each, left in enemies if left == last]
        elif clause == "no side has a ship left in action":
            assert not any(fighting.values())
        elif clause == "every ship has fled":
            assert {each["fate"] for each in ships.values()} == {"escaped"}
        elif clause in ("the sides have lost contact", "neither side can hurt the other"):
            assert sum(map(bool, fighting.values())) > 1 and not winner
            assert recorder.round >= 60
            assert not [e for record in log.rounds[-59:] for e in record["events"] if e["kind"] in ("volley", "melee")]
        elif said := re.fullmatch(r"(\w+) has no ship left in action", clause):
            assert not fighting[said[1]]
        elif said := re.fullmatch(r"(\w+) can no longer get (\d+) ships? (through|away)", clause):
            aim, safe = aims[said[1]], ("arrived", "escaped") if said[3] == "away" else ("arrived",)
            assert (aim.reach if said[3] == "through" else aim.escape) and said[1] != winner
            assert fighting[said[1]] + sum(fate in safe for fate in fates[said[1]]) < int(said[2]) == aim.ships
        elif said := re.fullmatch(rf"(\w+) (?:can no longer|has failed to) (take|protect) (.+), who {FATE}", clause):
            assert getattr(aims[said[1]], said[2]) == said[3] and said[1] != winner
            assert ships[said[3]]["fate"] == FATES[said[4]]
        else:
            side, deed = re.fullmatch(r"(\w+)'s objective is met, as (.+)", clause).groups()
            check_deed(deed, aims[side], side, ships, recorder.round)
            met.append(side)
    reason = summary["reason"]
    assert (met == [winner]) if reason == "objective" else len(met) > 1 if reason == "both met" else not met
    assert (reason in ("objective failed", "both beaten")) == bool(re.search("can no longer|has failed", words))
    if summary["cause"] not in (None, "boarding", "gunfire", "ram", "weather"):
        assert recorder.batch[Wounds]["by_cause"][0].any()
    return reason


def last_rounds(recorder, summary):
    """Each ship, and the last round that she began in action."""
    for place, each in enumerate(summary["ships"]):
        yield each, max((r["round"] for r in recorder.rounds if r["ships"][place]["fate"] in IN_ACTION), default=-1)


def check_deed(deed, aim, side, ships, round):
    fates = [each["fate"] for each in ships.values() if each["side"] == side]
    if said := re.fullmatch(r"it has held out until round (\d+)", deed):
        assert aim.survive == int(said[1]) <= round and set(fates) & set(IN_ACTION)
    elif said := re.fullmatch(r"(\d+) ships have got (through|away)", deed):
        assert aim.ships <= int(said[1]) == fates.count("arrived" if said[2] == "through" else "escaped")
    else:
        name, fate = re.fullmatch(f"(.+) {FATE}", deed).groups()
        assert ships[name]["fate"] == FATES[fate]
        assert name == aim.take if ships[name]["side"] != side else aim.ships == 1 and aim.protect in (None, name)


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_verdict_of_a_random_battle_is_true(rules):
    for seed in range(6):
        check_words(Recorder(Simulator(resolve(random_scenario(rules, seed))), seed).play_to_the_end())


def refereed(seed):
    """Sides with any objectives, whose ships a referee puts out of action at random."""
    dice, names = random.Random(seed), ["Blue", "Red", "Green"][: 2 + (seed % 4 == 0)]
    sides = []
    for number, name in enumerate(names):
        needed, prey = dice.randint(1, 2), f"{names[number - 1]} 0"
        aims = [{}, {"survive": dice.randint(1, 3)}, {"protect": f"{name} 0"}, {"take": prey}]
        aims += [{"escape": True, "ships": needed}, {"reach": [100 * number, 12], "ships": needed}]
        fleet = [ship("frigate", f"{name} {n}", (100 * number + 2 * n, -6 * n), "S") for n in range(2)]
        sides.append({"name": name, "objective": dice.choice(aims), "ships": fleet})
    recorder = Recorder(Simulator(resolve({"wind": {"from": "N"}, "max_rounds": 5, "sides": sides})), seed)
    while not recorder.over:
        afloat = [
            given.name
            for given, sheet in zip(recorder.setup.ships, recorder.sheets(), strict=True)
            if sheet["fate"] == "afloat"
        ]
        fates = ("sunk", "struck", "captured", "crippled", "escaped")
        recorder.play(
            {"edits": [{"ship": name, "fate": dice.choice(fates)} for name in afloat if dice.random() < 0.35]}
        )
    return recorder


def test_the_verdict_is_true_whatever_the_objectives_and_the_fates():
    reasons = {check_words(refereed(seed)) for seed in range(200)}
    assert reasons >= {"objective", "objective failed", "both met", "both beaten", "both out", "sunk", "struck"}


def convoy():
    document = scenario([ship("brig", "Escort"), ship("cargo-medium", "Trader", (-4, 4))], ship("brig", at=(40, 0)))
    document["sides"][0]["objective"] = {"reach": [90, 0], "within": 4, "ships": 2}
    recorder = Trial(document).recorder
    recorder.play({"edits": [{"ship": "Trader", "fate": "captured"}, {"ship": "Them", "fate": "sunk"}]})
    return recorder


def test_a_convoy_that_sinks_its_enemy_too_late_can_no_longer_get_through():
    words = "A draw after 1 round: Blue can no longer get 2 ships through; Red has no ship left in action."
    assert told(convoy()) == words


def test_a_result_that_was_stored_as_both_out_is_told_the_same():
    log = log_of(convoy())
    stored = Log(log.header, log.rounds, log.result | {"reason": "both out"})
    assert verdict(stored.summary()) == verdict(log.summary())


def endings_of(result):
    (section,) = (each for each in report_of(result).sections if each.title == "How battles ended")
    return [row[0] for row in section.rows]


def test_a_study_names_the_objective_that_failed():
    result = navalsim.balance("shoal-convoy", battles=60, seed=1, workers=1)
    assert [told for told in endings_of(result) if told.startswith("Raiders won: Convoy failed to reach [")]
    assert ("Raiders", "objective") not in {(line["winner"], line["reason"]) for line in result.summary()["endings"]}


def test_a_monster_is_slain_and_not_sunk():
    recorder = staged(still("frigate"), ship("kraken", at=(0, 9))).recorder
    recorder.play({"edits": [{"ship": "Them", "fate": "sunk"}]})
    assert told(recorder) == "Victory to Blue after 1 round: the last enemy is slain."
    assert (recorder.result()["reason"], log_of(recorder).summary()["ships"][1]["fate"]) == ("slain", "slain")


def test_and_so_it_is_in_a_study():
    endings = endings_of(navalsim.balance("first-rate", "kraken", battles=60, seed=1, workers=1))
    assert "Blue won: enemy slain (gunfire)" in endings and not [e for e in endings if "Blue won: enemy sunk" in e]


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_ship_that_strikes_unhurt_has_no_cause(rules):
    battle = Trial(scenario(ship(SAILERS[rules]), rules=rules)).order(strike=True)
    assert (ending(battle)[1], battle.recorder.result()["cause"]) == ("struck", None)


def test_a_fishing_boat_that_gives_up_at_the_sight_of_a_warship_was_not_beaten_by_gunfire():
    ended = simulator_of("fishing-boat", "warship", rules="one-roll").play(1, range(100), [Wounds])
    boats, unhurt = ended[Ship][:, 0], ~ended[Wounds]["by_cause"][:, 0].any(1)
    struck = unhurt & (boats["fate"] == Fate.STRUCK)
    assert struck.any() and not boats["cause"][struck].any()


def test_a_prize_that_sinks_has_the_cause_of_her_sinking():
    """She strikes unhurt, and her own consort runs her down."""
    ours = [still("boat", at=(0, 0)), ship("first-rate", "Consort", at=(0, -2), heading="S")]
    battle = staged(ours, dice={"collision_dealt": 6}).order(strike=True).play()
    boat = battle.recorder.batch[Ship][0, 0]
    assert boat.fate >= Fate.SINKING and boat.cause == Cause.COLLISION


def test_no_duel_with_rams_ends_with_a_ship_still_sinking():
    simulator = simulator_of("warship", "warship", rules="one-roll", sides__Blue__ram=True, sides__Red__ram=True)
    fates = simulator.play(1, range(500))[Ship]["fate"]
    assert (fates == Fate.SUNK).any() and not (fates == Fate.SINKING).any()
