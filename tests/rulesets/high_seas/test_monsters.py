import pytest

from navalsim.errors import InputError
from navalsim.rulebook.rulebook import printed_rulebook
from tests.support.harness import at_sea, ship


def beset(monster, type="cog", dice=None, at=(0, -4), keys=None, **stats):
    """She lies still, and it comes down on her from the north."""
    us = ship(type, start="hove-to", **keys or {})
    return at_sea(us, ship(monster, at=at, heading="S", **stats), dice).order(speed=0)


def test_monsters_and_the_armed_clipper_can_be_named_but_are_not_listed():
    book = printed_rulebook("high-seas")
    assert len(book.types) == 34
    assert book.vessel_of("armed-clipper").artillery == tuple(2 * n for n in book.vessel_of("clipper").artillery)
    assert not [fault for name in book.types.unlisted for fault in book.vessel_of(name).faults(book.tables)]


def test_a_monsters_ram_holes_only_the_hull_and_all_below_the_waterline():
    battle = beset("giant-whale", dice={"monster_blow": 7, "monster_capsize": 100}).play()
    sheet = battle.sheet()
    assert (sheet["hull"][0], sheet["below_hundredths"], sheet["rigging"]) == (13, 700, [10, 10])
    assert battle.rounds_until("monster_rammed", "Them") == 4


@pytest.mark.parametrize(
    ("type", "chance"), [("boat", 25), ("sloop-small", 20), ("cog", 15), ("frigate", 10), ("first-rate", 5)]
)
def test_the_chance_of_capsizing_goes_by_her_size(type, chance):
    battle = beset("giant-whale", type, {"monster_blow": 2, "monster_capsize": chance}).play()
    assert battle.event("monster_capsized", "Them")["chance"] == chance
    assert battle.recorder.result()["cause"] == "monster"


def test_only_the_first_ram_can_capsize():
    battle = beset("giant-whale", dice={"monster_blow": 2, "monster_capsize": 100}).play()
    battle.dice["monster_capsize"] = 1
    battle.rounds_until("monster_rammed", "Them")
    assert battle.sheet()["fate"] == "afloat"


@pytest.mark.parametrize(("arms", "crushes"), [(4, True), (3, False)])
def test_an_octopus_needs_four_arms_on_her_for_three_rounds_before_it_crushes(arms, crushes):
    battle = beset("giant-octopus", dice={"monster_grip": [1] * arms + [100] * (6 - arms)}).play(3)
    assert battle.event("monster_gripped", "Them")["arms"] == arms and not battle.events("monster_crushed")
    assert battle.play().sheet()["hull"][0] == 20 - crushes


def test_a_ship_in_its_grip_cannot_move_until_she_is_hacked_free():
    battle = at_sea(ship("cog"), ship("giant-sea-snake", at=(0, -1), heading="S"), {"monster_grip": 1, "hack_free": 20})
    assert battle.play(2).sheet()["speed"] == 0
    battle.order(cut=True).order("Them", attack="Us").play()
    assert battle.event("arms_hacked", "Them")["left"] == 0
    assert battle.order("Them", attack=False, speed=0).play().sheet()["speed"] > 7


def test_a_monster_that_flees_lets_go_and_dives():
    battle = beset("giant-octopus", dice={"monster_grip": 1}).play().order("Them", flee=True).play()
    assert battle.events("monster_let_go") and battle.events("sounded")
    assert battle.recorder.result()["winner"] == "Blue"


def test_a_monster_can_be_shot_only_within_three_hexes():
    far = beset("kraken", "frigate").order("Them", speed=0).order(fire="Them").play()
    assert far.refusals() == ["submerged"]
    near = beset("kraken", "frigate", {"location": 1}, at=(0, -3)).order("Them", speed=0).order(fire="Them").play()
    arrows = near.event("missiles")["felled"] * 20 // 100
    assert (
        near.events("surfaced")
        and near.event("monster_wounded", "Them")["points"] == near.event("volley")["hull"] + arrows
    )


def test_a_wounded_monster_does_not_sink_but_a_slain_one_is_gone_at_once():
    wounded = beset("kraken", dice={"sinking": 1}, damage={"hull": 50}).order("Them", speed=0)
    assert wounded.play(10).sheet("Them")["fate"] == "afloat"
    slain = beset("giant-octopus", "frigate", {"location": 1}).order(fire="Them").play()
    assert (slain.sheet("Them")["fate"], len(slain.events("slain"))) == ("sunk", 1)


