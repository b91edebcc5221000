"""What a player is shown of her ship's coming round. All of it is tried out on her side's `Seat`."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

from attrs import asdict

from navalsim import grid
from navalsim.play.choices import Choices, Turn
from navalsim.play.offers import Offer, each_offer
from navalsim.play.orders import reason_of, turn_told
from navalsim.play.seat import Seat
from navalsim.play.session import Session, refusals_in
from navalsim.play.situation import enemies_of
from navalsim.rulebook.orders import ChoiceWord, HeadingWord, NameWord, ShipWord, Word, own_words
from navalsim.scenario.means import lack_of

Advice = dict[str, Any]


def plan_for(seat: Seat, ship: str) -> Advice:
    """Her track and what to expect of the round, if other sides hold their course and speed."""
    choices = Choices(seat, ship)
    record = choices.tried({})
    sheet, steer = record["ships"][choices.index], choices.orders.get("steer")
    turn: object = None
    if rounds := seat.story.reading(now := seat.sheets()[ship], "turn"):  # it is in hand, and cannot be called off
        steer, turn = grid.COMPASS[seat.story.reading(now, "next_heading")], Turn((rounds, rounds), 0)
    elif steer:
        turn = choices.turn_to(steer)
    return {
        "track": sheet["path"],
        "heading": sheet["heading"],
        "speed": sheet["speed"],
        "steer": steer,
        "turn": turn_told(turn) if isinstance(turn, Turn) else "",
        "expected": asdict(choices.effects([{}])[0]),
        "waiting": {word: reason_of(seat, event) for word, event in refusals_in(record["events"], ship).items()},
    }


def menu_for(seat: Seat, ship: str) -> Generator[None, None, Advice]:
    """Every order of the ruleset. It takes many trials, and pauses between them so that other work can go first."""
    offers: dict[str, list[Offer]] = {}
    for offer in each_offer(seat, ship):
        offers.setdefault(offer.word, []).append(offer)
        yield
    choices, entries = Choices(seat, ship), []
    for word in (own_words({word.name: word for word in seat.setup.book.orders}) | seat.words).values():
        options = offers.get(word.name, [])
        for value in _values_of(seat, ship, word):
            if all(offer.value != value for offer in options):
                options.append(Offer(word.name, value))
        options = [_checked(choices, word, offer) for offer in options]
        if isinstance(word, NameWord):  # the scenario may name other ships' spells too
            options = [offer for offer in options if not _lack(choices, word, offer.value)]
        entries.append(_entry(choices, word, options))
        yield
    return {"orders": entries}


def _kind_of(seat: Session, word: Word) -> str:
    if isinstance(word, ShipWord):
        return "ship"
    if isinstance(word, HeadingWord):
        return "heading"
    if isinstance(word, ChoiceWord | NameWord):
        return "choice"
    takes = [_takes(seat, word, value) for value in (True, 1)]
    return "hands" if all(takes) else "flag" if takes[0] else "number" if takes[1] else "place"


def _takes(seat: Session, word: Word, value: Any) -> bool:
    with suppress(ValueError):
        word.encode(value, seat.setup.known)
        return True
    return False


def _values_of(seat: Seat, ship: str, word: Word) -> list[Any]:
    """Those to offer, or one to try the order by. Headings to steer and speeds come from the trials alone."""
    if word.name in ("steer", "speed"):
        return []
    if isinstance(word, ShipWord):
        sheets = seat.sheets()
        enemies = enemies_of(seat.header, sheets, ship)
        friends = [name for name in sheets if name not in (ship, *enemies) and sheets[name]["fate"] == "afloat"]
        beaten = [name for name, sheet in sheets.items() if sheet["fate"] in ("struck", "captured", "crippled")]
        return enemies if word.hostile else [*enemies, *friends, *beaten]
    if isinstance(word, ChoiceWord | NameWord):
        return list(word.choices if isinstance(word, ChoiceWord) else seat.setup.known.get(word.name, ()))
    if isinstance(word, HeadingWord):
        return list(grid.COMPASS)
    return [value for value in (True, 1) if _takes(seat, word, value)][:1]


def _lack(choices: Choices, word: Word, value: Any) -> str:
    """What she has not got, and needs for this order."""
    seat = choices.session
    ship, number = seat.setup.ships[choices.index], word.encode(value, seat.setup.known)
    sheets = seat.sheets()
    sides = {name: sheet["side"] for name, sheet in sheets.items() if "side" in sheet}
    lack = lack_of(seat.setup, ship, word, number, sheets[choices.name]["gauges"], sides)
    return lack.advice if lack else "" if word.name in seat.words else "nothing in this battle calls for it"


def _checked(choices: Choices, word: Word, offer: Offer) -> Offer:
    """With the reason why she cannot obey it, now or ever. An order that names a ship may wait for its chance."""
    why_not = _lack(choices, word, offer.value) or offer.why_not
    untried = not (why_not or offer.gives or offer.effect or word.qualifies or isinstance(word, ShipWord | HeadingWord))
    if untried and (refusal := choices.refusals({word.name: offer.value}).get(word.name)):
        why_not = reason_of(choices.session, refusal)
    return Offer(offer.word, offer.value, offer.gives, why_not, offer.turn, offer.effect)


def _is_allowed(choices: Choices, word: Word, offer: Offer) -> bool:
    """An attack that is out of reach stands until its chance comes."""
    return not offer.why_not or (word.hostile and word.standing and not _lack(choices, word, offer.value))


def _entry(choices: Choices, word: Word, offers: list[Offer]) -> Advice:
    options = [
        {
            "value": offer.value,
            "gives": offer.gives,
            "whyNot": offer.why_not,
            "allowed": _is_allowed(choices, word, offer),
            "turn": offer.turn and asdict(offer.turn),
            "effect": offer.effect and asdict(offer.effect),
        }
        for offer in offers
    ]
    seat, reasons = choices.session, [offer.why_not for offer in offers if offer.why_not]
    kind = _kind_of(seat, word)
    # To rest her oars is no choice for a ship that has none. An order that stands can always be changed.
    deeds = [each for each in options if word.encode(each["value"], seat.setup.known) != word.idle]
    usable = any(option["allowed"] for option in deeds) or kind == "place" or word.name == "speed"
    usable |= word.name in choices.orders or (word.name == "fire" and not offers)
    nothing = "there is no ship in sight for it" if kind == "ship" else "she has none"
    return {
        "word": word.name,
        "help": word.help,
        "kind": kind,
        "hostile": word.hostile,
        "qualifies": word.qualifies,
        "options": options,
        "whyNot": "" if usable else max(reasons, key=reasons.count, default=nothing),
    }
