"""A line of the page's story shows the dice that decided it, and no others."""

from navalsim.engine.journal import PURPOSES
from navalsim.logs.types import event_of
from navalsim.rulebook.registry import part_of, ruleset_names
from navalsim.telling.library import story_for
from navalsim.views.page.lines import lines_of, with_dice
from navalsim.views.story import story_of
from tests.views.page.battles import duel, opening


def told(log, kind):
    """Each event of a kind, with its faces by the name of the roll."""
    lines, found = list(story_of(log)), []
    for round in range(len(log.rounds)):
        for line, dice in with_dice([line for line in lines if line.round == round]):
            if line.event["kind"] == kind:
                faces = {}
                for each in dice:
                    faces.setdefault(each["roll"], []).extend(each["faces"])
                found.append((line.event, faces))
    assert found
    return found


def shown(rules, *events):
    """For a round of Us's events and rolls, each line's kind and the faces under it."""
    story = story_for(rules)
    return [
        (line.event["kind"], [face for each in dice for face in each["faces"]])
        for line, dice in with_dice([story.line(1, event) for event in events])
    ]


def roll(purpose, face, ship="Us", given=False):
    return event_of("roll", ship, roll=purpose, die="d100", given=given, index=0, faces=[face])


def test_every_die_in_the_log_is_shown_once():
    rolls = [event for record in duel().rounds for event in record["events"] if event["kind"] == "roll"]
    lines = lines_of(duel())
    with_lines = sum(len(line.get("dice", ())) for line in lines)
    alone = sum(" rolls " in line["text"] for line in lines)
    assert with_lines and with_lines + alone == len(rolls)


def test_a_high_seas_volley_shows_a_location_die_for_each_point_of_damage():
    for volley, dice in told(duel(), "volley"):
        assert dice.keys() <= {"location"} and len(dice.get("location", [])) == volley["damage"]


def test_a_shipwright_shot_shows_a_die_for_each_weapon_and_never_one_for_shelter():
    log = opening("shipwrights-wager", rounds=15)
    assert any(event.get("roll") == "castle_shelter" for record in log.rounds for event in record["events"])
    for shot, dice in told(log, "weapons_shot"):
        assert "castle_shelter" not in dice and len(dice["attack"]) == shot["shots"]
        assert sum(face >= shot["thac0"] - shot["armour"] for face in dice["attack"]) == shot["hits"]


def test_a_powder_broadside_shows_a_die_for_each_cannon():
    for shot, dice in told(opening("powder-and-shot", rounds=12), "cannonade"):
        assert dice.keys() <= {"cannon", "cannon_damage"} and len(dice["cannon"]) == shot["cannon"]


def test_an_oar_and_sail_catapult_shows_a_die_for_each_stone():
    for shot, dice in told(opening("galleys-in-the-strait", rounds=20), "catapults"):
        assert dice.keys() <= {"catapult", "catapult_damage"} and len(dice["catapult"]) == shot["stones"]


def test_a_one_roll_hit_shows_the_pool_that_made_its_set_or_else_its_area_die():
    log = opening("pirates-prize", rounds=12)
    for hit, dice in told(log, "set_hit"):
        assert list(dice) == [f"{hit['pool']}_pool" if hit["width"] else "area"]
        assert hit["width"] or dice["area"] == [hit["height"]]
    for helm, dice in told(log, "helm_set"):
        assert list(dice) == ["helm_pool"] and dice["helm_pool"].count(helm["height"]) >= helm["width"]


def test_a_roll_that_came_to_nothing_is_a_line_of_its_own():
    about = event_of("came_about", "Us", heading="N", tacks=False)
    irons = event_of("in_irons", "Us", cause="gust", rounds=2, chance=10)
    round = [about, roll("irons", 90), roll("irons", 7), roll("irons_rounds", 2), irons]
    assert shown("high-seas", *round) == [("came_about", []), ("roll", []), ("in_irons", [7, 2])]


def test_a_shelter_die_against_arrows_is_no_part_of_a_later_critical_hit():
    hit = event_of("critical_hit", "Us", effect="casualties", amount=1)
    round = [roll("castle_shelter", 50), roll("critical", 2), roll("castle_shelter", 60), hit]
    assert shown("shipwright", *round) == [("roll", []), ("critical_hit", [2, 60])]


def test_a_corvus_that_missed_is_no_part_of_the_grapples_that_held():
    held = event_of("grappled", "Us", target="Them", gear="grapples", lines=1, first=True)
    round = [roll("corvus", 99), roll("grapple", 9, "Them"), roll("grapple", 3, given=True), held]
    assert shown("high-seas", *round) == [("roll", [])] * 3 + [("grappled", [3])]


def test_descriptions_name_only_rolls_that_exist():
    for rules in ruleset_names():
        part_of(rules, "rules.round")
    for rules in ruleset_names():
        named = {roll for each in story_for(rules).events.values() if not callable(each.dice) for roll in each.dice}
        assert len(named) > 20 and named - set(PURPOSES.values()) == set()
