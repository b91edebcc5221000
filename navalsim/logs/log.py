"""A battle's log in memory: the same plain data as its JSON Lines."""

from typing import cast

from attrs import frozen

from navalsim.drawable import Drawable
from navalsim.logs.sides import side_of
from navalsim.logs.types import Header, Result, Round, Sheet, ShipHeader, Summary, Values, values_of
from navalsim.telling.descriptions import Story
from navalsim.telling.library import story_for

FORMAT = 1
# Fates that only a side's view has: out of sight; not sighted yet; and a false name, once her true one is known.
UNSEEN, UNSIGHTED, UNMASKED = "unseen", "unsighted", "unmasked"


def fate_of(ship: ShipHeader, sheet: Sheet) -> str:
    """A sheet has one word for the end of a ship and of a creature."""
    return "slain" if ship.get("shape") == "monster" and sheet["fate"] in ("sinking", "sunk") else sheet["fate"]


@frozen(repr=False)
class Log(Drawable):
    header: Header
    rounds: list[Round]  # round 0 is the set-up
    result: Result | None  # None if the log stops before the battle does

    def __repr__(self) -> str:
        return f"<Log of {self.header['name']}, to round {self.last_round}>"

    @property
    def last_round(self) -> int:
        return len(self.rounds) - 1

    @property
    def story(self) -> Story:
        """The descriptions of its ruleset's events and gauges."""
        return story_for(self.header["rules"], self.header.get("modules", ()))

    @property
    def beasts(self) -> list[str]:
        """The names of the monsters and bands of raiders."""
        return [ship["name"] for ship in self.header["ships"] if ship.get("shape") == "monster"]

    def summary(self, round: int | None = None) -> Summary:
        """How things stood after a round, by default the last: what `--json` prints."""
        round = self.last_round if round is None else round
        accounts = self._accounts(round)
        ships = [
            {
                "name": ship["name"],
                "side": side_of(ship, sheet),
                "type": ship["type"],
                "fate": fate_of(ship, sheet),
                "hull_left": sheet["hull"][0],
                "hull": sheet["hull"][1],
                "hands_left": sheet["hands"][0],
                "hands": sheet["hands"][1],
                "at": sheet["at"],
                "heading": sheet["heading"],
                "speed": sheet["speed"],
                "gauges": sheet["gauges"],
                "people": sheet.get("people", []),
                "repairs": accounts.get((ship["name"], "repairs")),
                "prize": accounts.get((ship["name"], "prize")),
            }
            | ({"last_seen": sheet["last_seen"]} if "last_seen" in sheet else {})
            | ({"first_side": ship["side"]} if "side" in sheet else {})
            for ship, sheet in zip(self.header["ships"], self.rounds[round]["ships"], strict=True)
            if sheet["fate"] not in (UNSIGHTED, UNMASKED) and not sheet.get("reserve")
        ]
        cut_off = round == self.last_round and "known_to" not in self.header
        standing = {"winner": None, "reason": "partial" if cut_off else "in progress", "rounds": round}
        about = {key: self.header.get(key) for key in ("name", "rules", "seed", "battle")}
        about |= {"known_to": self.header["known_to"]} if "known_to" in self.header else {}
        about["objectives"] = {side["name"]: side["objective"] for side in self.header["sides"]}
        if any(side.keys() & {"allies", "neutral", "prizes"} for side in self.header["sides"]):
            about["sides"] = self.header["sides"]
        about |= self.result if self.result and round == self.last_round else standing
        about |= {"partial": self.result is None, "wind": self.rounds[round]["wind"], "ships": ships}
        return cast(Summary, about)

    def _accounts(self, round: int) -> dict[tuple[str, str], Values]:
        """By ship and key, what a ruleset that keeps accounts has reckoned in this round."""
        story = self.story
        return {
            (event["ship"], account.key): {key: event[key] for key in account.values}
            for event in map(values_of, self.rounds[round]["events"])
            if (account := story.telling(event).account)
            and all(isinstance(event.get(key), wanted) for key, wanted in account.values.items())
        }
