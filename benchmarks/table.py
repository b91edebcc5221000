#!/usr/bin/env python3
"""At a served table of 12 players, the time from the last "ready" until every screen has the new round.

Each player has one ship, and is an HTTP client on loopback. The ratio is to the time that the same round takes with
no table. When they are busy, all have just asked for the menu of their orders, which is the slowest thing to ask.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from report import heading, row, simulator_of

import navalsim
from navalsim.battle.recorder import Recorder

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.play.web.served import in_a_process

ROUNDS = 6
BATTLES = {"6 frigates a side": ("6 frigate", "6 frigate"), "fleet-action": ("fleet-action",)}


def waits_at(words, log):
    """Seconds for each round. The players are busy in every other one."""
    setup = simulator_of(*words).setup
    ships = [name for side in (0, 1) for name in [ship.name for ship in setup.ships if ship.side == side][:6]]
    game = in_a_process(*words, "--human", ",".join(ships), "--seed", "1", "--port", "0", "--log", str(log))
    try:
        screens, waits = game.sit(*game.links), []
        players = screens[1:-1]
        players[0].does("prefer", every_round=True, dice=[])
        with ThreadPoolExecutor(len(players)) as pool:
            for round in range(2 * ROUNDS):
                *early, last = [player for player in players if player.status["ships"]]
                turn = last.status["turn"]
                for player in early:
                    player.does("ready", ready=True)
                asked = [pool.submit(player.ask, "menu", ship=player.ship) for player in early * (round % 2)]
                time.sleep(0.1)
                start = time.perf_counter()
                last.does("ready", ready=True)
                for screen in screens:
                    screen.at_rest_after(turn)
                waits.append(time.perf_counter() - start)
                for question in asked:
                    question.result()
        return waits
    finally:
        game.stop()


def rounds_alone(words, log):
    recorder, times = Recorder(simulator_of(*words), 1), []
    for record in navalsim.read_log(log).rounds[1:]:
        start = time.perf_counter()
        recorder.captains_orders()
        recorder.play(record["inputs"])
        times.append(time.perf_counter() - start)
    return times


heading("Battle, 12 players", "The round alone, ms", "To every screen, ms", "Ratio", "While they are busy, ms")
for title, words in BATTLES.items():
    with tempfile.TemporaryDirectory() as folder:
        waits = waits_at(words, log := Path(folder) / "game.jsonl")
        alone, idle, busy = map(statistics.median, (rounds_alone(words, log), waits[::2], waits[1::2]))
    row(title, round(1000 * alone), round(1000 * idle), f"{idle / alone:.1f}", round(1000 * busy))
