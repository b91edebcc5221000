"""Giving a ship her orders, and putting orders and their refusals into words."""

from typing import Any

from navalsim.battle.errands import checked
from navalsim.errors import InputError
from navalsim.logs.types import Orders, Values
from navalsim.play.choices import Choices, Turn
from navalsim.play.session import Session
from navalsim.rulebook.errands import amended, errand_in, without_errand
from navalsim.rulebook.orders import own_words
from navalsim.scenario.errands import doubt_of
from navalsim.scenario.means import lack_of

_HELM = ("steer", "row", "mast")  # a refusal of these is certain beforehand; the rest depend on the enemy


def give(session: Session, ship: str, orders: Orders) -> str:
    """Add to her orders, and say how they now stand. Raises InputError, with none given, if she cannot obey one."""
    notes = _check_errand(session, ship, orders)
    for word, value in without_errand(orders).items():
        if word not in session.words:
            raise InputError(f"no ship in this battle can {word}")
        hostile = word in ("fire", "ram", "shear", "grapple", "board") and isinstance(value, str)
        if hostile and session.setup.allied(session.side_of(value), session.side_of(ship)):
            raise InputError(f"{word}: {value} is no enemy of {ship}")
        given, meaning = session.setup.ships[session.setup.ship_index(ship)], session.words[word]
        number, gauges = meaning.encode(value, session.setup.known), session.sheets()[ship]["gauges"]
        sides = {name: sheet["side"] for name, sheet in session.sheets().items() if "side" in sheet}
        if lack := lack_of(session.setup, given, meaning, number, gauges, sides):
            raise InputError(f"{ship} cannot {spoken({word: value})}: {lack.advice}")
    refusals = Choices(session, ship).refusals(without_errand(orders))
    for word in orders.keys() & refusals.keys() & set(_HELM):
        raise InputError(f"{ship} cannot {word} {orders[word]}: {reason_of(session, refusals[word])}")
    session.orders[ship] = amended(session.orders.get(ship, {}), orders)
    notes += [f"{word} must wait: {reason_of(session, refusals[word])}" for word in orders if word in refusals]
    if "steer" in orders and isinstance(turn := Choices(session, ship).turn_to(orders["steer"]), Turn):
        notes.insert(0, f"she comes round {turn_told(turn)}")
    told = spoken(session.orders_of(ship)) or "as she goes"
    return f"{ship}: {told}" + (f" ({'; '.join(notes)})." if notes else ".")


def _check_errand(session: Session, ship: str, orders: Orders) -> list[str]:
    """Raises InputError if she cannot be sent on it. Gives any doubt that she can finish it."""
    setup, other = session.setup, orders.get("chase") or orders.get("follow")
    checked(setup, ship, orders)
    if other == ship:
        raise InputError(f"{ship} cannot follow herself")
    if isinstance(other, str) and session.sheets()[other]["fate"] != "afloat":
        raise InputError(f"{errand_in(orders)}: {other} is not in action")
    return list(filter(None, [doubt_of(setup, setup.ships[setup.ship_index(ship)], orders)]))


def spoken(orders: Orders) -> str:
    """Orders as they would be typed."""

    def said(word: str, value: Any) -> str:
        if isinstance(value, bool):
            return {("fire", True): "fire at will", ("fire", False): "fire hold"}.get((word, value)) or (
                word if value else f"{word} no"
            )
        return f"{word} {' '.join(map(str, value)) if word == 'route' else value}"

    return ", ".join(said(word, value) for word, value in own_words(orders).items())


def reason_of(session: Session, refusal: Values) -> str:
    return session.story.line(0, refusal).text.rpartition(": ")[2].rstrip(".")


def turn_told(turn: Turn) -> str:
    least, most = turn.rounds
    when = f"in {least}-{most} rounds" if least < most else f"in {most} round{'s' * (most > 1)}" if most else "at once"
    return when + (f", {turn.irons}% irons" if turn.irons else "")
