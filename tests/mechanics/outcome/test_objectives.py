from tests.support.harness import Trial, at_sea, scenario, ship


def with_objective(objective, ours, theirs, **keys):
    document = scenario(ours, theirs, **keys)
    document["sides"][0]["objective"] = objective
    return Trial(document)


def outcome(battle):
    while not battle.recorder.over:
        battle.play()
    result = battle.recorder.result()
    return result["winner"], result["reason"], result["rounds"]


def anchored(at=(30, 0)):
    return ship("brig", at=at, start="anchored")


def test_a_side_that_runs_loses_the_field():
    battle = Trial(scenario(ship("frigate", heading="W"), anchored())).order("Them", anchor=True)
    assert outcome(battle) == ("Red", "escaped", 15)


def test_unless_escape_was_its_objective():
    battle = with_objective("escape", ship("frigate", heading="W"), anchored()).order("Them", anchor=True)
    assert outcome(battle) == ("Blue", "objective", 15)


def test_a_side_wins_when_enough_ships_reach_the_place():
    ours = [ship("frigate", heading="S"), ship("frigate", "Second", at=(0, -10), heading="S")]
    battle = with_objective({"reach": [0, 20], "within": 0, "ships": 2}, ours, anchored())
    battle.order(speed=5).order("Second", speed=5)
    assert outcome(battle) == ("Blue", "objective", 6)
    assert [event["ship"] for event in battle.events("arrived")] == ["Us", "Second"]


def test_a_long_passage_to_the_objective_is_not_flight():
    battle = with_objective({"reach": [0, 100], "within": 0}, ship("frigate", heading="S"), anchored())
    assert outcome(battle.order(speed=1).order("Them", anchor=True)) == ("Blue", "objective", 100)


def test_a_side_loses_when_too_few_are_left_to_reach_the_place():
    ours = [ship("frigate"), ship("frigate", "Second", at=(0, -10))]
    battle = with_objective({"reach": [0, 200], "ships": 2}, ours, anchored()).order(strike=True)
    assert outcome(battle) == ("Red", "objective failed", 1)


def test_a_side_wins_by_lasting_until_its_round():
    assert outcome(with_objective({"survive": 7}, ship("cog"), anchored((30, 9)))) == ("Blue", "objective", 7)


def test_a_side_loses_with_the_ship_that_it_protects():
    ours = [ship("frigate"), ship("cog", "Ward", at=(0, 5))]
    battle = with_objective({"protect": "Ward"}, ours, anchored()).order("Ward", strike=True)
    assert outcome(battle) == ("Red", "objective failed", 1)


def test_a_side_wins_by_taking_the_ship_named():
    theirs = [anchored(), ship("frigate", "Escort", at=(30, 9))]
    battle = with_objective({"take": "Them"}, ship("frigate"), theirs).order("Them", strike=True)
    assert outcome(battle) == ("Blue", "objective", 1)


def test_a_reinforcement_first_moves_in_her_round():
    battle = at_sea([ship("frigate"), ship("brig", "Late", at=(0, 9), heading="S", arrives=4)]).play(2)
    assert battle.sheet("Late")["fate"] == "awaited"
    assert battle.rounds_until("joined", "Late") == 1
    assert battle.sheet("Late")["at"] == [0, 9]
    assert battle.play().sheet("Late")["at"] == [0, 15]


def test_a_side_is_not_beaten_while_it_has_ships_to_come():
    battle = at_sea([ship("frigate"), ship("brig", "Late", at=(0, 9), arrives=5)]).order(strike=True).play(6)
    assert not battle.recorder.over


def test_with_fleet_morale_the_near_strike_and_the_far_run():
    ours = [ship("first-rate", at=(0, -20)), ship("brig", "Near", at=(27, 0)), ship("brig", "Far", at=(0, 20))]
    battle = Trial(scenario(ours, anchored((32, 3)), tables={"ending": {"break_percent": 50}}))
    battle.order(strike=True).order("Them", anchor=True).play()
    assert [battle.sheet(name)["fate"] for name in ("Near", "Far")] == ["struck", "escaped"]
    assert len(battle.events("broke")) == 2


def test_a_fleet_that_breaks_and_runs_is_not_told_as_sunk_because_one_ship_was():
    ours = [ship("first-rate", at=(0, -20)), ship("brig", "Left", at=(0, 20)), ship("brig", "Right", at=(0, 30))]
    battle = Trial(scenario(ours, anchored((32, 3)), tables={"ending": {"break_percent": 50}}))
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Us", "hull": 0}]})
    assert [battle.sheet(name)["fate"] for name in ("Us", "Left", "Right")] == ["sunk", "escaped", "escaped"]
    assert battle.recorder.result() == {"winner": "Red", "reason": "escaped", "cause": None, "rounds": 1}
