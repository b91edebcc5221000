"""Real dice. A round is tried until it comes to a roll that a player makes; that is filled in, and so on."""

from collections.abc import Callable
from typing import cast

from attrs import frozen

from navalsim.battle.recorder import Recorder
from navalsim.errors import InputError
from navalsim.inputs.values import throw_of
from navalsim.logs.types import Die, Inputs, Values, values_of


@frozen
class Roll:
    """A run of like dice that a round calls for."""

    ship: str | None
    purpose: str
    die: str
    count: int

    def __str__(self) -> str:
        dice = f"{self.count} x {self.die}" if self.count > 1 else self.die
        return f"{self.ship or 'The referee'} rolls {dice} for {self.purpose.replace('_', ' ')}"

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
    while True:
        with recorder.trying():
            events = recorder.play(inputs | {"dice": given})["events"]
        for event in map(values_of, events):
            if event["kind"] != "roll":
                continue
            ship, purpose, first = event["ship"], event["roll"], event["index"]
            indexes = [n for n in range(first, first + len(event["faces"])) if (ship, purpose, n) not in asked]
            asked.update((ship, purpose, index) for index in indexes)
            if indexes and (faces := roller(Roll(ship, purpose, event["die"], len(indexes)))):
                die: Values = {"roll": purpose, "ship": ship} if ship else {"roll": purpose}
                thrown = zip(indexes, faces, strict=False)
                given += [cast(Die, {**die, "index": index, "face": face}) for index, face in thrown]
                break
        else:
            return given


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
