"""Seeded random scenarios: crowded, mixed, and with anything that a scenario can have."""

import random

from navalsim import grid
from navalsim.errors import InputError
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import GRADES, printed_rulebook
from navalsim.scenario.model import DOCTRINES
from navalsim.scenario.resolve import resolve

RULESETS = ruleset_names()


def random_scenario(rules, seed):
    dice = random.Random(f"{rules} {seed}")
    for _ in range(200):
        document = _attempt(dice, printed_rulebook(rules), seed)
        try:
            resolve(document)
        except InputError:
            continue
        return document
    raise AssertionError(f"no legal scenario for {rules}")


def _attempt(dice, book, seed):
    places = dice.sample([[column, row] for column in range(16) for row in range(16)], 20)
    sides = [{"name": name, "ships": []} for name in ("Blue", "Red", "Green")[: dice.randint(2, 3)]]
    for side in sides:
        for number in range(dice.randint(1, 5)):
            side["ships"].append({"name": f"{side['name']} {number}", "at": places.pop(), **_ship(dice, book)})
    if seed % 3 == 2:
        target = {"escape": True}, {"reach": [40, 8]}, {"survive": 40}, {"protect": "Blue 0"}, {"take": "Red 0"}
        sides[0]["objective"] = dice.choice(target)
        sides[-1]["ships"][-1]["arrives"] = dice.randint(1, 9)
    wind = {"from": "random", "gusts": dice.random() < 0.3, "shifting": dice.random() < 0.3}
    if dice.random() < 0.5:
        wind["force"] = dice.randint(book.forces[0], min(book.forces[1], 11))
    return {"rules": book.name, "max_rounds": 150, "wind": wind, "sides": sides, "map": _map(dice) if seed % 2 else {}}


def _ship(dice, book):
    ship = {
        "type": dice.choice(list(book.types)),
        "heading": dice.choice(grid.COMPASS),
        "captain": dice.choice(["veteran", "veteran", "random"]),
        "doctrine": dice.choice(["auto", "auto", *DOCTRINES]),
        "crew": dice.choice([*GRADES, "random"]),
    }
    if book.name == "high-seas":
        ship |= {"maintenance": "random", "boarding_nets": dice.random() < 0.2}
        if book.types[ship["type"]].get("ram"):
            ship |= {fitting: dice.random() < 0.4 for fitting in ("corvus", "harpax", "fire_pots")}
        if dice.random() < 0.1:
            ship["type"] = dice.choice(list(book.types.unlisted))
            ship = {key: value for key, value in ship.items() if key not in ("corvus", "harpax", "fire_pots")}
    return ship


def _map(dice):
    rows = ["".join(dice.choices(".#*sm12", [80, 3, 2, 2, 1, 2, 2], k=30)) for _ in range(30)]
    drawn = {"rows": rows, "at": [-7, -7]} if dice.random() < 0.3 else {"patches": [{"at": [-7, -7], "rows": rows}]}
    if dice.random() < 0.5:
        drawn |= {"tide": {"feet": 8, "rounds": 60}, "current": {"to": dice.choice(grid.COMPASS), "speed": 0.6}}
    return drawn
