"""Scenes for the events that ordinary battles seldom have. Most are the tests of their rules."""

from navalsim.battle.recorder import Recorder
from tests.battle import test_edits
from tests.mechanics.combat import test_shearing
from tests.mechanics.motion import test_towing
from tests.mechanics.outcome import test_events, test_objectives, test_prizes, test_sides
from tests.mechanics.sight import test_disguises
from tests.mechanics.waters import test_shoals
from tests.play import test_referee
from tests.rulesets.high_seas import (
    test_fire,
    test_galley_limits,
    test_monsters,
    test_oars,
    test_repairs,
    test_sailing,
    test_spells,
)
from tests.rulesets.oar_and_sail import test_melee
from tests.rulesets.oar_and_sail import test_sailing as test_breezes
from tests.rulesets.one_roll.test_damage import duel
from tests.rulesets.powder import test_cannon, test_classes, test_sails_and_oars
from tests.rulesets.shipwright import test_cover, test_hulls, test_weapons
from tests.support.harness import simulator_of


def play_rare_events():
    test_disguises.test_to_stop_feigning_is_to_drop_the_disguise()
    test_disguises.test_the_referee_can_reveal_a_ship()
    test_cannon.test_each_shot_burns_a_barrel_until_there_is_none()
    test_classes.test_one_hand_short_of_double_is_not_enough()
    test_cover.test_archers_in_a_castle_hit_nobody_under_netting()
    test_cover.test_however_many_arrows_fall_they_reach_only_those_outside_it()
    test_edits.test_a_boarding_fought_by_hand_gives_a_prize()
    test_fire.test_a_fire_pot_is_used_once_and_lands_half_the_time(face=50, fire=5)
    test_fire.test_a_fire_that_nobody_fights_does_its_size_and_doubles_every_fourth_round()
    test_fire.test_fire_may_leap_to_a_ship_alongside_at_half_its_size(face=25, caught=4)
    test_galley_limits.test_spent_rowers_do_not_rest_while_they_fight_a_melee()
    test_hulls.test_a_rammer_backs_off_unless_the_two_are_locked_together()
    test_melee.test_a_fall_on_deck_does_d6_for_every_10_feet_and_as_much_to_one_who_is_struck(damage=2, killed=10)
    test_melee.test_a_rope_takes_a_sword_three_turns_and_a_giant_or_an_axe_one(what="rigging", keys={}, rounds=3)
    test_melee.test_in_a_storm_half_of_those_in_the_water_drown_each_turn()
    test_monsters.test_a_crew_that_is_not_fighting_can_cut_the_net_away()
    test_monsters.test_a_monster_that_flees_lets_go_and_dives()
    test_monsters.test_a_monsters_ram_holes_only_the_hull_and_all_below_the_waterline()
    test_monsters.test_an_octopus_needs_four_arms_on_her_for_three_rounds_before_it_crushes(arms=4, crushes=True)
    test_monsters.test_only_ballistas_can_be_turned_on_raiders_who_are_boarding()
    test_monsters.test_the_chance_of_capsizing_goes_by_her_size("boat", 25)
    test_oars.test_rowers_last_four_hours_or_60_rounds_of_battle_speed_or_30_of_sprint("sprint", 30)
    test_oars.test_shipping_oars_takes_one_to_four_rounds()
    test_oars.test_under_oars_she_anchors_at_once_but_weighing_takes_its_time()
    test_objectives.test_with_fleet_morale_the_near_strike_and_the_far_run()
    test_repairs.test_careened_she_is_patched_below_the_waterline_and_cannot_fire()
    test_repairs.test_careening_risks_turning_turtle_at_the_crews_chance_of_irons(face=10, fate="sunk")
    test_repairs.test_spare_spars_restore_three_quarters_of_her_mast_points()
    test_repairs.test_fothers_hold_only_while_four_hands_pump(sailors=13, holds=False)
    test_breezes.test_a_galley_in_a_strong_breeze_ships_water_one_round_in_ten()
    test_sailing.test_heaving_to_takes_the_roll_and_loses_way_evenly()
    test_sails_and_oars.test_a_gust_adds_a_hex_and_a_shifting_wind_veers()
    test_shearing.test_she_ships_her_oars_in_time_on_1_or_2()
    test_shoals.test_she_kedges_off_astern_in_the_time_rolled()
    test_shoals.test_the_ebb_leaves_her_aground_unhurt()
    test_shoals.test_there_is_no_kedging_from_the_middle_of_a_wide_bank()
    test_spells.test_a_caster_who_falls_takes_his_spells_with_him()
    test_spells.test_a_friendly_gust_adds_5_percent_for_five_rounds()
    test_spells.test_a_hostile_gust_has_ten_times_the_casters_level_to_put_her_in_irons(face=71, irons=0)
    test_spells.test_a_ship_that_runs_into_a_wall_of_force_is_stopped_and_dispels_it(speed="full", damage=12)
    test_spells.test_two_gallons_of_conjured_water_put_out_a_point()
    test_towing.test_a_tow_cannot_be_passed_from_far_off()
    test_towing.test_a_tow_that_is_cast_off_stops()
    test_towing.test_her_boats_tow_her_a_hex_a_round_in_a_calm()
    test_weapons.test_boarders_must_cut_through_five_hit_points_of_netting_at_ac_10_while_the_defenders_strike()
    duel([8, 8], them={"cargo": 100, "damage": {"hull_superficial": 30}}, dice={"cargo": 1}).play()
    test_prizes.test_when_she_is_retaken_her_people_are_freed("high-seas")
    test_sides.test_a_neutral_fights_back_only_once_she_is_attacked("high-seas")
    test_events.test_a_text_is_read_as_it_is_written()
    test_referee.test_a_new_side_comes_after_the_verdict_of_a_battle_between_two_fleets("high-seas")
    test_referee.test_a_person_takes_her_wounds_and_her_place_among_the_hands_to_another_ship()
    test_edits.ruled(test_edits.lashed(), {"note": "A gull cries."})
    test_edits.ruled(test_edits.lashed(), {"ship": "Us", "hull": 20})
    gale = simulator_of("pirates-prize", wind__force=8)
    for number in range(4):
        Recorder(gale, 1, number).play_to_the_end()
