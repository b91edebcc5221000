"""Rows, tallies and reports where allies win together and prizes change hands."""

import pytest

import navalsim
from navalsim.views.studies.balance import report_of
from tests.mechanics.outcome.cases import side
from tests.support.harness import ship

BATTLES = 40


@pytest.fixture(scope="module")
def setup():
    lamb = ship("cargo-medium", "Lamb", (10, 4), orders=[{"round": 1, "strike": True}], people=[{"name": "Mira"}])
    sides = [
        side("Navy", ship("frigate", "Warden", (-14, 4)), allies=["Guild"]),
        side("Guild", lamb, objective={"protect": "Lamb", "reach": [90, 4]}),
        side("Pirates", ship("sloop-medium", "Wolf", (13, 2), "S"), prizes=True),
        side("Islanders", ship("sloop-small", "Dab", (0, -40)), neutral=True),
    ]
    events = [{"round": 4, "wind": {"force": 5}}]
    return navalsim.build({"wind": {"from": "N", "force": 4}, "max_rounds": 80, "events": events, "sides": sides})


@pytest.fixture(scope="module")
def result(setup):
    return navalsim.balance(setup, battles=BATTLES, seed=1, workers=1, find="winner = Navy", limit=BATTLES)


def test_each_ally_has_the_wins_of_both(result):
    found = result.summary()
    wins = {each["name"]: each["wins"] for each in found["sides"]}
    assert wins["Navy"] == wins["Guild"] == found["find"]["matches"] > 0 == wins["Islanders"]
    assert wins["Navy"] + wins["Pirates"] + found["draws"] + found["unfinished"] == BATTLES
    assert found["alliances"] == [["Guild", "Navy"]]


def test_the_report_gives_allies_one_line_and_a_neutral_none(result):
    labels = [row[0] for row in report_of(result).sections[0].rows]
    assert labels == ["Guild and Navy won", "Pirates won", "Drawn", "Unfinished"]


def test_a_study_has_the_battles_that_are_played_singly(setup, result):
    won = {line["battle"]: line["rounds"] for line in result.summary()["find"]["battles"]}
    logs = {number: navalsim.run(setup, 1, number) for number in range(4)}
    assert all("manned" in [event["kind"] for event in log.rounds[2]["events"]] for log in logs.values())
    singly = {number: log.last_round for number, log in logs.items() if "Navy" in log.result.get("winners", ())}
    assert singly == {number: rounds for number, rounds in won.items() if number < 4}
