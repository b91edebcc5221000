"""Who is left after a battle, in what state, and in whose hands."""

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, evolve

from navalsim.inputs.loading import keys_of
from navalsim.logs.log import Log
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
        side, given_up = setup.sides[given.side].name, last["fate"] in _GIVEN_UP
        if last["fate"] in _GONE or not last["hull"][0] or (given_up and given.vessel.shape == "monster"):
            continue
        crew = last["gauges"].get("crew", given.entry.crew)
        survivor = Survivor(given, first, last, side, last["hands"][0], crew, given.entry.history)
        if given_up and winner not in (None, side):
            survivor.side, survivor.prize = winner, True
        survivor.damage = _damage(setup, survivor)
        if first["gauges"].get("ram") == "yes":
            survivor.stats["ram"] = last["gauges"]["ram"] == "yes"
        survivors.append(survivor)
    for prize in sorted((each for each in survivors if each.prize), key=lambda each: each.given.name):
        _man(prize, survivors, setup)
    survivors = [survivor for survivor in survivors if survivor.hands > 0]
    news = [line for given, _, last in sheets for line in _berth_people(given, last, survivors, setup)]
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
    victors = [each for each in survivors if each.side == prize.side and not each.prize]
    victors = [each for each in victors if each.given.vessel.shape != "monster"]
    prize.hands = 0
    if victors:
        victor = max(victors, key=lambda each: (each.hands, each.given.name))
        wanted = max(1, prize.first["hands"][1] * setup.table("carry_over", "prize_crew_percent") // 100)
        prize.hands = min(wanted, -(-(victor.hands - 1) * setup.table("carry_over", "spared_percent") // 100))
        victor.hands, prize.crew = victor.hands - prize.hands, victor.crew
        prize.news.append(f"a prize, with {prize.hands} hands from {victor.given.name}")


def _berth_people(given: ShipSetup, last: Sheet, survivors: list[Survivor], setup: Setup) -> Iterator[str]:
    """The shipwrecked are picked up by a ship of their side, and prisoners are freed if theirs is not kept."""
    own = [each for each in survivors if each.side == setup.sides[given.side].name]
    for person, state in zip(given.people, last.get("people", []), strict=True):
        berths = [each for each in own if each.given is given]
        if last["fate"] in _GONE:
            berths = [each for each in own if len(each.given.people) + len(each.people) < MOST_PEOPLE]
        if state["fate"] in ("fallen", "drowned"):
            yield f"{person.name} has {state['fate']}."
        elif not berths:
            yield f"{person.name} is {'adrift' if last['fate'] in _GONE else 'a prisoner'}."
        else:
            berth = min(berths, key=lambda each: (each.prize, each.given.name))
            berth.people.append(evolve(person, wounds=person.hits - state["hits"][0]))
            berth.news += [f"picked up {person.name}"] * (berth.given is not given)
