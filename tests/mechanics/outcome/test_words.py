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
from navalsim.scenario.aims import convoy_of
from navalsim.scenario.resolve import resolve
from navalsim.scenario.ship_lists import names_in, needed_of
from navalsim.telling.words import listed
from navalsim.views.endings import verdict
from navalsim.views.page.contents import contents_of
from navalsim.views.studies.balance import report_of
from tests.mechanics.outcome.cases import SAILERS, ending, told
from tests.promises.random_scenarios import random_scenario
from tests.support.harness import Trial, at_sea, scenario, ship, simulator_of, staged, still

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
FATE = rf"({'|'.join(FATES)}|is carried off by \w+|is in the hands of \w+)"


def check_fate(each, words):
    if said := re.fullmatch(r"is (carried off by|in the hands of) (\w+)", words):
        assert each["first_side"] != each["side"] == said[2]
        assert each["fate"] == ("escaped" if said[1] == "carried off by" else "afloat")
    else:
        assert each["fate"] == FATES[words]


def ships_told(words, ships):
    """The ships of "A is sunk and B has struck", each of whom must have had that fate."""
    parts = [re.fullmatch(f"(.+?) {FATE}", part).groups() for part in re.split(", | and ", words)]
    for name, fate in parts:
        check_fate(ships[name], fate)
    return [name for name, _ in parts]


def check_words(recorder):
    """Hold each clause of the verdict against the ships as they were left. Gives the reason."""
    log, setup = log_of(recorder), recorder.setup
    summary, words = log.summary(), verdict(log.summary())
    winner, ships = summary["winner"], {each["name"]: each for each in summary["ships"]}
    aims = {side.name: side.objective for side in setup.sides}
    friends = {side.name: setup.alliance(number) for number, side in enumerate(setup.sides)}
    neutrals, winners = [side.name for side in setup.sides if side.neutral], friends.get(winner, [])
    fighting = {
        side: sum(each["fate"] in IN_ACTION and each["side"] in friends[side] for each in ships.values())
        for side in aims
    }
    contested = len({friends[side][0] for side in aims if fighting[side]}) > 1
    assert contents_of(log, None, None)["verdict"] == words
    assert "sinking" not in [each["fate"] for each in ships.values()]
    if words.startswith("Unfinished"):
        assert recorder.round >= setup.max_rounds and contested
        return summary["reason"]
    head, _, clauses = words.removesuffix(".").partition(": ")
    assert re.fullmatch(
        f"{f'Victory to {listed(winners)}' if winner else 'A draw'} after {recorder.round} rounds?", head
    )
    met = []
    for clause in clauses.split("; "):
        if said := re.fullmatch(f"the last enemy (?:{FATE}|has changed sides|has left the action)", clause):
            assert fighting[winner] and all(side in winners + neutrals for side in aims if fighting[side])
            check_last_enemy(recorder, summary, said[1], winners, neutrals)
            if not summary.get("played_on"):
                check_no_convoy_is_lost(aims, winners, ships)
        elif clause == "no side has a ship left in action":
            assert not any(fighting.values())
        elif clause == "only neutrals are left in action":
            assert set() < {side for side in aims if fighting[side]} <= set(neutrals) and not winner
        elif clause == "every ship has fled":
            assert {each["fate"] for each in ships.values()} == {"escaped"}
        elif clause in ("the sides have lost contact", "neither side can hurt the other"):
            assert contested and not winner
            assert recorder.round >= 60
            assert not [e for record in log.rounds[-59:] for e in record["events"] if e["kind"] in ("volley", "melee")]
        elif said := re.fullmatch(r"(\w+) has no ship left in action", clause):
            assert not fighting[said[1]]
        elif said := re.fullmatch(r"(\w+) can no longer get (\d+) ships?( of its convoy)? (through|away)", clause):
            aim, safe = aims[said[1]], ("arrived", "escaped") if said[4] == "away" else ("arrived",)
            assert (aim.reach if said[4] == "through" else aim.escape) and said[1] not in winners
            convoy = convoy_of(setup, setup.known["sides"].index(said[1]))
            left = [ships[setup.ships[index].name] for index in convoy.ships]
            hopes = sum(each["fate"] in (*IN_ACTION, *safe) and each["side"] in friends[said[1]] for each in left)
            assert hopes < int(said[2]) == convoy.needed
        elif said := re.fullmatch(r"(\w+) has failed to hold out until round (\d+)", clause):
            assert not [each for each in ships.values() if each["side"] == said[1] and each["fate"] in IN_ACTION]
        elif said := re.fullmatch(r"(\w+) (?:can no longer|has failed to) (take|protect) (.+?), (who|as) (.+)", clause):
            listed_ships = getattr(aims[said[1]], said[2])
            gone = ships_told(said[5] if said[4] == "as" else f"{said[3]} {said[5]}", ships)
            assert set(gone) <= set(names_in(listed_ships)) and said[1] not in winners
            assert len(names_in(listed_ships)) - len(gone) < needed_of(listed_ships)
        else:
            side, deed = re.fullmatch(r"(\w+)'s objective is met, as (.+)", clause).groups()
            check_deed(deed, aims[side], side, friends[side], ships, recorder.round)
            met.append(friends[side][0])
    reason, met = summary["reason"], sorted(set(met))
    assert (met == [winner]) if reason == "objective" else len(met) > 1 if reason == "both met" else not met
    assert (reason in ("objective failed", "both beaten")) == bool(re.search("can no longer|has failed", words))
    if summary["cause"] not in (None, "boarding", "gunfire", "ram", "weather"):
        assert recorder.batch[Wounds]["by_cause"][0].any()
    return reason


