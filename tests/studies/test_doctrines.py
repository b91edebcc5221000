"""`--every-doctrine`, on made-up tables whose true verdicts are known."""

from collections import Counter

import numpy as np
import pytest

from navalsim.scenario.model import DOCTRINES
from navalsim.studies import best_play
from navalsim.studies.doctrines import HOLDS, NOT_SETTLED, PAIRINGS, REVERSED, Doctrines, settle
from navalsim.studies.statistics import Moments

ODD = ("gunner", "boarder")


def studied(chances, dice, favourite=0, within=None):
    """`chances` are the first side's. Both battles of a pair go the same way, which is the worst for an interval."""
    doctrines = Doctrines({}, favourite, within)

    def play(pairings, total):
        for pairing in pairings:
            moments = doctrines.wins.setdefault(pairing, Moments(2, 2, crossed=True))
            won = np.repeat(dice.random((total - moments.battles) // 2) < chances[pairing], 2)
            moments.add(np.column_stack([won, ~won]))
        return True

    settle(doctrines, 2_000, play)
    return doctrines


@pytest.fixture
def verdicts(monkeypatch):
    monkeypatch.setattr(Doctrines, "at_stake_in_best_play", lambda _: [ODD])  # solving each table would be slow

    def count(usual, odd, studies, **verdict):
        dice, chances = np.random.default_rng(1), dict.fromkeys(PAIRINGS, usual) | {ODD: odd}
        found = Counter(studied(chances, dice, **verdict).verdict for _ in range(studies))
        return {word: found[word] / studies for word in (HOLDS, REVERSED, NOT_SETTLED)}

    return count


def test_a_verdict_that_one_pairing_only_just_reverses_is_seldom_said_to_hold(verdicts):
    assert verdicts(0.9, 0.499, 150)[HOLDS] < 0.05


def test_a_verdict_that_every_pairing_only_just_bears_out_is_seldom_said_to_be_reversed(verdicts):
    assert verdicts(0.501, 0.501, 100)[REVERSED] < 0.05


@pytest.mark.parametrize(
    ("usual", "odd", "verdict", "truth"),
    [
        (0.7, 0.41, {}, REVERSED),
        (0.7, 0.58, {}, HOLDS),
        (0.3, 0.59, {"favourite": 1}, REVERSED),
        (0.5, 0.5, {"favourite": None, "within": 0.08}, HOLDS),
        (0.5, 0.7, {"favourite": None, "within": 0.08}, REVERSED),
        (0.5, 0.9, {"favourite": None}, NOT_SETTLED),
    ],
)
def test_away_from_the_line_more_battles_settle_it(verdicts, usual, odd, verdict, truth):
    assert verdicts(usual, odd, 10, **verdict)[truth] >= 0.9


def test_a_runners_defeats_do_not_count_but_her_wins_do():
    chances, dice = {pairing: 0.0 if pairing[0] == "runner" else 0.9 for pairing in PAIRINGS}, np.random.default_rng(1)
    assert studied(chances, dice).verdict == HOLDS
    assert studied(chances | {("gunner", "runner"): 0.2}, dice).standing(REVERSED) == [("gunner", "runner")]


def test_best_play_mixes_doctrines_where_each_has_an_answer():
    """In [[a, b], [c, d]], row one is chosen (d - c) / (a - b - c + d) of the time, for (ad - bc) over the same."""
    table = {("gunner", "gunner"): 0.9, ODD: 0.3, ("boarder", "gunner"): 0.4, ("boarder", "boarder"): 0.6}
    chances = {pairing: table.get(pairing, float(pairing[0] in ODD)) for pairing in PAIRINGS}
    score, (blue, red) = studied(chances, np.random.default_rng(1)).best_play()
    assert score.low < 0.525 < score.high < score.low + 0.2
    assert blue == pytest.approx({"gunner": 0.25, "boarder": 0.75}, abs=0.08)
    assert red == pytest.approx({"gunner": 0.375, "boarder": 0.625}, abs=0.08)


def test_a_best_mix_makes_sure_of_its_score_and_the_enemys_allows_no_more():
    table = np.random.default_rng(2).random((len(DOCTRINES),) * 2)
    (ours, score), (theirs, _) = best_play.best_mix(table), best_play.best_mix(1 - table.T)
    assert [(ours @ table).min(), (table @ theirs).max()] == pytest.approx([score, score], abs=1e-5)
