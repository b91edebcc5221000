"""Finding one's way about the page, on small screens too; sharing it; and following a game on it."""

import copy
import itertools
import subprocess
import sys

import pytest

from navalsim.logs.log import Log
from navalsim.views.page import write_page
from tests.views.page.battles import duel, played
from tests.views.page.viewer import Viewer


def up_to(round):
    return Log(duel().header, duel().rounds[: round + 1], None)


def test_the_story_can_be_narrowed_to_one_ship_and_widened_again(watch):
    log = played("sea-monster")
    viewer, name = watch(log), log.header["ships"][0]["name"]
    story = viewer.page.locator("#story [data-line]")
    everyones = story.all_text_contents()
    viewer.press("n").click("#her-story")
    assert story.all_text_contents() == [line for line in everyones if name in line] != everyones
    assert all(name in mark.get_attribute("title") for mark in viewer.page.locator("#marks button").all())
    viewer.page.select_option("#about", label="Every ship")
    assert story.all_text_contents() == everyones


@pytest.mark.parametrize(("width", "height"), [(740, 340), (568, 320), (844, 390), (360, 640)])
def test_the_chart_and_every_control_are_on_a_phones_first_screen(watch, width, height):
    viewer = watch(duel(), width=width, height=height)
    for part in ("#chart", "#play", "#forward", "#speed", "#ask", "#slider", "#zoom-out", "#ships-tab"):
        box = viewer.page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height, part
    assert viewer.page.locator("#chart").bounding_box()["height"] >= 190
    assert viewer.page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_phone_the_first_ram_keeps_its_mark_among_weightier_events(watch):
    log = copy.deepcopy(duel())
    ours, theirs = (ship["name"] for ship in log.header["ships"])
    ram = {"kind": "rammed", "ship": ours, "target": theirs, "where": "side", "damage": 1, "percent": 5}
    log.rounds[1]["events"] += [ram, {"kind": "boarded", "ship": ours, "target": theirs}]
    log.rounds[2]["events"] += [ram | {"damage": 30}, {"kind": "struck", "ship": theirs}]
    viewer = watch(log, width=360)
    marks = viewer.page.locator("#marks button").all()
    assert [mark.locator(".icon").get_attribute("class") for mark in marks[:3]] == [
        "icon ram",
        "icon board",
        "icon flag",
    ]
    lefts = [mark.bounding_box()["x"] for mark in marks]
    assert lefts[0] >= 0 and all(after - before > 21.9 for before, after in itertools.pairwise(lefts))
    assert viewer.click("#marks button").round == 1


def test_a_page_on_disk_is_shared_as_a_copy_that_opens_at_the_round(browser, tmp_path):
    page = browser.new_page()
    write_page(up_to(5), tmp_path / "live.html", live=True)
    viewer = Viewer(page, tmp_path / "live.html", "#round=3")
    with page.expect_download() as download:
        viewer.click("#link")
    assert download.value.suggested_filename == f"{duel().header['name']}, round 3.html"
    download.value.save_as(tmp_path / "sent.html")
    assert str(tmp_path) not in (tmp_path / "sent.html").read_text(encoding="utf-8")
    before = viewer.everything()
    assert Viewer(page, tmp_path / "sent.html", "").everything() == before
    page.close()


def test_a_page_on_the_web_is_shared_as_a_link(browser, tmp_path):
    page, address = browser.new_page(), "https://club.example/duel.html"
    write_page(up_to(5), tmp_path / "duel.html")
    page.route("**/*", lambda route: route.fulfill(path=tmp_path / "duel.html"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{address}#round=3")
    page.click("#link")
    page.wait_for_selector("#link .done")
    assert page.evaluate("navigator.clipboard.readText()") == f"{address}#round=3"
    page.close()


def test_a_reload_brings_the_new_round_and_keeps_the_sheet_and_the_camera(watch):
    viewer = watch(up_to(2)).press("n", "n", "-", "Shift+ArrowLeft")
    frame, sheet = viewer.frame, viewer.text("#sheet h2")
    write_page(up_to(4), viewer.path)
    assert (viewer.reload().round, viewer.frame) == (4, frame)
    assert viewer.page.is_visible("#sheet h2") and sheet.startswith(viewer.text("#sheet h2")[:6])


def test_a_live_page_reloads_until_the_players_quit(browser, tmp_path):
    page, path = browser.new_page(), tmp_path / "table.html"
    page.clock.install()
    write_page(up_to(2), path, live=True)
    viewer = Viewer(page, path, "")
    play = [sys.executable, "-m", "navalsim", "play", "frigate-duel", "--html", path]
    subprocess.run(play, input=b"next\nquit\n", cwd=tmp_path, check=True, capture_output=True)
    with page.expect_navigation():
        page.clock.fast_forward(5_000)
    page.wait_for_selector("#rounds:text('of 1')")
    page.evaluate("window.stayed = true")
    page.clock.fast_forward(60_000)
    assert viewer.settle().page.evaluate("window.stayed")
    page.close()
