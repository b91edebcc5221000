"""Who is left after a battle, in what state, and in whose hands."""

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, evolve

from navalsim.inputs.loading import keys_of
from navalsim.inputs.names import possessive
from navalsim.logs.log import Log
from navalsim.logs.sides import friends_of
from navalsim.logs.types import Document, Gauges, Sheet
from navalsim.scenario.model import MOST_PEOPLE, History, Person
from navalsim.scenario.setup import Setup, ShipSetup

_GONE = ("sinking", "sunk")
_GIVEN_UP = ("crippled", "struck", "captured")


@define
class Survivor:
    given: ShipSetup  # as she began the battle
    first: Sheet  # her sheets at its start and its end
    last: Sheet
    side: str
    hands: int
    crew: str
    history: History
    damage: Document = Factory(dict)  # the next scenario's
    stats: Document = Factory(dict)  # those that the battle or time has changed or settled
    people: list[Person] = Factory(list)
    prize: bool = False
    news: list[str] = Factory(list)
    cost: int = 0

    @property
    def gauges(self) -> Gauges:
        gauges: Gauges = self.last["gauges"]
        return gauges


def survivors_of(log: Log, setup: Setup, round: int) -> tuple[list[Survivor], list[str]]:
    """The ships that go on, and news of the named people who do not."""
    winner = log.result["winner"] if log.result and round == log.last_round else None
    sheets = list(zip(setup.ships, log.rounds[0]["ships"], log.rounds[round]["ships"], strict=True))
    survivors = []
    for given, first, last in sheets:
        home, given_up = setup.sides[given.side].name, last["fate"] in _GIVEN_UP
        side = last.get("side", home)
        if (
            last.get("reserve")
            or last["fate"] in _GONE
            or not last["hull"][0]
            or (given_up and given.vessel.shape == "monster")
        ):
            continue
        crew = last["gauges"].get("crew", given.entry.crew)
        survivor = Survivor(given, first, last, side, last["hands"][0], crew, given.entry.history)
        if given_up and winner and winner not in friends_of(log.header, side):
            retaken = winner in friends_of(log.header, home)
            survivor.side, survivor.prize = home if retaken else winner, True
        elif side not in friends_of(log.header, home):
            survivor.news.append(f"once {possessive(home)}")
        survivor.damage = _damage(setup, survivor)
        if first["gauges"].get("ram") == "yes":
            survivor.stats["ram"] = last["gauges"]["ram"] == "yes"
        survivors.append(survivor)
    for prize in sorted((each for each in survivors if each.prize), key=lambda each: each.given.name):
        _man(prize, survivors, setup)
    survivors = [survivor for survivor in survivors if survivor.hands > 0]
    people = {person.name: person for ship in setup.ships for person in ship.people}
    news = [
        line
        for given, _, last in sheets
        if not last.get("reserve")
        for line in _berth_people(given, last, survivors, setup, people)
    ]
    return survivors, news


def _damage(setup: Setup, survivor: Survivor) -> Document:
    """A key of `damage` is filled from the gauge of its name: a count, or what is left of a full value."""
    damage: Document = {"hull": survivor.last["hull"][1] - survivor.last["hull"][0]}
    for key in keys_of(setup.book.damage):
        value: Any = survivor.gauges.get(key)
        if isinstance(value, list):
            damage[key] = getattr(survivor.given.damage, key) + survivor.first["gauges"][key][0] - value[0]
        elif value is not None:
            damage[key] = value
    return damage


def _man(prize: Survivor, survivors: list[Survivor], setup: Setup) -> None:
    """Her own people are prisoners. Her crew comes from the victor who has most hands."""
    friends = setup.alliance(setup.known["sides"].index(prize.side))
    victors = [each for each in survivors if each.side in friends and not each.prize]
    victors = [each for each in victors if each.given.vessel.shape != "monster"]
    prize.hands = 0
    if victors:
        victor = max(victors, key=lambda each: (each.hands, each.given.name))
        wanted = max(1, prize.first["hands"][1] * setup.table("carry_over", "prize_crew_percent") // 100)
        prize.hands = min(wanted, -(-(victor.hands - 1) * setup.table("carry_over", "spared_percent") // 100))
        victor.hands, prize.crew, prize.side = victor.hands - prize.hands, victor.crew, victor.side
        prize.news.append(f"a prize, with {prize.hands} hands from {victor.given.name}")


def _berth_people(
    given: ShipSetup, last: Sheet, survivors: list[Survivor], setup: Setup, people: dict[str, Person]
) -> Iterator[str]:
    """The shipwrecked are picked up by a ship of their side, and prisoners are freed if theirs is not kept."""
    for state in last.get("people", []):
        person, home = people[state["name"]], setup.sides[given.side].name
        side = home if state["fate"] == "prisoner" else last.get("side", home)
        own = [each for each in survivors if each.side in setup.alliance(setup.known["sides"].index(side))]
        berths = [each for each in own if each.given is given]
        if last["fate"] in _GONE:
            berths = [each for each in own if len(each.last.get("people", ())) + len(each.people) < MOST_PEOPLE]
        if state["fate"] in ("fallen", "drowned"):
            yield f"{person.name} has {state['fate']}."
        elif not berths:
            yield f"{person.name} is {'adrift' if last['fate'] in _GONE else 'a prisoner'}."
        else:
            berth = min(berths, key=lambda each: (each.side != side, each.prize, each.given.name))
            berth.people.append(evolve(person, wounds=person.hits - state["hits"][0]))
            berth.news += [f"picked up {person.name}"] * (berth.given is not given)
