from fractions import Fraction

import pytest

from navalsim.logs.write import log_of
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.rulesets.high_seas.book.accounts import Losses, repair_costs
from navalsim.views.battle import print_battle
from tests.support.harness import at_sea, ship

BOOK = printed_rulebook("high-seas")
HALF = Fraction(1, 2)


def test_the_clippers_21_points_cost_8000_gp_and_ten_days():
    clipper = ship("clipper", damage={"hull": 21, "fothered": 21})
    due = at_sea(clipper, dice={"hull_days": [1, 2, 3, 4]}).order("Them", strike=True).play().event("repairs_due")
    assert (due["cost"], due["days"]) == (8_000, 10)


@pytest.mark.parametrize(
    ("type", "maintenance", "losses", "costs"),
    [
        ("frigate", "acceptable", Losses(masts=HALF, rigging=HALF), {"masts": 12_000, "rigging": 6_000}),
        (
            "quadrireme",
            "poor",
            Losses(masts=HALF, rigging=HALF, oars=HALF),
            {"masts": 1_250, "rigging": 1_250, "oars": 5_000},
        ),
        ("corvette", "advanced-design", Losses(hull=HALF), {"hull": 11_700}),
    ],
)
def test_each_part_costs_its_printed_share_of_her_value(type, maintenance, losses, costs):
    assert repair_costs(BOOK.vessel_of(type), BOOK.tables, maintenance, losses) == costs


def test_repairs_take_as_long_as_the_longest_and_work_done_at_sea_must_be_done_again():
    corvette = ship("corvette", damage={"hull": 1, "masts_lost": 1, "rigging": 6, "rigging_mended": 3, "rudder": True})
    battle = at_sea(corvette, dice={"hull_days": 1, "masts_days": 4, "rigging_days": 3})
    due = battle.order("Them", strike=True).play().event("repairs_due")
    assert due["parts"] == {"hull": 353, "masts": 6_000, "rigging": 4_500, "rudder": 900}
    assert due["days"] == 9


@pytest.mark.parametrize(("service", "share"), [("privateer", 37_500), ("naval", 37_500), ("pirate", 50_000)])
def test_the_captor_keeps_three_quarters_of_the_prize_and_her_cargo_unless_he_is_a_pirate(service, share):
    prize = ship("packet", at=(0, 5), cargo_value=2_000, damage={"hull": 6})  # 2,000 to repair
    battle = at_sea(ship("brig", service=service), prize).order("Them", strike=True).play()
    assert battle.event("prize_money", "Them") | {"kind": 0} == {
        **{"kind": 0, "ship": "Them", "side": "Blue", "price": 50_000, "share": share}
    }
    assert not battle.events("repairs_due", "Us")


def test_nobody_is_paid_for_a_drawn_battle_or_by_a_monster():
    assert not at_sea(ship("brig")).order(strike=True).order("Them", strike=True).play().events("prize_money")
    assert not at_sea(ship("brig"), ship("kraken", at=(9, 9))).order(strike=True).play().events("prize_money")


def test_the_accounts_end_the_story_and_are_in_the_summary(capsys):
    battle = at_sea(ship("brig"), ship("packet", at=(0, 5), damage={"hull": 6}), {"hull_days": 2})
    log = log_of(battle.order("Them", strike=True).play().recorder)
    ours, theirs = log.summary()["ships"]
    assert (ours["repairs"], ours["prize"]) == (None, None)
    assert theirs["repairs"] == {"cost": 2_000, "days": 8, "parts": {"hull": 2_000}}
    print_battle(log)
    assert capsys.readouterr().out.splitlines()[-1].split() == ["Them", "2,000", "8", "36,000", "Blue"]
