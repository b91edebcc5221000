"""What a served table sends to whom, and what it refuses."""

import json
import re
import socket
from types import SimpleNamespace
from typing import get_args
from urllib.parse import urlsplit

import pytest

import navalsim
from navalsim.play.web import app, guard, hub, listening, requests
from tests.play.web.served import fetch, play_a_turn

SEED = "16045690984503098046"
AMBUSH = """
name = "Dusk"
description = "Zanzibar is the password."
visibility = 14
max_rounds = 4
wind = { from = "N", force = 4 }
events = [{ round = 90, text = "Krakatoa erupts." }]

[[sides]]
name = "Blue"
ships = [{ name = "Valiant", type = "frigate", at = [0, 0], heading = "E" }]

[[sides]]
name = "Red"
objective = { reach = [777, 555] }
ships = [
  { name = "Jackal", type = "corvette", at = [12, 0], heading = "E", appears_as = { type = "cargo-medium", name = "Good Intent" } },
  { name = "Lurker", type = "brig", at = [431, 299], heading = "E" },
  { name = "Latecomer", type = "small sloop", at = [9, 9], heading = "E", arrives = 80 },
]
"""  # noqa: E501
SECRETS = ["Jackal", "corvette", "Lurker", "brig", "Latecomer", "sloop", "Zanzibar", "Krakatoa", SEED]
SECRETS += ["777,555", "777, 555", "431,299", '"within":37', "game.jsonl"]


def every_request(ship):
    details = {
        "ship": ship,
        "orders": {"speed": 1},
        "edit": {"ship": ship, "hull": 1},
        **dict.fromkeys(("taken", "ready", "every_round", "run_on", "held"), True),
        **dict.fromkeys(("dice", "faces"), ()),
        **dict.fromkeys(("number", "to"), 0),
        "rounds": 1,
    }
    for kind in get_args(requests.AnyRequest):
        yield kind, {"do": kind.__name__.lower()} | {key: details[key] for key in kind.__struct_fields__[1:]}


def found_in(client, secrets):
    sent = b"".join(client.received).decode().lower()
    return [secret for secret in secrets if re.search(rf"(?<![a-z]){re.escape(secret.lower())}(?![a-z])", sent)]


@pytest.fixture
def ambush(serve, shell):
    return serve(f"{shell.save('ambush.toml', AMBUSH)} --human all --seed {SEED} --log game.jsonl")


@pytest.fixture
def duel(serve):
    return serve("frigate frigate --human all --log game.jsonl")


def test_no_byte_sent_to_a_seat_holds_the_other_sides_secrets(ambush):
    referee, blue, red, screen = ambush.sit("referee", "Blue", "Red", "screen")
    blue.does("prefer", every_round=True, dice=[])
    while not blue.status["over"]:
        red.does("order", ship="Jackal", orders={"within": 37, "fire": False})
        blue.does("order", ship="Valiant", orders={"fire": "Good Intent", "speed": 1})
        for question in ("plan", "menu", "hint", "heed"):
            blue.does(question, ship="Valiant")
        blue.does("order", ship="Valiant", orders={"speed": 1})
        # A near miss of a hidden name must not be put right for her.
        for orders in ({"fire": "Jackel"}, {"ram": "Lurkr"}, {"follow": "Latecomr"}, {"cast": "x"}, {"fier": 1}):
            assert blue.ask("order", ship="Valiant", orders=orders)[0] == 422
        play_a_turn(blue, red)
    late = ambush.sit("Blue")
    for name in ("", "replay.js", "replay.css", *(path.name for path in app.ASSETS.glob("*.js"))):
        assert fetch(blue.url + name)[1] == fetch(red.url + name)[1] == fetch(referee.url + name)[1] != b""
    assert found_in(SimpleNamespace(received=[fetch(blue.url)[1]]), SECRETS) == []

    tokens = [link.split("/")[3] for link in ambush.links.values()]
    screen.until(lambda status: status["over"])
    for client in (blue, late, screen):
        assert found_in(client, [*SECRETS, *tokens]) == []
        assert [ship["name"] for ship in client.battle["ships"]] == ["Valiant", "Good Intent"]
    assert not any(record["orders"] for record in screen.battle["rounds"])
    # The search does find them where they belong.
    assert {"Jackal", "Lurker", "Zanzibar", "431,299", '"within":37', SEED} <= set(found_in(referee, SECRETS))


def test_an_enemys_orders_and_the_referees_rulings_send_a_player_nothing_at_all(ambush):
    referee, blue, red = ambush.sit("referee", "Blue", "Red")
    red.does("order", ship="Lurker", orders={"speed": 1})
    referee.does("rule", number=0, edit={"ship": "Lurker", "hull": 1})
    blue.does("ready", ready=True)
    blue.until(lambda status: status["ready"])
    assert [kind for kind, _ in blue.events] == ["battle", "status", "status"]


def test_the_referee_reveals_a_ship(ambush):
    referee, blue = ambush.sit("referee", "Blue")
    referee.does("rule", number=0, edit={"reveal": "Jackal"})
    referee.does("go", run_on=False)
    blue.until(lambda status: status["round"] == 2)
    assert found_in(blue, ["Jackal", "Lurker"]) == ["Jackal"]


def test_every_request_needs_a_token(duel):
    link = duel.links["referee"]
    root, token = link[: link.index("/", 8) + 1], link.split("/")[3]
    assert len(token) == 32
    for start in (root, f"{root}{token[:-1]}/", f"{root}{token}0/", f"{root}{'0' * 32}/", f"{root}%C3%A9/", f"{root}/"):
        for name in ("", "events", "table.js", "replay.js", "table.css"):
            assert fetch(start + name)[0] == 403
        for _, request in every_request("Blue frigate"):
            assert fetch(start + "ask", "POST", json.dumps(request | {"turn": 1}))[0] == 403


