import base64
import json
import shutil

import pytest

from navalsim.views.page import export, write_page
from tests.views.page.viewer import Viewer

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


# For a module, not the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="the page tests need Playwright")
    with playwright.sync_playwright() as running:
        program = next(filter(None, map(shutil.which, (*BROWSERS, running.chromium.executable_path))), None)
        if not program:
            pytest.skip("the page tests need Chromium: install it, or run `playwright install chromium`")
        yield running.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def tab(browser):
    """Tests share one, because a new one takes longer than most tests do."""
    return browser.new_page()


@pytest.fixture
def watch(tab, tmp_path):
    """Opens a log's page, or some HTML. Whatever a test does with it, it may log no error and make no request."""
    opened, complaints, requests = [], [], []
    listeners = {
        "pageerror": lambda error: complaints.append(error.stack),
        "console": lambda message: complaints.append(message.text),
        "dialog": lambda dialog: (complaints.append(dialog.message), dialog.dismiss()),
        "request": lambda request: requests.append(request.url.partition("#")[0]),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(log, odds=None, round=None, link="", width=900, height=680, moving=False, page=tab):
        opened.append(tmp_path / f"replay-{len(opened)}.html")
        if isinstance(log, str):
            opened[-1].write_text(log, encoding="utf-8")
        else:
            write_page(log, opened[-1], odds, round)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion="no-preference" if moving else "reduce")
        return Viewer(page, opened[-1], link)

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert complaints == []
    assert set(requests) <= {path.as_uri() for path in opened}


@pytest.fixture
def host(tab, watch, tmp_path):
    """Opens another page, which imports the script as a module and hands it some contents."""

    def open_page(contents, moving=False):
        module = base64.b64encode(export.script().encode()).decode()
        start = f"""Object.assign(window, await import("data:text/javascript;base64,{module}"));
            replay.show({json.dumps(contents)});"""
        head = f'<!doctype html><meta charset="utf-8"><style>{export.style()}</style>'
        return watch(f'{head}<body>{export.markup()}<script type="module">{start}</script>', moving=moving)

    return open_page
