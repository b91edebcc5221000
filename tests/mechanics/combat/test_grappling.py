import pytest

from tests.support.harness import ship, speeds, staged, still


def alongside(dice, at=(0, 1), **keys):
    return staged(still("trireme", **keys), still("trireme", at=at), dice).order(grapple="Them")


def lashed(dice=None):
    return staged(ship("trireme", lashed_to="Them"), ship("trireme", at=(0, 1)), dice)


@pytest.mark.parametrize(("faces", "lines"), [([21, 21, 20], 1), ([20, 1, 21], 2), ([21, 21, 21, 1], 0)])
def test_she_has_three_tries_at_twenty_percent(faces, lines):
    battle = alongside({"grapple": faces}).play()
    assert battle.sheet()["lines"] == lines
    assert battle.event("grappled" if lines else "grapple_missed")["target"] == "Them"


def test_she_adds_lines_up_to_three():
    battle = alongside({"grapple": [1, 1, 100]})
    assert [battle.play().sheet()["lines"] for _ in range(3)] == [2, 3, 3]


def test_grapples_are_thrown_after_movement():
    battle = staged(ship("trireme", heading="S"), still("trireme", at=(1, 3)), {"grapple": 1}).order(grapple=True)
    assert not battle.play().events("grappled")
    assert battle.order(back=True).play().events("grappled")


@pytest.mark.parametrize("at", [(0, 2), (0, 500)])
def test_she_must_be_alongside(at):
    assert alongside({"grapple": 1}, at).play().refusals() == ["not alongside"]


def test_she_will_not_grapple_a_friend():
    battle = staged([still("trireme"), still("trireme", "Friend", (0, 1))]).order(grapple="Friend")
    assert battle.play().refusals() == ["not an enemy in action"]


def test_she_holds_one_ship_at_a_time():
    battle = staged(
        still("trireme", lashed_to="Them"), [still("trireme", at=(0, 1)), still("trireme", "Other", (0, -1))]
    )
    assert battle.order(grapple="Other").play().refusals() == ["held fast"]


def test_ships_that_start_lashed_cannot_move_or_turn():
    battle = lashed().order(steer="SE").order("Them", row="sprint").play(2)
    assert (battle.sheet()["at"], battle.sheet("Them")["at"]) == ([0, 0], [0, 1])
    assert {*battle.refusals(), *battle.refusals("Them")} == {"held fast"}


def test_she_has_three_tries_at_twenty_percent_to_cut_and_every_line_must_go():
    battle = lashed({"cut": [21, 20, 21, 1]}).order("Them", cut=True)
    assert speeds(battle, 4, "Them") == [0, 0, 0, 6]
    assert [event["left"] for event in battle.events("lines_cut")] == [2, 1, 0]


def test_her_own_lines_she_casts_off_without_a_roll():
    battle = lashed({"cut": 100}).order(cut=True)
    assert speeds(battle, 2) == [0, 6]
    assert battle.event("cast_off")["target"] == "Them"


def test_a_raft_holds_until_each_of_its_links_is_gone():
    ours = [ship("frigate", lashed_to="Them"), ship("frigate", "Second", (0, 2), lashed_to="Them")]
    battle = staged(ours, ship("frigate", at=(0, 1))).order(cut=True).play(2)
    assert [battle.sheet(name)["speed"] for name in ("Us", "Second", "Them")] == [8.55, 0, 0]


def test_a_prize_is_cast_off():
    battle = staged(ship("trireme", lashed_to="Them"), [ship("trireme", at=(0, 1)), still("boat", "Far", (90, 0))])
    assert speeds(battle.order("Them", strike=True), 2) == [0, 6]


@pytest.mark.parametrize(("at", "face", "lines"), [((0, 1), 75, 1), ((0, 1), 76, 0), ((-1, 0), 1, 0)])
def test_a_corvus_bites_three_times_in_four_forward_of_the_beam(at, face, lines):
    assert alongside({"corvus": face, "grapple": 100}, at, corvus=True).play().sheet()["lines"] == lines


def test_a_corvus_cannot_be_cut():
    battle = alongside({"corvus": 1, "cut": 1}, corvus=True).play().order("Them", cut=True).play()
    assert (battle.event("grappled")["gear"], battle.sheet()["lines"]) == ("corvus", 1)
    assert battle.refusals("Them") == ["held by a corvus"]


def test_a_harpax_reaches_four_hexes_and_winches_in_a_hex_a_round():
    battle = alongside({"harpax": 40}, (0, 4), harpax=True)
    assert [battle.play().sheet()["at"][1] for _ in range(5)] == [0, 1, 2, 3, 3]
    assert battle.event("grappled")["gear"] == "harpax"
    assert alongside({"harpax": 41}, (0, 4), harpax=True).play().event("grapple_missed")["gear"] == "harpax"
    assert alongside({"harpax": 1}, (0, 5), harpax=True).play().refusals() == ["out of range"]


def test_a_harpax_needs_a_clear_line():
    ours = [still("trireme", harpax=True), still("boat", "Between", (0, 2))]
    battle = staged(ours, still("trireme", at=(0, 4)), {"harpax": 1}).order(grapple="Them")
    assert battle.play().refusals() == ["line blocked"]


@pytest.mark.parametrize(("face", "lines"), [(5, 0), (6, 1)])
def test_a_harpax_is_hard_to_cut(face, lines):
    battle = alongside({"harpax": 1, "cut": face}, (0, 4), harpax=True).play().order(grapple=False)
    assert battle.order("Them", cut=True).play().sheet()["lines"] == lines
