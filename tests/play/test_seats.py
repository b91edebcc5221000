import pytest

from navalsim.errors import InputError

DUEL = "play frigate-duel --seed 987654321 --log game.jsonl"
HIDDEN = "--set visibility=100 --set \"ships.Heron.appears_as={type='cargo-medium',name='Dove'}\""


def test_a_side_is_never_shown_the_seed_or_a_true_name_and_orders_by_the_false_one(navalsim):
    printed = navalsim(f"{DUEL} {HIDDEN}", "fire Heron", "fleet", "sheet Dove", "hint", "odds 2", "fire Dove", "next")
    assert "unknown ship" in navalsim.errors and "Dove" in printed and "Victory to Blue" in printed
    assert "987654321" not in printed and "Heron" not in printed.replace("> fire Heron", "")
    assert navalsim.log().rounds[1]["inputs"]["orders"]["Valiant"] == {"fire": "Heron"}


def test_a_side_cannot_rule_or_take_an_enemy_and_the_referee_can(navalsim):
    navalsim(f"{DUEL} --as Blue", "set Heron hull 1", "take Heron", "next")
    assert "for the referee" in navalsim.errors and "only Blue's ships" in navalsim.errors
    assert "as Blue" in navalsim("play game.jsonl")
    assert "hull goes from" in navalsim("play game.jsonl --as referee", "set Heron hull 1")


def test_a_player_in_disguise_holds_her_fire_until_she_says_and_can_feign(navalsim):
    navalsim(f"{DUEL} {HIDDEN} --as Red", "next", "feign", "next")
    log = navalsim.log()
    assert [record["inputs"]["orders"]["Heron"] for record in log.rounds[1:]] == [
        {"fire": False},
        {"fire": False, "feign": True},
    ]


def test_two_players_give_sealed_orders_in_turn(navalsim):
    printed = navalsim(f"{DUEL} --as Blue --as Red", "speed 3", "next", "", "fleet", "speed 2", "next", "", "fleet")
    blue, red, blue_again = printed.split("Pass the terminal to ")
    assert "speed 3" in blue and "speed 3" not in red
    assert "speed 2" in red and "speed 2" not in blue_again and "Round 2." in blue_again
    assert navalsim.log().rounds[1]["inputs"]["orders"] == {"Valiant": {"speed": 3}, "Heron": {"speed": 2}}


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--as Green", "unknown side"),
        ("--as Blue --human all", "ships of Red too"),
        ("--as Blue,Red --html x.html", "one page"),
    ],
)
def test_seats_that_cannot_keep_a_secret_are_refused(navalsim, options, complaint):
    with pytest.raises(InputError, match=complaint):
        navalsim(f"{DUEL} {options}")
