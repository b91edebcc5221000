"""Real dice. A round is tried until it comes to a roll that a player makes; that is filled in, and so on."""

from collections.abc import Callable
from functools import partial
from typing import cast

from attrs import field, frozen

from navalsim.battle.recorder import Recorder
from navalsim.errors import InputError
from navalsim.inputs.values import throw_of
from navalsim.logs.types import Die, Inputs, Values, values_of
from navalsim.telling.library import rolls_for
from navalsim.telling.rolls import RollTelling, undescribed


@frozen
class Roll:
    """A run of like dice that a round calls for."""

    ship: str | None  # who rolls
    purpose: str
    die: str
    count: int
    what: str  # such as "to stay afloat"
    logged_under: str | None  # a saving throw is one of the caster's dice there
    needs: Callable[[], str] = field(eq=False)  # such as "she sinks on 15 or less". It may try the round again

    def __str__(self) -> str:
        dice = f"{self.count} x {self.die}" if self.count > 1 else self.die
        return f"{self.ship or 'The referee'} rolls {dice} {self.what}"

    def question(self) -> str:
        """Whose roll it is, what for, and what is needed."""
        return f"{self}: {needs}." if (needs := self.needs()) else f"{self}."

    def check(self, faces: list[int]) -> None:
        throw = throw_of(self.die) if not self.die.startswith("d") else None
        least, most = (throw.dice, throw.dice * throw.sides) if throw else (1, int(self.die[1:]))
        if wrong := [face for face in faces if not least <= face <= most]:
            raise InputError(f"{self}, which gives {least} to {most}, not {wrong[0]}")


# Gives the faces of a roll's first dice. Any that it leaves are the program's to roll.
Roller = Callable[[Roll], list[int]]


def dice_for(recorder: Recorder, inputs: Inputs, roller: Roller) -> list[Die]:
    """The `dice` input of the next round. Dice are called for in the order that the rules come to them."""
    given: list[Die] = []
    asked: set[tuple[str | None, str, int]] = set()
    described = rolls_for(recorder.setup.book.name)
    while True:
        so_far = inputs | {"dice": given}
        events = _events_of(recorder, so_far)
        for place, event in enumerate(events):
            if event["kind"] != "roll":
                continue
            ship, purpose, first = event["ship"], event["roll"], event["index"]
            indexes = [n for n in range(first, first + len(event["faces"])) if (ship, purpose, n) not in asked]
            if not indexes:
                continue
            asked.update((ship, purpose, index) for index in indexes)
            telling = described.get(purpose) or undescribed(purpose)
            outcome = partial(_outcome_of, recorder, so_far, events, place, telling)
            who = outcome().get(telling.made_by, ship) if telling.made_by else ship
            needs = partial(_needed, recorder, telling, outcome)
            if faces := roller(Roll(who, purpose, event["die"], len(indexes), telling.what, ship, needs)):
                given = given + [_die(event, index, face) for index, face in zip(indexes, faces, strict=False)]
                break
        else:
            return given


def _events_of(recorder: Recorder, inputs: Inputs) -> list[Values]:
    with recorder.trying():
        return list(map(values_of, recorder.play(inputs)["events"]))


def _die(roll: Values, index: int, face: int) -> Die:
    whose = {"ship": roll["ship"]} if roll["ship"] else {}
    return cast(Die, {"roll": roll["roll"], **whose, "index": index, "face": face})


def _outcome_of(recorder: Recorder, inputs: Inputs, events: list[Values], place: int, telling: RollTelling) -> Values:
    """The event that comes of the roll at this place. If only some faces bring one about, one of those is tried."""
    roll = events[place]
    if telling.face:
        events = _events_of(recorder, inputs | {"dice": [*inputs["dice"], _die(roll, roll["index"], telling.face)]})
    return telling.event_in(events[place:], roll["ship"])


def _needed(recorder: Recorder, telling: RollTelling, outcome: Callable[[], Values]) -> str:
    """Nothing in a battle with secrets: it is worked out from the truth, so it might give a disguise away."""
    return "" if recorder.setup.has_secrets else telling.needed(recorder.setup.document["tables"], outcome())


@frozen
class Thrown:
    """Faces typed ahead of time, each waiting for the next such roll."""

    faces: dict[tuple[str | None, str], list[int]]

    def copy(self) -> "Thrown":
        return Thrown({key: list(faces) for key, faces in self.faces.items() if faces})

    def take(self, roll: Roll) -> list[int]:
        """Faces that the die cannot show are thrown away, with an InputError."""
        waiting = self.faces.pop(key := (roll.ship, roll.purpose), [])
        roll.check(waiting[: roll.count])
        if waiting[roll.count :]:
            self.faces[key] = waiting[roll.count :]
        return waiting[: roll.count]
