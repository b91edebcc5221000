"""Single battles and first orders. The figures over many battles are in test_fleet_figures.py."""

import pytest

import navalsim
from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.batch import Batch
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from tests.support.harness import scenario, ship

AT_ANCHOR = {"start": "anchored", "orders": [{"round": 1, "anchor": True}, {"round": 600}]}


def setup_of(ours, theirs, side=None, **keys):
    document = scenario(ours, theirs, **keys)
    document["sides"][0] |= side or {}
    return navalsim.build(document)


def signals(setup):
    """By ship: her duty in the first round, and the ship that it names."""
    simulator, names = Simulator(setup), setup.known["ships"]
    with running(Mode.INTERPRETED):
        batch = Batch(next(simulator.fresh(1, range(1))), simulator.common)
        run_phases(batch, simulator.orders)
    given = zip(names, batch[Signal][0], strict=True)
    return {name: (Duty(each["duty"]), names[each["ship"]] if each["ship"] >= 0 else None) for name, each in given}


def first_orders(setup):
    return navalsim.Battle(setup, seed=1).advice()


def played(setup, rounds, seed=1):
    battle = navalsim.Battle(setup, seed=seed)
    while battle.round < rounds and not battle.over:
        battle.step()
    return battle.log.rounds


def apart(one, other):
    (q, r), (p, s) = grid.axial(*one["at"]), grid.axial(*other["at"])
    return grid.distance(q - p, r - s)


def test_a_duel_has_no_commodore():
    assert "weigh_sides" not in [phase.name for phase in Simulator(navalsim.load("frigate-duel")).orders]


@pytest.mark.parametrize(("sloops", "commodore", "runs"), [(14, True, False), (14, False, True), (2, True, True)])
def test_merchants_stand_when_their_whole_side_can_win(sloops, commodore, runs):
    ours = ship("sloop-small", count=sloops, formation="line-abreast")
    orders = first_orders(setup_of(ours, ship("brig", at=(25, 10), heading="W"), {"commodore": commodore}))
    assert {orders[name].get("flee", False) for name in orders if name != "Them"} == {runs}


@pytest.mark.parametrize(
    ("enemy", "doctrine", "quits"),
    [("frigate", {}, False), ("frigate", {"strike_at": 20}, True), ("first-rate", {}, True)],
)
def test_a_hurt_ship_keeps_fighting_while_her_side_can_win_unless_her_doctrine_says(enemy, doctrine, quits):
    ours = [ship("frigate", damage={"hull": 52}, doctrine=doctrine), ship("frigate", "Consort", (-10, 0))]
    theirs = ship(enemy, at=(0, 5), count=1 if enemy == "frigate" else 2)
    orders = first_orders(setup_of(ours, theirs))["Us"]
    assert bool(orders.get("strike") or orders.get("flee")) == quits


def test_of_two_enemies_alike_she_is_sent_against_the_one_that_a_consort_is_about():
    def target(consort_row):
        ours = [ship("frigate"), ship("frigate", "Consort", (12, consort_row))]
        theirs = [ship("frigate", "North", (8, -6), "W"), ship("frigate", "South", (8, 6), "W")]
        return signals(setup_of(ours, theirs))["Us"]

    assert (target(-9), target(9)) == ((Duty.FIGHT, "North"), (Duty.FIGHT, "South"))


def test_she_is_not_sent_against_an_enemy_whom_a_consort_masks():
    def target(consort_row):
        ours = [ship("frigate"), ship("frigate", "Consort", (0, consort_row))]
        theirs = [ship("frigate", "North", (0, -6)), ship("frigate", "South", (0, 6))]
        return signals(setup_of(ours, theirs))["Us"][1]

    assert (target(-3), target(3)) == ("South", "North")


@pytest.mark.parametrize(("column", "duty"), [(200, (Duty.STATION, "Trader")), (30, (Duty.FIGHT, "Them"))])
def test_an_escort_keeps_company_until_a_raider_comes_near(column, duty):
    ours, aim = [ship("brig"), ship("cargo-medium", "Trader", (-4, 4))], {"objective": {"reach": [0, 90]}}
    given = signals(setup_of(ours, ship("brig", at=(column, 0), heading="W"), aim))
    assert (given["Us"], given["Trader"][0]) == (duty, Duty.GOTO)


