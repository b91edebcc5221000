"""Change anything that a side cannot know, and its view, its captains' orders and its advice are the same."""

import copy
import json
import random

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import Fate, Ship
from navalsim.engine.records import OrderRecord, ShipRecord
from navalsim.logs.side_view import as_known_to
from navalsim.logs.write import encoded, lines_of, log_of
from navalsim.mechanics.sight.lookout import Contact, Track
from navalsim.play.seat import Seat
from navalsim.play.session import Session
from navalsim.play.terminal import screen
from navalsim.play.terminal.advice import advice_for
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.resolve import resolve
from navalsim.scenario.ship_lists import names_in
from navalsim.telling.library import story_for
from navalsim.views.page.contents import contents_of
from tests.promises.random_scenarios import RULESETS, random_scenario
from tests.support.harness import ship

BLUE = 0


def foggy_scenario(rules, seed):
    document, dice = random_scenario(rules, seed), random.Random(seed)
    document["visibility"] = dice.randint(3, 6)
    for side in document["sides"]:
        for given in side["ships"][::2]:
            given["appears_as"] = {"type": dice.choice(list(printed_rulebook(rules).types))}
    return document


def blues_orders(recorder):
    ours = {given.name for given in recorder.setup.ships if given.side == BLUE}
    return json.dumps({name: orders for name, orders in recorder.captains_orders().items() if name in ours})


def scramble(recorder, dice):
    """Change all that Blue cannot know of the battle. Gives how many ships are hidden from it."""
    batch, story = recorder.batch, story_for(recorder.setup.book.name)
    contacts, ships = batch[Contact][0].copy(), batch[Ship][0].copy()
    theirs = ships["party"] != BLUE
    unseen = theirs & (contacts["track"][:, BLUE] != Track.IN_SIGHT)
    hidden = unseen | (theirs & (contacts["masked"][:, BLUE] > 0))

    def change(column, chosen):
        column[chosen] = dice.integers(0, 2, column[chosen].shape)

    for kind, records in batch.arrays.items():
        if issubclass(kind, ShipRecord) and kind not in (Ship, Contact):
            for field in kind.dtype.names:
                # That a ship in sight is in irons shows, whatever she is.
                chosen = theirs if issubclass(kind, OrderRecord) else unseen if field == "irons" else hidden
                change(records[field][0], chosen)
    for field in ("q", "r", "heading", "speed", "hull", "hull_full", "hands", "reach"):
        change(batch[Ship][field][0], hidden)
    batch[Ship]["fate"][0][unseen] = dice.choice([Fate.AFLOAT, Fate.AWAITED, Fate.SUNK], unseen.sum())
    for gauge in recorder.simulator.plan.gauges:
        column, seen = batch[gauge.record][gauge.field][0], story.readout(gauge.name).seen
        if seen == "whether":
            column[theirs & (column > 0)] = 7
        elif not seen:
            change(column, theirs)
    return hidden.sum()


@pytest.mark.parametrize("rules", RULESETS)
def test_captains_orders_do_not_depend_on_what_their_side_cannot_know(rules):
    hidden = orders = 0
    for seed in (1, 2):
        recorder, dice = Recorder(Simulator(resolve(foggy_scenario(rules, seed))), seed), np.random.default_rng(seed)
        blind = recorder.simulator.blind_orders(BLUE)
        recorder.simulator.orders, everyone = [blind.phase], recorder.simulator.orders
        while not recorder.over and recorder.round < 8:
            before = blues_orders(recorder)
            with recorder.trying():
                hidden += scramble(recorder, dice)
                assert blues_orders(recorder) == before
            orders += len(json.loads(before))
            recorder.play({"orders": recorder.captains_orders(everyone)})
    assert hidden >= 10 and orders >= 10


def ambush(rules):
    """Blue sees only a trader, who holds her course. Red's other ship is far off."""
    small, *_, great = sorted(
        printed_rulebook(rules).types, key=lambda name: printed_rulebook(rules).vessel_of(name).hull
    )
    still = [{"round": 1, "speed": 0, "fire": "hold"}, {"round": 99}]
    trader = ship(great, "Wolf", (0, 25), start="hove-to", appears_as={"type": small, "name": "Lamb"}, orders=still)
    sides = [
        {"name": "Blue", "ships": [ship(great, "Us")]},
        {"name": "Red", "ships": [trader, ship(great, "Lurker", (300, 300))]},
    ]
    return {"rules": rules, "visibility": 30, "wind": {"from": "N"}, "sides": sides}, small


def changes_of(document, small):
    def changed(change):
        other = copy.deepcopy(document)
        change(other, other["sides"][1], *other["sides"][1]["ships"])
        return other

    yield changed(lambda whole, red, wolf, lurker: wolf.update(type=small, name="Tiger", crew="good"))
    yield changed(lambda whole, red, wolf, lurker: lurker.update(type=small, name="Skulker", at=[-200, 90], arrives=2))
    yield changed(
        lambda whole, red, wolf, lurker: red.update(name="Black", objective={"reach": [900, 9]}, doctrine="line")
    )
    yield changed(lambda whole, red, wolf, lurker: red["ships"].append(ship(small, "Third", (0, 3), arrives=50)))
    yield changed(lambda whole, red, wolf, lurker: whole.update(description="Wolf is no trader."))


def all_that_blue_is_shown(document):
    recorder = Recorder(Simulator(resolve(document)), 1)
    orders = []
    for _ in range(2):
        orders.append(blues_orders(recorder))
        recorder.play({"orders": recorder.captains_orders() | {"Us": {"fire": False}}})
    view, seat = as_known_to(log_of(recorder), "Blue"), Seat(Session(recorder, None, ["Us"]), "Blue")
    assert [each["name"] for each in view.header["ships"]] == ["Us", "Lamb"]
    shown = [orders, view.summary(), contents_of(view, None, None), seat.hint(), list(advice_for(seat, "Us"))]
    return b"".join(map(encoded, [view.header, *lines_of(view)])), json.dumps(shown)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_side_is_shown_the_same_bytes_whatever_is_hidden_from_it(rules):
    document, small = ambush(rules)
    shown = all_that_blue_is_shown(document)
    for other in changes_of(document, small):
        assert all_that_blue_is_shown(other) == shown
    # The comparison can fail: what Blue can see does change it.
    document["sides"][1]["ships"][0]["at"] = [1, 25]
    assert all_that_blue_is_shown(document) != shown


@pytest.mark.parametrize("rules", RULESETS)
def test_a_seat_can_be_asked_anything_in_any_round_and_names_no_ship_that_it_has_not_seen(rules, capsys):
    recorder = Recorder(Simulator(resolve(foggy_scenario(rules, 5))), 1)
    seat = Seat(Session(recorder, None, ["Blue 0"]), "Blue")
    seen = {given.name for given in recorder.setup.ships if given.side == BLUE}
    seen |= set(names_in(recorder.setup.sides[BLUE].objective.take))  # its own orders name these
    for _ in range(4):
        sheets = dict(zip(recorder.setup.known["ships"], recorder.rounds[-1]["ships"], strict=True))
        seen |= {name for name, sheet in sheets.items() if "Blue" in sheet["seen_by"] and "seems" not in sheet}
        screen.show_round(seat, next(iter(seat.commanded()), None), 0)
        screen.show_fleet(seat, None)
        shown = capsys.readouterr().out + json.dumps([seat.hint(), seat.log().header, *lines_of(seat.log())])
        assert {name for name in sheets if name in shown} == seen
        if not recorder.over:
            seat.play_round(lambda roll: [])
