"""One whole game in Firefox. Playwright cannot drive a stock one, so this needs Mozilla's `marionette_driver`."""

import os
import shutil
import subprocess
import time

import pytest

import navalsim
from tests.play.web.served import PATIENCE

PREFERENCES = {"marionette.port": 0, "ui.prefersReducedMotion": 1}


def wait_until(so):
    deadline = time.monotonic() + PATIENCE
    while not (found := so()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason="needs `pip install marionette_driver`")
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {value});' for name, value in PREFERENCES.items()))
    command = [program, "--marionette", "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            port = profile / "MarionetteActivePort"
            session = driver.Marionette(port=int(wait_until(lambda: port.exists() and port.read_text())))
            session.start_session()
            yield session
            session.delete_session()
        finally:
            process.terminate()


def test_a_whole_battle_is_played_and_its_log_verifies(serve, firefox, shell):
    game, windows = serve("frigate brig --range 4 --human all --seed 1 --log game.jsonl"), {}
    for seat, width in (("referee", 1000), ("Blue", 500), ("Red", 1000)):
        windows[seat] = firefox.open(type="window")["handle"]
        firefox.switch_to_window(windows[seat])
        firefox.set_window_rect(width=width, height=800)
        firefox.navigate(game.links[seat])

    def find(seat, selector):
        firefox.switch_to_window(windows[seat], focus=False)
        return wait_until(lambda: firefox.find_elements("css selector", selector))[0]

    find("Blue", "#rose g:not(.barred) .rounds").click()
    heading = find("Blue", "#given [data-key=steer]").text.split()[-1]
    for seat in ("Blue", "Red"):
        find(seat, "#main:enabled").click()
    for seat in ("Blue", "Red"):
        find(seat, 'body:not([data-turn="1"])[data-running="false"] [data-key="Hand her to her captain"]').click()
        find(seat, '[data-key="Take command"]')
    while (body := find("referee", '[data-running="false"]')).get_attribute("data-over") == "false":
        turn = body.get_attribute("data-turn")
        find("referee", "#main:enabled")
        find("referee", '[data-key="Run on"]').click()
        find("referee", f'body:not([data-turn="{turn}"])')

    log = navalsim.read_log("game.jsonl")
    assert log.rounds[1]["inputs"]["orders"]["Blue frigate"] == {"steer": heading}
    for seat in windows:
        find(seat, f'[data-over="true"] #slider[aria-valuenow="{log.last_round}"]')
        assert log.result["winner"] in find(seat, "#verdict").text
    shell.prints("replay game.jsonl --verify")
