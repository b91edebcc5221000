import threading

import pytest

from navalsim.play.web.server import Server
from tests.play.web.served import Game, in_a_process
from tests.views.page.conftest import browser  # noqa: F401


@pytest.fixture
def servers(monkeypatch):
    """The command returns once it has printed its links, and its server goes on in a thread. Gives what stops each."""
    stops, run = [], Server.run_table

    def run_aside(server):
        (thread := threading.Thread(target=run, args=[server])).start()
        stops.append(lambda: (setattr(server, "should_exit", True), thread.join()))

    monkeypatch.setattr(Server, "run_table", run_aside)
    yield stops
    for stop in stops:
        stop()


@pytest.fixture
def serve(shell, servers, capsys):
    """Whatever a test asks of a game, the server may print no traceback."""
    games = []

    def start(line, *more, apart=False):
        if apart:
            games.append(in_a_process(*line.split(), *more, "--port", "0"))
        else:
            games.append(Game(shell.prints(f"serve {line}", *more, "--port", "0", "--json"), servers[-1]))
        return games[-1]

    yield start
    for game in games:
        game.stop()
    assert "Traceback" not in capsys.readouterr().err
