"""The page's script as a module of another page, showing a battle that grows."""

import copy
import json

import pytest

from navalsim.logs.log import Log
from navalsim.views.page.contents import Feed, contents_of
from tests.views.page.battles import broadside, duel, grappled_and_cut


def up_to(log, round):
    return Log(log.header, log.rounds[: round + 1], log.result if round == log.last_round else None)


@pytest.mark.parametrize("battle", [duel, grappled_and_cut])
def test_rounds_fed_one_at_a_time_add_up_to_the_whole_battle(battle):
    log, feed = battle(), Feed()
    parts = [feed.update(up_to(log, round)) for round in range(len(log.rounds))]
    assert [(part["first"], len(part["rounds"])) for part in parts] == [(round, 1) for round in range(len(parts))]
    for key in ("rounds", "lines", "strength"):
        assert [each for part in parts for each in part[key]] == contents_of(log)[key]


def test_a_feed_starts_again_after_an_undo_or_a_change_to_an_earlier_round():
    feed, changed = Feed(), copy.deepcopy(up_to(duel(), 3))
    changed.rounds[1]["ships"][0]["hull"][0] = 1
    logs = [up_to(duel(), 3), up_to(duel(), 2), up_to(duel(), 2), changed]
    assert [feed.update(log)["first"] for log in logs] == [0, 0, 3, 0]


def show(viewer, contents):
    shown = viewer.page.evaluate("(contents) => replay.show(JSON.parse(contents))", json.dumps(contents))
    viewer.settle()
    return shown


def test_a_page_that_grows_ends_as_one_that_was_opened_whole(watch, host):
    feed = Feed()
    viewer = host(feed.update(up_to(duel(), 0)), moving=True)
    viewer.page.select_option("#speed", "8")
    for round in (1, 2, 4):
        assert show(viewer, feed.update(up_to(duel(), round))) and viewer.round == round
    grown = viewer.everything()
    whole = watch(up_to(duel(), 4)).everything()
    assert [part for part in ("#stage", "header", "#graphs") if grown[part] != whole[part]] == []


def test_a_new_round_leaves_the_camera_the_sheet_and_a_reader_who_is_looking_back(host):
    feed = Feed()
    viewer = host(feed.update(up_to(duel(), 2))).press("n", "-")
    frame = viewer.frame
    show(viewer, feed.update(up_to(duel(), 3)))
    assert (viewer.round, viewer.frame, viewer.count("#sheet h2")) == (3, frame, 1)
    show(viewer.press("ArrowLeft"), feed.update(up_to(duel(), 4)))
    assert (viewer.round, viewer.text("#rounds")) == (2, "of 4")
    show(viewer, feed.update(up_to(duel(), 1)))
    assert (viewer.round, viewer.frame, viewer.count("#sheet h2")) == (1, frame, 1)


def test_rounds_that_do_not_follow_on_are_refused(host):
    feed = Feed()
    viewer = host(feed.update(up_to(duel(), 1)))
    feed.update(up_to(duel(), 2))
    assert not show(viewer, feed.update(up_to(duel(), 3))) and viewer.text("#rounds") == "of 1"


def test_another_page_can_draw_on_hexes_and_take_taps_and_drags(host):
    viewer = host(contents_of(broadside()))
    viewer.page.evaluate("""() => {
        window.heard = [];
        const hear = ({ hex, ship }) => heard.push([hex, ship]);
        replay.listen({ tap: hear, drag: (spot) => spot.ship === 0 && { drop: hear } });
        replay.overlay(({ place }) => svg("circle", { id: "buoy", cx: place([1, 1]).x, cy: place([1, 1]).y, r: 5 }));
        replay.redraw();
    }""")
    frame, mouse, buoy = viewer.settle().frame, viewer.page.mouse, viewer.page.locator("#buoy").bounding_box()
    assert (buoy["x"] + 5, buoy["y"] + 5) == pytest.approx(viewer.point_of((1, 1)), abs=0.5)
    mouse.click(*viewer.point_of((0, 3)))
    mouse.move(*viewer.point_of((0, 0)))
    mouse.down()
    mouse.move(*viewer.point_of((2, 1)))
    mouse.up()
    assert viewer.page.evaluate("heard") == [[[0, 3], 1], [[2, 1], None]]
    assert (viewer.settle().frame, viewer.count("#sheet h2")) == (frame, 0)
