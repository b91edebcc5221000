#!/usr/bin/env python3
"""What a frame of the replay page costs in a fleet action, against a duel. It needs Playwright and Chromium.

Each page plays 15 seconds of its fighting, on a clock that gives both the same frames. The cost is the CPU time of
the page's own thread: script, style, layout and paint.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from report import against, heading, row

import navalsim
from navalsim.views.page import write_page

BAR = 2.5
FIRST_ROUND, FRAMES, REPEATS = 10, 150, 3
# Each frame is 0.1 s after the last, however long it really took.
CLOCK = """{
    const real = requestAnimationFrame;
    window.drawn = 0;
    window.requestAnimationFrame = (draw) => real(() => draw(100 * drawn++));
}"""
PLAY = """(frames) => new Promise((done) => {
    const until = drawn + frames, timer = setInterval(() => drawn >= until && done(clearInterval(timer)), 100);
})"""


def milliseconds_a_frame(page: Page, path: Path) -> float:
    page.goto("about:blank")
    page.goto(f"{path.as_uri()}#round={FIRST_ROUND}")
    page.wait_for_selector("body[data-settled=true]")
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read() -> tuple[float, int]:
        metrics = {metric["name"]: metric["value"] for metric in meter.send("Performance.getMetrics")["metrics"]}
        return metrics["TaskDuration"], page.evaluate("drawn")

    before = read()
    page.keyboard.press(" ")
    page.evaluate(PLAY, FRAMES)
    after = read()
    return 1000 * (after[0] - before[0]) / (after[1] - before[1])


def compare(*paths: Path) -> list[float]:
    with sync_playwright() as running:
        page = running.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1280, "height": 800})
        page.add_init_script(CLOCK)
        trials = [[milliseconds_a_frame(page, path) for path in paths] for _ in range(REPEATS)]
    return [statistics.median(costs) for costs in zip(*trials, strict=True)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{name}.html" for name in ("frigate-duel", "fleet-action")]
        for path in paths:
            write_page(navalsim.run(path.stem, seed=1), path)
        duel, fleet = compare(*paths)
    heading("Frame", "Duel, ms", "Fleet of 50, ms", "Ratio", "Bar")
    row(
        "replay page", f"{duel:.1f}", f"{fleet:.1f}", f"{fleet / duel:.1f}", against(f"under {BAR}", fleet / duel < BAR)
    )