def check_last_enemy(recorder, summary, fate, winners, neutrals):
    """Of the enemies that were in action latest, one had this fate. A neutral may have been an enemy or not."""

    def last_round(place):
        """In which she ended in action, as no friend of the winner's."""
        sheets = ((r["round"], r["ships"][place], recorder.setup.ships[place].side) for r in recorder.rounds)
        flags = ((n, s["fate"], s.get("side", recorder.setup.sides[home].name)) for n, s, home in sheets)
        return max((n for n, was, side in flags if was in IN_ACTION and side not in winners), default=-1)

    others = [(each, last_round(place)) for place, each in enumerate(summary["ships"])]
    last = max((left for each, left in others if each["side"] not in (*neutrals, *winners)), default=-1)
    latest = [each for each, left in others if left >= last]
    if fate:
        assert FATES[fate] in [each["fate"] for each in latest]
    else:
        assert [each for each in latest if each["side"] in winners or each["fate"] == "arrived"] or not latest


def check_no_convoy_is_lost(aims, winners, ships):
    for wards in (aims[side].protect for side in winners):
        kept = [name for name in names_in(wards) if ships[name]["fate"] in (*IN_ACTION, "arrived", "escaped")]
        assert len(kept) >= needed_of(wards)


def check_deed(deed, aim, side, friends, ships, round):
    wards, prey = names_in(aim.protect), names_in(aim.take)
    if said := re.fullmatch(r"it has held out until round (\d+)", deed):
        assert aim.survive == int(said[1]) <= round
        assert [each for each in ships.values() if each["side"] == side and each["fate"] in IN_ACTION]
    elif said := re.fullmatch(r"(\d+) ships have got (through|away)", deed):
        counted = [ships[name] for name in wards] or [each for each in ships.values() if each["side"] in friends]
        safe = sum(each["fate"] in ("arrived", "escaped")[: 1 + (said[2] == "away")] for each in counted)
        assert (needed_of(aim.protect) or aim.ships) <= int(said[1]) <= safe
    elif set(told := ships_told(deed, ships)) <= set(prey):
        assert len(told) >= needed_of(aim.take)
    else:
        assert len(told) == (needed_of(aim.protect) or aim.ships) == 1
        assert told[0] in wards if wards else ships[told[0]]["side"] in friends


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


def tangled(seed):
    """The same with allies, neutrals, lists of ships and prizes; and a referee who changes sides and plays on."""
    dice, names = random.Random(seed), ["Blue", "Red", "Green", "Grey"][: 3 + seed % 2]
    sides = []
    for number, name in enumerate(names):
        wards, prey = ([f"{whose} {n}" for n in range(3)] for whose in (name, "Blue" if name == "Red" else "Red"))
        aims = [{}, {}, {"survive": 3}, {"protect": wards[:2]}, {"protect": {"any": 2, "of": wards}}]
        aims += [{"take": prey[:2]}, {"take": {"any": 2, "of": prey}}, {"escape": True, "ships": 2}]
        aims += [{"reach": [100 * number, 12]}]
        kinds = ("cargo-medium", "cargo-medium", "brig")
        fleet = [ship(kind, f"{name} {n}", (100 * number + 2 * n, -6 * n), "S") for n, kind in enumerate(kinds)]
        sides.append({"name": name, "objective": dice.choice(aims), "prizes": dice.random() < 0.2, "ships": fleet})
    sides[2] |= dice.choice([{"allies": ["Blue"]}, {"allies": ["Blue"]}, {"neutral": True}])
    recorder = Recorder(Simulator(resolve({"wind": {"from": "N"}, "max_rounds": 5, "sides": sides})), seed)
    for _ in range(1 + (seed % 5 == 0)):
        if recorder.over:
            yield recorder
            recorder.play_on()
        while not recorder.over:
            afloat = [
                name
                for name, s in zip(recorder.setup.known["ships"], recorder.sheets(), strict=True)
                if s["fate"] == "afloat"
            ]
            rulings = [{"fate": fate} for fate in ("sunk", "sunk", "struck", "captured", "escaped")]
            rulings.append({"side": dice.choice(names)})
            recorder.play({"edits": [{"ship": name} | dice.choice(rulings) for name in afloat if dice.random() < 0.3]})
    yield recorder


def test_the_verdict_is_true_among_allies_neutrals_prizes_and_turncoats():
    reasons = {check_words(recorder) for seed in range(60) for recorder in tangled(seed)}
    assert reasons >= {"objective", "objective failed", "both beaten", "sunk", "round limit"}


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
    boat = at_sea(ship("fishing-boat"), ship("warship", at=(0, 3)), rules="one-roll").order(strike=True).play()
    assert boat.recorder.result() == {"winner": "Red", "reason": "struck", "cause": None, "rounds": 1}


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
