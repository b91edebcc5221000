"""`--score`, `SIDE_points`, and a headline that says what decided it."""

from collections import Counter

import numpy as np
import pytest

import navalsim
from navalsim.engine.core import Cause, Reason
from navalsim.studies.deciders import deciders_in
from navalsim.studies.rows import row_type
from navalsim.views.studies.headline import what_decided
from navalsim.views.studies.report import report_of

# The clipper is far the faster, and runs from the start.
CHASE = {"settings": {"sides.Red.doctrine": "runner", "berths.gauge": "Blue"}, "battles": 40, "seed": 1}


@pytest.mark.parametrize(
    ("fleets", "settings", "worths"),
    [
        (("frigate", "2 brig"), {}, [60_000, 30_000, 30_000]),
        (("frigate", "2 brig"), {"types.brig.cost": 0}, [60, 42, 42]),  # by hull, since the brigs have no cost
        (("frigate", "2 brig"), {"ships.Blue frigate.damage.hull": 20}, [60_000, 30_000, 30_000]),
    ],
)
def test_a_sides_points_are_the_enemys_worth_that_it_sank_took_or_damaged(fleets, settings, worths):
    setup = navalsim.load(*fleets, settings=settings)
    rows = navalsim.balance(setup, battles=3, seed=1, keep_rows=True).rows.to_pylist()
    for row in rows:
        log, points = navalsim.run(setup, seed=1, number=row["battle"]), Counter()
        for worth, before, ship in zip(worths, log.summary(0)["ships"], log.summary()["ships"], strict=True):
            left = max(0, ship["hull_left"]) if ship["fate"] in ("afloat", "escaped") else 0
            points[ship["side"]] += worth * (before["hull_left"] - left) // ship["hull"]
        assert [row["Blue_points"], row["Red_points"]] == [points["Red"], points["Blue"]]
    assert any(row["Blue_points"] for row in rows)


def test_under_fights_a_flight_is_a_draw_and_the_rows_still_say_who_held_the_field():
    wins, fights = (
        navalsim.balance("third-rate", "clipper", score=score, keep_rows=True, **CHASE) for score in ("wins", "fights")
    )
    rows = fights.rows.to_pandas()
    fled = rows.reason == "escaped"
    assert fled.any() and rows.winner.equals(wins.rows.to_pandas().winner)
    assert rows.scored_winner[fled].isna().all()
    assert fights.summary()["draws"] == wins.summary()["draws"] + fled.sum()
    assert fights.records()[0]["wins"] == ((rows.winner == "Blue") & ~fled).sum()


def test_under_points_the_side_with_more_wins_even_at_the_round_limit():
    study = {"battles": 60, "seed": 1, "settings": {"max_rounds": 12}, "score": "points", "keep_rows": True}
    result = navalsim.balance("frigate", "corvette", **study)
    rows, found = result.rows.to_pandas(), result.summary()
    leads = [(rows.Blue_points > rows.Red_points).sum(), (rows.Red_points > rows.Blue_points).sum()]
    assert [side["wins"] for side in found["sides"]] == leads
    assert sum(leads) > rows.winner.notna().sum()
    assert sum(leads) + found["draws"] + found["unfinished"] == 60
    pair = navalsim.matrix("frigate", "corvette", measures=["Red_points"], **study).records()[0]
    assert [pair["Blue_wins"], pair["Red_points"]] == pytest.approx([leads[0] / 60, rows.Red_points.mean()])


def test_the_headline_names_the_fleets_and_says_that_flight_decided_it():
    result = navalsim.balance("third-rate", "clipper", keep_rows=True, **CHASE)
    fled = result.rows["reason"].to_pylist().count("escaped") / 40
    verdict = report_of(result).verdict
    assert verdict.startswith("The odds favour Blue (third-rate): Blue won") and "Red (clipper)" in verdict
    assert f"The flight of Red decided {int(100 * fled + 0.5)}% of battles" in verdict


@pytest.mark.parametrize(
    "line", ["matrix brig cog", "sweep brig cog --vary wind.force=3,4", "compare brig cog --with wind.force=3"]
)
def test_any_study_says_when_the_round_limit_decided_it(command, line):
    assert "The round limit decided 100% of battles." in command(f"{line} -n 4 --set max_rounds=1").splitlines()[3]


def test_each_battle_has_one_decider_at_most_and_small_shares_go_unsaid():
    rows = np.zeros(4, row_type(2, 2, 0))
    rows["reason"] = [Reason.SUNK, Reason.SUNK, Reason.LOST_CONTACT, Reason.ROUND_LIMIT]
    rows["cause"] = [Cause.WEATHER, Cause.GUNFIRE, Cause.NONE, Cause.WEATHER]
    assert +deciders_in(rows) == {"weather": 1, "lost contact": 1, "round limit": 1}
    shares = {"weather": 0.3, "lost contact": 0.1, "flight": 0.01}
    assert what_decided(shares, "wins") == " The weather decided 30% of battles and lost contact 10%."
    assert what_decided({"flight": 0.15}, "wins") == ""
