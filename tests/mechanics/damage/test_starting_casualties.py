import pytest

from navalsim.errors import InputError
from tests.support.harness import at_sea, ship


@pytest.mark.parametrize(
    ("rules", "type"),
    [
        ("high-seas", "frigate"),
        ("high-seas", "quadrireme"),
        ("oar-and-sail", "warship"),
        ("powder", "brig"),
        ("shipwright", "galleon"),
        ("one-roll", "pirate"),
    ],
)
def test_a_ship_can_start_with_all_but_one_of_those_aboard_fallen(rules, type):
    def hands(fallen):
        return at_sea(ship(type, damage={"casualties": fallen}), rules=rules).sheet()["hands"][0]

    aboard = hands(0)
    assert hands(aboard - 1) == 1
    with pytest.raises(InputError, match=f"at most {aboard - 1}"):
        hands(aboard)