def test_a_scenario_can_define_its_own_monster():
    types = {"leviathan": {"based_on": "giant-whale", "blow": "11", "capsize_percent": 0}}
    battle = at_sea(ship("cog", start="hove-to"), ship("leviathan", at=(0, -4), heading="S"), types=types)
    assert battle.order(speed=0).play().sheet()["hull"][0] == 9


@pytest.mark.parametrize(
    ("stats", "cause"),
    [({"attack": "crush"}, "needs arms"), ({"attack": "net"}, "ram or crush"), ({"masts": 1}, "no oars")],
)
def test_a_monster_that_makes_no_sense_is_refused(stats, cause):
    with pytest.raises(InputError, match=cause):
        beset("giant-whale", **stats)


def raided(type="cog", face=50, dice=None, keys=None, **stats):
    """They meet her head on."""
    band = ship("marine-raiders", at=(0, 4), heading="N", **stats)
    return at_sea(ship(type, heading="S", **keys or {}), band, {"snare": face} | (dice or {}))


def test_raiders_board_a_ship_that_lies_still_without_more_ado():
    battle = beset("marine-raiders").play()
    assert battle.events("boarded", "Them") and not battle.events("snared")


def test_a_net_stops_her_half_the_time_and_then_they_board():
    assert raided(face=51).play().event("snared", "Them")["how"] == "missed"
    battle = raided().play()
    assert battle.event("snared", "Them")["how"] == "hull" and not battle.events("boarded")
    assert battle.play().sheet()["speed"] == 0 and battle.events("boarded", "Them")


@pytest.mark.parametrize(("keys", "how"), [({}, "oars"), ({"mast_raised": True}, "missed")])
def test_a_net_cannot_snag_an_ancient_galleys_hull_but_can_foul_her_oars(keys, how):
    assert raided("trireme-aphract", keys=keys).play().event("snared", "Them")["how"] == how


def test_sea_anchors_rip_out_her_rudder_and_turn_her_in_circles():
    battle = raided(attack="sea-anchors", keys={"maintenance": "good"}).play()
    assert (battle.event("snared", "Them")["how"], battle.sheet()["rudder"]) == ("rudder", "lost")
    battle.order("Them", attack=False, steer="SE").play(3)
    assert (battle.sheet()["heading"], battle.sheet()["speed"]) == (270, 8 * 100 * (6 - 2) // 6 / 100)


def test_once_two_hold_they_add_more_at_their_leisure():
    battle = raided(attack="sea-anchors").play()
    battle.dice["snare"] = 100
    assert [event["how"] for event in battle.play().events("snared")] == ["rudder", "one more"]


def test_an_ancient_galley_has_a_second_steering_oar():
    assert raided("trireme-aphract", attack="sea-anchors").play().sheet()["rudder"] == "sound"


def test_a_crew_that_is_not_fighting_can_cut_the_net_away():
    battle = raided(dice={"clear_snare": 20}).play().order("Them", attack=False, speed=0)
    assert battle.order(cut=True).play().event("snare_cut")["left"] == 0


def test_only_ballistas_can_be_turned_on_raiders_who_are_boarding():
    battle = beset("marine-raiders", "frigate", {"swivel": 25}).order(fire=True).play()
    assert battle.event("swivels", "Them")["felled"] == 16 and not battle.events("volley")


def test_raiders_who_were_about_to_flee_stay_if_she_gives_up():
    battle = beset("marine-raiders").play().order(strike=True).order("Them", flee=True).play()
    assert battle.recorder.result()["winner"] == "Red"


def test_boarding_nets_keep_half_of_them_out():
    def fighting(nets):
        melee = beset("marine-raiders", keys={"boarding_nets": nets}).play().event("melee", "Them")
        return melee["marines"]

    assert (fighting(False), fighting(True)) == (85 // 3, 85 // 3 // 2)


@pytest.mark.parametrize(("raised", "row", "how"), [(True, 1, "oars"), (False, 1, "oars"), (True, 0, "missed")])
def test_a_net_fouls_the_oars_of_an_ancient_galley_that_is_rowing_whatever_her_mast(raised, row, how):
    battle = raided("hemiolia", keys={"mast_raised": raised}).order(row=row).play()
    assert battle.event("snared", "Them")["how"] == how


@pytest.mark.parametrize(("faces", "left"), [([100, 20, 21], [1]), ([100, 20, 20], [0]), ([100, 21, 21], [])])
def test_each_of_the_raiders_sea_anchors_is_cut_away_one_time_in_five(faces, left):
    battle = raided(attack="sea-anchors", dice={"clear_snare": faces}).play().order("Them", attack=False, speed=0)
    assert [event["left"] for event in battle.order(cut=True).play().events("snare_cut")] == left
