"""How a battle stands, in words: what a side is to do, who has hold of whom, and how each melee goes."""

from attrs import frozen

from navalsim import grid
from navalsim.logs.log import Log
from navalsim.logs.sides import friends_of, neutrals_of, side_of
from navalsim.logs.types import Header, Sheet
from navalsim.play.session import hexes_between
from navalsim.telling.words import counted
from navalsim.views.endings import aim_of
from navalsim.views.ship_status import holds_of
from navalsim.views.story import story_of

Sheets = dict[str, Sheet]  # by name, in the header's order


@frozen
class Contact:
    ships: tuple[str, str]
    text: str


def enemies_of(header: Header, sheets: Sheets, name: str) -> list[str]:
    """The ships in action that are neither of her side nor allied to it, nearest first."""
    sides = sides_of(header, sheets)
    friends = friends_of(header, sides[name])
    enemies = [other for other, side in sides.items() if side not in friends and sheets[other]["fate"] == "afloat"]
    return sorted(enemies, key=lambda other: hexes_between(sheets[name], sheets[other]))


def sides_of(header: Header, sheets: Sheets) -> dict[str, str]:
    return {name: side_of(ship, sheet) for ship, (name, sheet) in zip(header["ships"], sheets.items(), strict=True)}


def angle_to(ours: Sheet, theirs: Sheet) -> int:
    """Off her bow, in units of 15 degrees. To port it is below 0."""
    (q, r), (other_q, other_r) = grid.axial(*ours["at"]), grid.axial(*theirs["at"])
    return grid.off_the_bow(grid.bearing(other_q - q, other_r - r), ours["heading"] // 30)


def objectives_of(header: Header, sheets: Sheets, name: str | None) -> str:
    """Her side's objective, or else an ally's. With no ship, that of every side that has one."""
    aims = {side["name"]: aim_of(side["objective"]) for side in header["sides"]}
    if name is None:
        return " ".join(f"{side} must {aim}." for side, aim in aims.items() if aim)
    ours = sides_of(header, sheets)[name]
    side = next((friend for friend in friends_of(header, ours) if aims[friend]), ours)
    if not aims[side] and side in neutrals_of(header):
        return f"{side} is neutral, and fights only if attacked."
    goal = next(each["objective"].get("reach") for each in header["sides"] if each["name"] == side)
    way = f", {counted(hexes_between(sheets[name], sheets[name] | {'at': goal}), 'hex', 'hexes')} off" if goal else ""
    return f"{side} must {aims[side] or 'be the last in action'}{way}."


def contacts_in(log: Log) -> list[Contact]:
    """Each pair of ships that is held together or fighting hand to hand, after the log's last round."""
    names = [ship["name"] for ship in log.header["ships"]]
    sheets = dict(zip(names, log.rounds[-1]["ships"], strict=True))
    told: dict[frozenset[str], list[str]] = {}
    pairs: dict[frozenset[str], tuple[str, str]] = {}

    def add(ship: str, other: str, words: str) -> None:
        pairs.setdefault(pair := frozenset((ship, other)), (ship, other))
        told.setdefault(pair, []).append(words)

    for hold in holds_of(log)[-1]:
        ship, target, gear = names[hold["ship"]], names[hold["target"]], hold["gear"]
        how = counted(hold["lines"], "line") if gear == "grapples" else f"her {gear}"
        add(ship, target, f"{ship} has {target} in tow." if gear == "tow" else f"{ship} holds {target} by {how}.")
    felled: dict[tuple[str, str], int] = {}
    for line in story_of(log, log.last_round):
        one, other = line.parties
        if line.cue == "melee" and one and other and sheets[one]["fate"] == sheets[other]["fate"] == "afloat":
            felled[one, other] = felled.get((one, other), 0) + line.harm
    for one, other in felled:
        if one < other or (other, one) not in felled:
            ours, theirs = (
                f"{ship} has {sheets[ship]['hands'][0]} (-{felled.get((foe, ship), 0)})"
                for ship, foe in ((one, other), (other, one))
            )
            add(one, other, f"Hands in the melee: {ours}, {theirs}.")
    return [Contact(pairs[pair], " ".join(words)) for pair, words in told.items()]
