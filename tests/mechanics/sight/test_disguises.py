import pytest

from navalsim import api
from navalsim.errors import InputError
from navalsim.logs.side_view import as_known_to
from tests.support.harness import log_of, scenario, ship, staged, still

TRADER = {"type": "cargo-medium", "name": "Good Intent"}


def meeting(hexes, guise=TRADER, **keys):
    """A brig, and abeam of her a frigate in disguise."""
    return staged(still("brig"), still("frigate", at=(0, hexes), appears_as=guise), **keys)


def seen_by_blue(battle):
    return {each["name"]: each for each in as_known_to(log_of(battle), "Blue").summary()["ships"]}


def test_she_is_taken_for_a_sound_ship_of_the_other_type():
    real = staged(still("brig"), still("cargo-medium", at=(0, 5))).play().sheet("Them")
    seen = seen_by_blue(meeting(5).play())
    assert list(seen) == ["Us", "Good Intent"]
    her = seen["Good Intent"]
    assert (her["type"], her["side"], her["hull"], her["hands"]) == (
        "cargo-medium",
        "No colours",
        real["hull"][1],
        real["hands"][1],
    )


@pytest.mark.parametrize(("hexes", "holds"), [(3, True), (2, False)])
def test_the_disguise_fails_at_two_hexes(hexes, holds):
    assert ("Good Intent" in seen_by_blue(meeting(hexes).play())) == holds


def test_it_fails_when_she_fires_and_not_when_she_is_fired_on():
    battle = meeting(5).order(fire="Them").play()
    her, lost = seen_by_blue(battle)["Good Intent"], 60 - battle.sheet("Them")["hull"][0]
    assert lost > 0 and her["hull"] - her["hull_left"] == lost
    battle.order("Them", fire=True).play()
    assert battle.event("disguise_dropped", "Them")["how"] == "fired"
    assert list(seen_by_blue(battle)) == ["Us", "Them"]


def test_fire_at_will_spares_a_ship_under_neutral_colours():
    assert not meeting(5, TRADER | {"flag": "Hansa"}).order(fire=True).play().events("volley")
    assert meeting(5, TRADER | {"flag": "Red"}).order(fire=True).play().events("volley")


def test_a_feigned_surrender_is_told_as_a_true_one_and_is_not_fired_on():
    battle = meeting(5).order("Them", feign=True).order(fire=True).play()
    assert (1, "Good Intent strikes her colours.") in api.story(as_known_to(log_of(battle), "Blue"))
    assert (seen_by_blue(battle)["Good Intent"]["fate"], battle.sheet("Them")["fate"]) == ("struck", "afloat")
    assert not battle.events("volley") and not battle.recorder.over


def test_to_stop_feigning_is_to_drop_the_disguise():
    battle = meeting(5).order("Them", feign=True).play().order("Them", feign=False).play()
    assert battle.event("disguise_dropped", "Them")["how"] == "rehoisted"


def test_only_a_ship_in_disguise_can_feign():
    assert meeting(5).order(feign=True).play().refusals() == ["no disguise"]


def test_the_referee_can_reveal_a_ship():
    battle = meeting(40, visibility=10)
    battle.recorder.play({"orders": battle.orders, "edits": [{"reveal": "Them"}]})
    assert seen_by_blue(battle)["Them"]["fate"] == "afloat"
    assert seen_by_blue(battle.play())["Them"]["last_seen"] == 1


def test_a_captain_orders_for_a_ship_in_disguise_as_he_would_for_what_she_seems():
    def orders(type):
        document = scenario(ship("brig"), ship(type, at=(14, 0), heading="W", appears_as=TRADER))
        return api.Battle(api.build(document), 1).advice()["Us"]

    assert orders("first-rate") == orders("sloop-medium")


def test_a_disguised_captain_holds_his_fire_until_the_enemy_is_close_aboard():
    guise = TRADER | {"feigns": False}
    document = scenario(ship("brig", doctrine="boarder"), ship("frigate", at=(30, 0), heading="W", appears_as=guise))
    log = api.run(api.build(document | {"max_rounds": 40}), 1)
    events = [event for record in log.rounds for event in record["events"] if event["ship"] == "Them"]
    dropped = next(place for place, event in enumerate(events) if event["kind"] == "disguise_dropped")
    assert all(event["range"] <= 3 for event in events[:dropped] if event["kind"] == "volley")
    assert any(event["kind"] in ("volley", "grappled") for event in events)


@pytest.mark.parametrize(
    ("guise", "complaint"),
    [({"type": "frigat"}, 'did you mean "frigate"'), ({"type": "cog", "name": "us"}, "is taken")],
)
def test_a_disguise_that_cannot_be_worn_is_a_mistake(guise, complaint):
    with pytest.raises(InputError, match=complaint):
        meeting(5, guise)
