"""A served game as its players reach it: by its links, over HTTP."""

import http.client
import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

PATIENCE = 120  # seconds


def fetch(url, method="GET", body=None, headers=None):
    """The status, the body and the headers."""
    link = urlsplit(url)
    connection = http.client.HTTPConnection(link.netloc, timeout=PATIENCE)
    try:
        connection.request(method, link.path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


class Client:
    """One seat's screen, without a browser. It keeps every byte that it is sent."""

    def __init__(self, url):
        self.url, self.received, self.events, self.status = url, [], [], None
        self._news, link = threading.Condition(), urlsplit(url)
        connection = http.client.HTTPConnection(link.netloc)
        connection.request("GET", link.path + "events")
        self._socket = connection.sock
        threading.Thread(target=self._listen, args=[connection.getresponse()], daemon=True).start()
        self.until(lambda status: True)

    def _listen(self, stream):
        with stream, suppress(OSError, http.client.HTTPException):
            while line := stream.readline():
                kind, value = line.split()[1].decode(), json.loads((data := stream.readline())[len("data:") :])
                stream.readline()
                with self._news:
                    self.received.append(line + data)
                    self.events += [(kind, value)] * (kind != "pulse")
                    self.status = value if kind == "status" else self.status
                    self._news.notify_all()

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def until(self, so):
        with self._news:
            assert self._news.wait_for(lambda: self.status and so(self.status), PATIENCE), self.status
            return self.status

    def at_rest_after(self, turn):
        return self.until(lambda status: status["turn"] > turn and not status["running"])

    def ask(self, do, **details):
        """The status and the answer."""
        request = json.dumps({"do": do, "turn": self.status["turn"], **details})
        status, body, headers = fetch(self.url + "ask", "POST", request)
        self.received.append(str(headers).encode() + body)
        return status, json.loads(body)

    def does(self, do, **details):
        status, answer = self.ask(do, **details)
        assert status == 200, answer
        return answer

    @property
    def ship(self):
        return self.status["ships"][0]["name"]

    @property
    def battle(self):
        """The latest that was sent whole, with the rounds and lines that have been added to it."""
        whole = {}
        for kind, sent in list(self.events):
            if kind == "battle":
                earlier = {key: whole[key] + sent[key] for key in ("rounds", "lines") if sent["first"]}
                whole = (whole if sent["first"] else {}) | sent | earlier
        return whole


class Game:
    def __init__(self, line, stop):
        self.links = {seat["name"]: seat["url"] for seat in json.loads(line)["seats"]}
        self._stop, self._clients = stop, []

    def sit(self, *names):
        self._clients += (clients := [Client(self.links[name]) for name in names])
        return clients if len(names) > 1 else clients[0]

    def stop(self):
        self._stop()
        for client in self._clients:
            client.close()


def in_a_process(*words):
    """`stop` kills it outright."""
    command = [sys.executable, "-m", "navalsim", "serve", *words, "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    game = Game(process.stdout.readline(), lambda: (process.kill(), process.wait(), process.stdout.close()))
    game.process = process
    return game


def play_a_turn(*players):
    """All say that they are ready. Gives the first one's status when play has stopped."""
    turn = players[0].status["turn"]
    for player in [player for player in players if player.status["ships"]] or players[:1]:
        player.does("ready", ready=True)
    return [player.at_rest_after(turn) for player in players][0]  # noqa: RUF015
