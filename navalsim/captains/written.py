"""Written orders. They overrule the captain until the last of them has been given."""

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState
from navalsim.engine.phase import Phase
from navalsim.engine.records import OrderRecord
from navalsim.rulebook import orders
from navalsim.scenario.setup import Setup


def written_orders(setup: Setup, records: list[type[OrderRecord]]) -> list[Phase]:
    scripts = {index: _script(setup, index) for index, ship in enumerate(setup.ships) if ship.entry.orders}

    def follow_written_orders(batch: Batch) -> None:
        rounds = batch[BattleState]["round"]
        for index, (starts, script) in scripts.items():
            battles = np.flatnonzero(rounds < starts[-1])
            lines = np.searchsorted(starts, rounds[battles], side="right") - 1
            for record in records if len(battles) else ():
                for word in record.dtype.names or ():
                    if word in script:
                        batch[record][word][battles, index] = script[word][lines]

    return [Phase(follow_written_orders, ())] if scripts else []


def _script(setup: Setup, index: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The rounds at which her orders change, and each word's value from then on. The last round is the captain's."""
    words = setup.book.orders
    standing = {word.name: word.blank for word in words}
    lines = {0: standing}
    for order in sorted(setup.ships[index].entry.orders, key=lambda order: order["round"]):
        given = orders.encode(words, {name: value for name, value in order.items() if name != "round"}, setup.known)
        lines[int(order["round"])] = standing | given
        standing = standing | {word.name: given[word.name] for word in words if word.standing and word.name in given}
        lines[int(order["round"]) + 1] = standing
    return np.array(list(lines)), {word.name: np.array([line[word.name] for line in lines.values()]) for word in words}