def test_a_seat_can_ask_nothing_that_is_anothers(ambush):
    referee, blue, red, screen = ambush.sit("referee", "Blue", "Red", "screen")
    refusals = set()
    for ship in ("Jackal", "Good Intent", "Lurker", "Latecomer", "No such ship"):
        for kind, request in every_request(ship):
            if issubclass(kind, requests.AboutShip):
                refusals.add(json.dumps(blue.ask(**request)))
    assert refusals == {json.dumps([403, {"error": "you have no such ship in action"}])}
    for kind, request in every_request("Valiant"):
        barred = [blue, red] if issubclass(kind, requests.RefereesAction) else [referee]
        barred += [red] * issubclass(kind, requests.AboutShip)
        assert [client.ask(**request)[0] for client in (*barred, screen)] == [403] * (len(barred) + 1)
    assert ambush.sit("referee").status["seats"][0]["orders"] == [{"ship": "Valiant", "orders": {}}]


def test_a_foreign_host_or_origin_is_refused_even_with_a_token(duel):
    link, port = duel.links["referee"], urlsplit(duel.links["referee"]).port
    go = json.dumps({"do": "go", "turn": duel.sit("referee").status["turn"], "run_on": False})
    hosts = ("example.invalid", f"example.invalid:{port}", f"127.0.0.1.example.invalid:{port}", "127.0.0.1:1", "")
    origins = ("null", "http://example.invalid", "http://127.0.0.1:1", f"https://127.0.0.1:{port}")
    for headers in [*({"Host": host} for host in hosts), *({"Origin": origin} for origin in origins)]:
        assert [fetch(link + name, headers=headers)[0] for name in ("", "events")] == [403, 403]
        assert fetch(link + "ask", "POST", go, headers)[0] == 403
    assert navalsim.read_log("game.jsonl").last_round == 0
    status, _, headers = fetch(link, headers={"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"})
    assert (status, headers["referrer-policy"]) == (200, "same-origin")
    assert "script-src 'self';" in headers["content-security-policy"]


def test_a_request_that_is_malformed_too_large_or_names_a_file_is_refused(duel):
    blue, referee = duel.sit("Blue", "referee")
    for body in (b"", b"[]", b"\xff", b'{"do": "save"}', b'{"do": "ready", "turn": 1, "ready": 1}', b"[" * 16_000):
        assert fetch(blue.url + "ask", "POST", body)[0] == 400
    assert blue.ask("ready", ready=True, log="other.jsonl")[0] == 400
    for value in ("", "x" * 9_000, 1e300, -1, [[1]], [], True):
        assert blue.ask("order", ship=blue.ship, orders={"speed": value})[0] == 422
        assert referee.ask("rule", number=0, edit={"ship": blue.ship, "at": value})[0] == 422
    # It is refused on its word, before any of it is sent.
    assert fetch(blue.url + "ask", "POST", headers={"Content-Length": str(app.MOST_BYTES + 1)})[0] == 413
    assert fetch(blue.url + "ask", "POST", iter([b" " * (app.MOST_BYTES + 1)]))[0] == 413
    for name in ("../game.jsonl", "..%2fapp.py", "game.jsonl.seats", "page.html"):
        assert fetch(blue.url + name)[0] == 404


def test_one_seats_flood_is_refused_and_does_not_stop_another(duel, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_A_SECOND", 0)
    statuses = [fetch(duel.links["Blue"] + "link.js")[0] for _ in range(guard.BURST + 2)]
    assert statuses == [200] * guard.BURST + [429] * 2
    assert fetch(duel.links["Red"])[0] == 200


def test_a_seats_oldest_screen_makes_way_for_one_too_many(duel):
    first, second, *_ = duel.sit(*["Blue"] * (hub.MOST_SCREENS + 1))
    first.until(lambda status: first.events[-1][0] == "replaced")
    second.does("ready", ready=True)
    assert second.until(lambda status: status["ready"])


def test_a_served_game_draws_a_seed_of_64_bits_and_listens_on_loopback(duel, monkeypatch):
    assert int(navalsim.read_log("game.jsonl").header["seed"]) > 2**32
    opened = listening.listen(None, 0, 0)
    assert [each.getsockname()[0] for each in opened.sockets] == ["127.0.0.1"]
    opened.sockets[0].close()
    assert urlsplit(duel.links["Blue"]).hostname == "127.0.0.1"


def test_only_an_address_on_a_private_network_is_opened(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", "203.0.113.9", ("fe80::1", 0, 2), "192.168.1.20"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in own])])
    assert listening.local_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_lan_shows_qr_codes_and_is_opened_again_only_on_the_same_network(serve, servers, shell, monkeypatch):
    stand_in = ["127.0.0.2"]
    try:
        socket.create_server((stand_in[0], 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    monkeypatch.setattr(listening, "local_addresses", lambda: stand_in)
    printed = shell.prints("serve frigate brig --lan --port 0 --log game.jsonl")
    links = re.findall(r"http://127\.0\.0\.2:\d+/\w+/(?=\n[█▀▄]{30})", printed)
    assert [fetch(link)[0] for link in links] == [200] * 3
    servers[-1]()

    again = serve("game.jsonl")
    assert list(again.links.values()) == links
    again.stop()
    stand_in.clear()
    assert "no local network" in shell.refuses("serve game.jsonl --lan")
    elsewhere = serve("game.jsonl")
    assert urlsplit(elsewhere.links["Blue"]).hostname == "127.0.0.1"
    busy = urlsplit(elsewhere.links["Blue"]).port
    assert "it is in use" in shell.refuses(f"serve frigate brig --port {busy} --log other.jsonl")
