import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from navalsim.logs.write import log_of
from navalsim.scenario.resolve import resolve
from navalsim.views.pictures.battle import draw_battle, figure_of
from navalsim.views.pictures.paper import GROUNDS, SEA, hex_centres
from navalsim.views.pictures.setup import as_written
from tests.support.harness import at_sea, scenario, ship
from tests.views.page import battles
from tests.views.page.battles import COAST, MARKUP
from tests.views.page.viewer import middle_of


def hulls_in(figure):
    """The middle of each ship's outline."""
    return [patch.get_xy()[:-1].mean(axis=0) for patch in figure.axes[0].patches]


def words_in(figure):
    return [text.get_text() for text in (*figure.texts, *figure.axes[0].texts)]


def test_hexalattice_centres_are_those_of_hex_paper_for_odd_and_negative_columns():
    columns, rows = range(-6, 5), range(-3, 4)
    expected = [[complex(*middle_of((column, row))) for row in rows] for column in columns]
    assert np.allclose(hex_centres(columns, rows), expected)


def test_a_round_shows_each_ship_in_her_logged_hex():
    log = battles.under_way()
    places = [middle_of(sheet["at"]) for sheet in log.rounds[2]["ships"]]
    assert np.allclose(hulls_in(figure_of(log, 2)), places, atol=0.25)


def test_the_whole_battle_has_each_track_from_her_first_hex_to_her_last():
    log = battles.under_way()
    for place, line in enumerate(figure_of(log).axes[0].lines[:2]):
        ends = [middle_of(log.rounds[round]["ships"][place]["at"]) for round in (0, -1)]
        assert np.allclose(line.get_xydata()[[0, -1]], ends)


def test_land_is_painted_on_its_own_hexes():
    (hexes,) = figure_of(battles.off_a_coast(), 0).axes[0].collections
    centres = np.array([path.vertices[:6].mean(axis=0) for path in hexes.get_paths()])
    colours = hexes.get_facecolors()[:, :3]
    land = centres[np.isclose(colours, to_rgb(GROUNDS["land"])).all(axis=1)]
    assert np.allclose(land, [middle_of(at) for at in ((-3, -2), (-3, -1), (-2, -2))])
    assert np.isclose(colours, to_rgb(SEA)).all(axis=1).sum() == "".join(COAST["rows"]).count(".")


def test_the_set_up_is_drawn_as_the_engine_sets_it_up():
    ours, theirs = ship("frigate", at=(-3, 2), damage={"hull": 5}), ship("frigate", at=(4, -1), heading="SSW")
    written, played = as_written(resolve(scenario(ours, theirs))), log_of(at_sea(ours, theirs).recorder)
    assert np.allclose(hulls_in(figure_of(written, 0)), hulls_in(figure_of(played, 0)))
    assert words_in(figure_of(written, 0)) == words_in(figure_of(played, 0))


def test_a_wind_that_is_left_to_chance_is_not_given_a_direction():
    written = as_written(resolve(scenario(ship("frigate"), ship("frigate", at=(5, 0)), wind="random")))
    assert "Wind drawn by lot, force 4" in words_in(figure_of(written, 0))


@pytest.mark.filterwarnings("error")
def test_names_with_markup_stay_text(tmp_path):
    """Read as mathematics, `$x^$` would raise an error."""
    draw_battle(battles.with_markup(), tmp_path / "battle.png")
    assert imread(tmp_path / "battle.png").shape[1] > 1_000
    assert MARKUP[0] in words_in(figure_of(battles.with_markup()))


def test_ships_a_world_apart_are_drawn_without_the_hexes_between():
    log = as_written(resolve(scenario(ship("frigate"), ship("frigate", at=(9_000_000, -9_000_000)))))
    assert len(hulls_in(figure := figure_of(log, 0))) == 2 and not figure.axes[0].collections