def line_of(type, rules="high-seas", count=6, **keys):
    return ship(type, count=count, doctrine="line", **keys), {"rules": rules, "force": None if rules == "powder" else 4}


@pytest.mark.parametrize(
    ("rules", "type"), [("historical", "third-rate"), ("powder", "frigate"), ("shipwright", "galleon")]
)
def test_two_lines_still_keep_station_in_round_twelve(rules, type):
    ours, keys = line_of(type, rules)
    sheets = played(setup_of(ours, ours | {"at": [0, 14]}, **keys), 12)[-1]["ships"]
    gaps = [apart(sheets[n], sheets[n + 1]) for n in range(11) if n != 5]
    assert sum(abs(gap - 3) <= 2 for gap in gaps) >= 8


def test_a_line_runs_down_on_an_anchored_one_and_engages():
    ours, keys = line_of("third-rate", "historical", spacing=4, at=(12, -25), heading="SSW", crew="excellent")
    theirs = ship("third-rate", count=6, spacing=5, heading="N", crew="poor", **AT_ANCHOR)
    rounds = played(setup_of(ours, theirs, wind="NNW", **keys), 12)
    assert any(event["kind"] == "volley" and event["ship"].startswith("Us") for r in rounds for event in r["events"])


def test_a_line_closes_the_gap_that_a_lost_ship_leaves():
    ours, keys = line_of("warship", "one-roll", count=4)
    lost = {"Us 2": {"at": [-3, 6], "orders": [{"round": 1, "strike": True}]}}
    sheets = played(setup_of(ours, ship("warship", at=(300, 0), **AT_ANCHOR), ships=lost, **keys), 8)[-1]["ships"]
    assert [apart(sheets[0], sheets[2]), apart(sheets[2], sheets[3])] == pytest.approx([3, 3], abs=1)


def test_a_line_turns_together_towards_an_enemy_abeam():
    ours, keys = line_of("warship", "one-roll", count=4)
    sheets = played(setup_of(ours, ship("warship", at=(-4, 80), **AT_ANCHOR), **keys), 6)[-1]["ships"][:4]
    assert {sheet["heading"] for sheet in sheets} == {180}
    rows = [sheet["at"][1] for sheet in sheets]
    assert max(rows) - min(rows) <= 2 < min(rows)


def test_a_line_turns_in_succession_behind_a_flagship_under_orders():
    ours, keys = line_of("warship", "one-roll", count=4)
    turn = [{"round": round, "steer": "S"} for round in (4, 5, 6)]
    orders = {"Us 1": {"orders": [{"round": 1, "speed": 2}, *turn, {"round": 30}]}}
    sheets = played(setup_of(ours, ship("warship", at=(300, 0), **AT_ANCHOR), ships=orders, **keys), 14)[-1]["ships"]
    column, row = sheets[0]["at"]
    assert [apart(sheets[n], {"at": (column, row - 3 * n)}) <= 1 for n in (1, 2, 3)] == [True] * 3


@pytest.mark.parametrize(("rules", "type"), [("high-seas", "brig"), ("one-roll", "warship")])
def test_the_order_in_which_ships_and_sides_are_listed_changes_nothing(rules, type):
    def places(step):
        line = [ship(type, f"Line {n}", (-3 * n, 0), doctrine="line") for n in range(9)]
        crowd = [ship(type, f"Crowd {n}", (4 * n - 16, 14), "W") for n in range(9)]
        sides = [{"name": "Blue", "ships": line[::step]}, {"name": "Red", "ships": crowd[::step]}]
        setup = navalsim.build({"rules": rules, "wind": {"from": "N"}, "sides": sides[::step]})
        return dict(zip(setup.known["ships"], played(setup, 15)[-1]["ships"], strict=True))

    assert places(1) == places(-1)
