from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from navalsim.errors import InputError
from navalsim.studies.fairness import looks_for, verdict_of
from navalsim.studies.ratings import ratings
from navalsim.studies.statistics import Blocks, Moments, jackknife, quantile


def moments_of(values, unit=1):
    values = np.asarray(values)
    moments = Moments(unit, values[0].size, crossed=True)
    moments.add(values)
    return moments


def pairs(dice, count, neither, one, both):
    """Battles in pairs, with these chances that a side wins neither of a pair, one, or both."""
    won = dice.choice(3, count, p=[neither, one, both])
    return np.column_stack([won > 0, won > 1]).ravel()


@pytest.mark.parametrize(("wins", "battles"), [(0, 50), (1, 50), (81, 263), (50, 50)])
def test_the_interval_for_single_battles_is_wilsons(wins, battles):
    rate, wilson = moments_of(np.arange(battles) < wins).mean(), binomtest(wins, battles).proportion_ci(method="wilson")
    assert (rate.low, rate.high) == pytest.approx((wilson.low, wilson.high))


@pytest.mark.parametrize(
    "chances", [(0.5, 0, 0.5), (0.25, 0.5, 0.25), (0.03, 0.94, 0.03), (0.7, 0.1, 0.2), (0.97, 0.01, 0.02)]
)
def test_intervals_over_pairs_cover_the_truth_95_times_in_100(chances):
    dice, truth = np.random.default_rng(1), chances[1] / 2 + chances[2]
    covered = [not moments_of(pairs(dice, 400, *chances), 2).mean().excludes(truth) for _ in range(1_500)]
    assert 0.935 <= np.mean(covered) <= 0.99


def test_counting_the_battles_of_a_pair_as_independent_would_not():
    dice = np.random.default_rng(1)
    assert np.mean([not moments_of(pairs(dice, 400, 0.5, 0, 0.5)).mean().excludes(0.5) for _ in range(500)]) < 0.88


def test_no_wins_at_all_rules_out_only_rates_that_would_rarely_give_none():
    rate = moments_of(np.zeros(200, int), 2).mean()
    assert rate.value == rate.low == 0
    assert 0.01 < binom.pmf(0, 100, rate.high) < 0.05  # even if the battles of a pair always agree


def test_the_odd_battle_out_counts_in_the_rate_but_is_no_sample():
    assert moments_of([1, 1, 0], 2).mean().value == pytest.approx(2 / 3)
    alone = moments_of([1], 2).mean()
    assert (alone.low, alone.high) == (0, 1)


def test_intervals_for_a_skewed_amount_cover_the_truth():
    dice = np.random.default_rng(2)
    covered = [not moments_of(dice.geometric(0.05, 600), 2).mean(most=None).excludes(20) for _ in range(1_000)]
    assert 0.935 <= np.mean(covered) <= 0.99


def test_a_paired_difference_covers_the_truth_and_is_narrower_than_its_parts():
    luck = np.random.default_rng(3).random((1_000, 1_000))
    samples = [moments_of(np.column_stack([row < 0.5, row < 0.55]), 2) for row in luck]
    assert 0.935 <= np.mean([not sample.difference(1, 0).excludes(0.05) for sample in samples]) <= 0.99
    difference, part = samples[0].difference(1, 0), samples[0].mean(0)
    assert difference.high - difference.low < 0.6 * (part.high - part.low)


def test_sums_are_the_same_however_the_rows_arrive_and_never_overflow():
    values, parts = np.random.default_rng(4).integers(0, 30_000_000, 40_000), Moments(2)
    for part in np.split(values, 40):
        parts.add(part)
    assert parts.totals[0] == sum(values.tolist())
    assert parts.variance() == pytest.approx(values.reshape(-1, 2).mean(1).var())


def verdicts(rate, studies):
    """What --precision 0.05 says of a coin that falls this way, in many studies."""
    dice, looks, found = np.random.default_rng(5), looks_for(0.05), Counter()
    for _ in range(studies):
        wins = Moments(2, 2, crossed=True)
        for stop in looks.numbers:
            won = dice.random(stop - wins.battles) < rate
            wins.add(np.column_stack([won, ~won]))
            if looks.settled(wins, 2):
                break
        found[looks.verdict(wins, 2).word] += 1 / studies
    return found


def test_stopping_early_gives_a_false_verdict_less_than_one_time_in_twenty_even_on_the_very_line():
    found = verdicts(0.55, 600)
    assert found["balanced"] + found["favoured"] < 0.05


@pytest.mark.parametrize(("rate", "truth"), [(0.5, "balanced"), (0.52, "balanced"), (0.58, "favoured")])
def test_stopping_early_finds_the_truth_away_from_the_line(rate, truth):
    assert verdicts(rate, 150)[truth] > 0.98


def test_a_study_stops_only_at_fixed_even_battle_numbers():
    assert list(looks_for(0.01, 30_001).numbers) == [2_500, 5_000, 10_000, 20_000, 30_001]
    with pytest.raises(InputError, match=r"0\.01 is one point"):
        looks_for(1)


def test_luck_alone_rarely_names_a_favourite_among_several_equal_sides():
    winners = np.random.default_rng(6).integers(0, 4, (600, 400))
    named = [verdict_of(moments_of(row[:, None] == np.arange(4)), 4).word == "favoured" for row in winners]
    assert np.mean(named) < 0.06


def test_a_quantile_is_the_least_value_with_that_share_at_or_below_it():
    assert [quantile({3: 5, 1: 4, 50: 1}, share) for share in (0, 0.4, 0.5, 0.9, 1)] == [1, 1, 3, 3, 50]


def test_ratings_recover_the_elo_scale():
    truth, meetings = np.array([1800, 1400, 1300]), np.array([[1, -1, 0], [1, 0, -1], [0, 1, -1]])
    scores = 1 / (1 + 10 ** (-(meetings @ truth) / 400))
    assert ratings(meetings, scores * 1e6, np.full(3, 1e6)) == pytest.approx(truth, abs=0.1)
    assert np.isfinite(ratings(meetings, np.full(3, 1e3), np.full(3, 1e3))).all()


def test_intervals_across_scenarios_allow_for_the_dice_that_they_share():
    dice, covered = np.random.default_rng(7), []
    for _ in range(400):
        blocks = Blocks()
        blocks.add(np.arange(400), dice.random(400) < 0.3)
        (mean,) = jackknife([blocks] * 5, lambda totals, battles: np.array([(totals / battles).mean()]))
        covered.append(not mean.excludes(0.3))
    assert 0.92 <= np.mean(covered) <= 0.98


def test_amounts_whose_squares_would_overflow_keep_their_variance():
    values = np.random.default_rng(8).integers(0, 10**12, 1_000)
    assert moments_of(values).variance() == pytest.approx(values.astype(float).var())


def test_absorbing_the_other_sides_scores_is_like_having_counted_ones_own():
    ours, theirs = np.random.default_rng(9).integers(0, 3, (2, 100))
    joined = Moments(2).absorb(moments_of(ours, 2)).absorb(moments_of(theirs, 2), taken_from=2)
    assert joined.mean(most=2) == moments_of(np.append(ours, 2 - theirs), 2).mean(most=2)
