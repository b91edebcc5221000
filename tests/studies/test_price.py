"""`price`: its statistics on made-up ships, whose true values are known, and then on real ones."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from navalsim.rulebook.house import find_rules
from navalsim.studies import evenness
from navalsim.studies.arena import Arena, to_the_finish
from navalsim.studies.matchups import Matchmaker
from navalsim.studies.price import Prices, Pricing, price
from navalsim.studies.statistics import Estimate, interval
from navalsim.views.studies.report import report_of

SHORT = {"max_rounds": 120, "berths.range": 12}
TRUTH = np.array([1, 2, 3.3, 6, 14])
HULLS = [10, 12, 40, 25, 60]  # a poor guess at it


class MadeUpArena:
    """Each matchup has a `misfit` of its own. With `swarming`, numbers count for more than any price allows."""

    def __init__(self, seed, misfit=0.0, swarming=0.0):
        self.dice, self.misfit, self.swarming = np.random.default_rng(seed), misfit, swarming

    def fresh_dice(self, battles):
        return range(battles)

    def choose_doctrines(self, trials_of, battles):
        pass

    def play(self, bouts, stage):
        return [self.reading(*bout[:3]) for bout in bouts]

    def reading(self, blue, red, numbers):
        lead = np.log(TRUTH @ blue / (TRUTH @ red)) + self.misfit * self.dice.normal()
        lead += self.swarming * (np.log(sum(blue) / sum(red)) > 1) - self.swarming * (np.log(sum(red) / sum(blue)) > 1)
        score = self.dice.binomial(len(numbers), expit(5 * lead)) / len(numbers)
        mean = interval(score, score * (1 - score), len(numbers), 0, 1)
        return SimpleNamespace(mean=lambda measure=0: Estimate(0, 0, 0) if measure else mean)


def made_up(seed, matchups, battles=40, **arena):
    pricing = Pricing(MadeUpArena(seed, **arena), seed, HULLS, matchups, battles)
    pricing.fit()
    return pricing


def check_of(pricing):
    pricing.check([None])
    parts = {"values": pricing.values, "fitted": pricing.fitted, "held_out": pricing.equal_points}
    parts["check_battles"] = pricing.check_battles
    roster = SimpleNamespace(fleets=list("abcde"))
    return Prices(run=None, roster=roster, anchor=None, doctrines={}, equal_cost=pricing.equal_cost, **parts).check()


@pytest.mark.parametrize(
    ("matchups", "battles", "misfit", "studies"),
    [(20, 2, 0, 25), (20, 40, 0.3, 40), (20, 400, 0, 25), (120, 40, 0.2, 20)],
)
def test_intervals_cover_the_true_values_with_few_matchups_or_many(matchups, battles, misfit, studies):
    covered = []
    for seed in range(studies):
        values = made_up(seed, matchups, battles, misfit=misfit).values
        pairs = [*zip(values.estimates(), TRUTH / TRUTH.sum(), strict=True)]
        pairs += zip(values.estimates(anchor=4)[:4], TRUTH / TRUTH[4], strict=False)
        covered += [not estimate.excludes(truth) for estimate, truth in pairs]
    assert np.mean(covered) >= 0.93


def test_where_a_single_number_is_the_truth_it_is_found_and_fleets_of_equal_points_are_even():
    pricing = made_up(1, 180)
    assert pricing.values.shares == pytest.approx(TRUTH / TRUTH.sum(), rel=0.03)
    assert all(share.high < 1.1 * share.low for share in pricing.values.estimates())
    check = check_of(pricing)
    assert check["verdict"] == "even" and check["points"]["value"] > 0.95


def test_where_it_is_not_the_check_says_so():
    assert check_of(made_up(1, 400, misfit=0.3))["verdict"] == "no single number"


def test_neither_luck_nor_battles_that_nobody_wins_pass_for_a_verdict():
    assert check_of(made_up(1, 400, battles=2))["verdict"] == "uneven"
    unfought = price("frigate", "brig", matchups=20, battles=2, doctrine="auto", settings={"max_rounds": 1}, seed=1)
    assert report_of(unfought).verdict.startswith("These points are unchecked: 100% of held-out battles had no winner.")


def test_hindsight_sees_that_better_points_would_do_although_some_matchups_are_hopeless():
    wrong, arena = TRUTH * [1.2, 1, 0.85, 1, 1.1], MadeUpArena(1)
    matchups = Matchmaker(1, 5).to_check(wrong, 60)
    readings = [arena.reading(*matchup, range(400)) for matchup in matchups]
    readings[:6] = [arena.reading((20, 0, 0, 0, 0), (1, 0, 0, 0, 0), range(400))] * 6
    trials = evenness.Trials(matchups, readings)
    assert evenness.evenness(trials)["value"] < 0.7 < 0.85 < evenness.with_hindsight(trials, wrong) < 0.95


def test_the_check_finds_that_it_is_swarms_which_fail():
    matchups = Matchmaker(1, 5).to_check(TRUTH, 100)
    arena = MadeUpArena(1, swarming=0.4)
    trials = evenness.Trials(matchups, [arena.reading(*matchup, range(100)) for matchup in matchups])
    kinds = {line["kind"]: line for line in evenness.by_kind_of_matchup(trials)}
    assert kinds["swarms"]["value"] < 0.1 and kinds["swarms"]["larger_fleet_scores"] > 0.8
    assert kinds["like numbers"]["value"] > 0.85


def test_held_out_matchups_are_equal_and_unseen_and_run_from_one_ship_to_twenty():
    maker = Matchmaker(1, 5)
    seen = {fleet for matchup in maker.to_fit(TRUTH, 300, 1.3) for fleet in matchup}
    held_out = maker.to_check(TRUTH, 150)
    assert len(set(held_out)) == len(held_out) > 140
    assert all(not {blue, red} <= seen for blue, red in held_out)
    assert all(TRUTH @ blue == pytest.approx(TRUTH @ red, rel=0.021) for blue, red in held_out)
    fewer, more = np.sort([[sum(fleet) for fleet in matchup] for matchup in held_out]).T
    assert (fewer.min(), more.max()) == (1, 20)
    assert np.mean(more >= 3 * fewer) > 0.15


def test_price_ranks_ships_checks_fleets_of_equal_points_and_writes_house_rules():
    Path("dear cogs.toml").write_text("[types.cog]\ncost = 500000")
    study = {"matchups": 30, "battles": 8, "seed": 1, "settings": SHORT, "rules": "dear cogs.toml", "keep_rows": True}
    result = price("cog", "brig", "third-rate", **study)
    lines, check = result.records(), result.check()
    assert [line["type"] for line in lines] == ["third-rate", "brig", "cog"]
    assert (lines[0]["deal"], lines[2]["deal"]) == ("bargain", "dear")
    assert sum(line["points"] for line in lines) == pytest.approx(sum(line["cost"] for line in lines))
    rows = result.rows.to_pandas()
    rows["score"] = (rows.winner == "Blue") + rows.winner.isna() / 2
    scores = rows[rows.stage == "check"].groupby(["Blue_fleet", "Red_fleet"]).score.mean()
    assert check["matchups"] == len(scores) > 0
    assert check["points"]["value"] == pytest.approx(scores.round(9).between(0.35, 0.65).mean())
    assert "of held-out fleets of equal points score between 35 and 65" in report_of(result).verdict
    Path("rules").mkdir()
    result.write_house_rules("rules/priced.toml")
    book = find_rules("rules/priced.toml")
    written = [book.vessel_of(line["type"]).cost for line in lines]
    assert written == pytest.approx([line["points"] for line in lines], rel=0.01)


def test_a_type_is_fought_the_way_that_scores_best_on_the_same_dice(monkeypatch):
    def only_boarders_win(arena, bouts, stage):
        scores = [float(bout.blue_doctrine["name"] == "boarder") for bout in bouts]
        assert {bout.numbers for bout in bouts} == {range(10)}
        moments = SimpleNamespace(totals=[0, 0, 0])
        return [SimpleNamespace(mean=lambda s=s: SimpleNamespace(value=s), moments=moments) for s in scores]

    monkeypatch.setattr(Arena, "play", only_boarders_win)
    ways = [to_the_finish(name) for name in ("gunner", "boarder", "line")]
    arena = Arena(None, SimpleNamespace(fleets=["brig"], book=find_rules("high-seas")), [ways])
    arena.choose_doctrines(lambda kind: [((1,), (1,))], 10)
    assert arena.doctrines == [{"name": "boarder", "flee_at": 0, "strike_at": 0}]


def test_a_new_type_is_priced_against_an_anchor_and_written_with_her_design(command):
    design = "--set types.razee.based_on=frigate --set types.razee.hull=90 --set max_rounds=40"
    found = command(
        f"price razee brig {design} --anchor Brigs=1,000 --doctrine gunner --matchups 20 -n 2 --write p.toml --json"
    )
    lines = {line["type"]: line for line in found["types"]}
    assert [lines["brig"][key] for key in ("points", "low", "high", "doctrine")] == [1000, 1000, 1000, "gunner"]
    razee = find_rules("p.toml").vessel_of("razee")
    assert (razee.hull, razee.cost) == (90, pytest.approx(lines["razee"]["points"], rel=0.01))


def test_a_shipwright_bill_under_written_prices_counts_her_outfit_once():
    def bills(rules):
        book = find_rules(rules)
        return [sum(book.vessel_of(line["type"]).bill(book.tables).values()) for line in lines]

    result = price("caravel", "galleon", matchups=20, battles=4, seed=1, settings=SHORT, rules="shipwright")
    lines = result.records()
    result.write_house_rules("priced.toml")
    assert [line["cost"] for line in lines] == bills("shipwright")
    assert bills("priced.toml") == [float(f"{line['points']:.3g}") for line in lines]
