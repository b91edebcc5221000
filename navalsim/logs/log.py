"""A battle's log in memory: the same plain data as its JSON Lines."""

from typing import Any

from attrs import frozen

FORMAT = 1
Data = dict[str, Any]


def fate_of(ship: Data, sheet: Data) -> str:
    """A sheet has one word for the end of a ship and of a creature."""
    return "slain" if ship.get("shape") == "monster" and sheet["fate"] in ("sinking", "sunk") else str(sheet["fate"])


@frozen
class Log:
    header: Data
    rounds: list[Data]  # round 0 is the set-up
    result: Data | None  # None if the log stops before the battle does

    @property
    def last_round(self) -> int:
        return len(self.rounds) - 1

    @property
    def beasts(self) -> list[str]:
        """The names of the monsters and bands of raiders."""
        return [ship["name"] for ship in self.header["ships"] if ship.get("shape") == "monster"]

    def summary(self, round: int | None = None) -> Data:
        """How things stood after a round, by default the last: what `--json` prints."""
        round = self.last_round if round is None else round
        standing = {"winner": None, "reason": "partial" if round == self.last_round else "in progress", "rounds": round}
        repairs = self._accounts(round, "repairs_due", cost=int, days=int, parts=dict)
        prizes = self._accounts(round, "prize_money", side=str, price=int, share=int)
        ships = [
            {
                **{key: ship[key] for key in ("name", "side", "type")},
                "fate": fate_of(ship, sheet),
                "hull_left": sheet["hull"][0],
                "hull": sheet["hull"][1],
                "hands_left": sheet["hands"][0],
                "hands": sheet["hands"][1],
                **{key: sheet[key] for key in ("at", "heading", "speed", "gauges")},
                "people": sheet.get("people", []),
                "repairs": repairs.get(ship["name"]),
                "prize": prizes.get(ship["name"]),
            }
            for ship, sheet in zip(self.header["ships"], self.rounds[round]["ships"], strict=True)
        ]
        outcome = self.result if self.result and round == self.last_round else standing
        about = {key: self.header[key] for key in ("name", "rules", "seed", "battle")}
        about["objectives"] = {side["name"]: side["objective"] for side in self.header["sides"]}
        return about | outcome | {"partial": self.result is None, "wind": self.rounds[round]["wind"], "ships": ships}

    def _accounts(self, round: int, kind: str, **shape: type) -> dict[str, Data]:
        """By ship, what a ruleset that keeps accounts has reckoned in the last round."""
        return {
            event["ship"]: {key: event[key] for key in shape}
            for event in self.rounds[round]["events"]
            if event["kind"] == kind and all(isinstance(event.get(key), wanted) for key, wanted in shape.items())
        }
