"""`welkin render`, and through it how levels, entities and skies are drawn."""

import json

import numpy as np
import pytest
from drawing import BLUE, GREEN, MIDDLE, RED, SKY_FACES, SUNLIT_WEST, WHITE, Game
from harness import map_box, map_entity, read_image, welkin


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "my game")


def wall(texture):
    return map_box((100, -500, -500), (116, 500, 500), texture)


def test_a_wall_is_lit_by_the_default_sun_and_picks_as_nothing(game):
    game.image("textures/brick.png", (200, 100, 40))
    game.set_map(brushes=[wall("BRICK")])
    frame = game.render(picks=[MIDDLE])
    assert frame.shows((200, 100, 40), light=SUNLIT_WEST)
    assert frame.report["picks"] == [None]
    assert "warning" not in frame.log


def test_a_sprite_in_front_of_a_model_is_picked_except_through_its_holes(game):
    half = game.image("sprites/half.png", [[(*RED, 255), (*RED, 0)]], size=(32, 32))
    game.set_map(
        map_entity("env_sprite", targetname="flag", model=half, origin="50 0 0", scale=1),
        map_entity("prop_model", targetname="board", model=game.panel("board", BLUE), origin="100 0 0", scale=50),
    )
    frame = game.render(picks=[(70, 60), (90, 60), (2, 2)])
    assert frame.report["picks"] == ["flag", "board", None]
    assert frame.shows(RED, (70, 60))
    assert frame.shows(BLUE, (90, 60), light=SUNLIT_WEST)


@pytest.mark.parametrize("keys, color", [({"teamcolor": "0 255 0"}, GREEN), ({}, RED)])
def test_team_colour_shows_where_the_texture_is_clear(game, keys, color):
    game.set_map(map_entity("prop_model", model=game.panel("flag", (*RED, 0)), origin="100 0 0", scale=50, **keys))
    assert game.render().shows(color, light=SUNLIT_WEST)


def test_a_missing_asset_gives_a_placeholder_and_one_message(game):
    props = [map_entity("prop_model", targetname="lost", model="gone.obj", origin=f"60 {y} 0") for y in (0, 40, 80)]
    game.set_map(*props, brushes=[wall("absent")])
    frame = game.render(picks=[MIDDLE])
    assert frame.report["picks"] == ["lost"]
    assert [sum(name in line for line in frame.log.splitlines()) for name in ("gone.obj", "absent")] == [1, 1]


def test_each_sky_face_lies_in_its_direction_whatever_its_size(game):
    looks = ["0 0", "0 180", "0 90", "0 270", "-89 0", "89 0"]
    for number, face in enumerate(SKY_FACES):
        game.image(f"gfx/env/odd_{face}.png", (40 * number, 9, 9), size=(3 + 50 * number, 17))
    game.set_map(skyname="odd")
    for number, look in enumerate(looks):
        assert game.render(f"0 0 0 {look}").shows((40 * number, 9, 9))


def test_a_sky_with_a_face_missing_is_not_shown(game):
    game.set_map(map_entity("env_skybox", skyset=game.sky("red", RED)), skyname=game.sky("blue", BLUE))
    assert game.render().shows(RED)
    game.path("gfx/env/redup.png").unlink()
    frame = game.render()
    assert frame.shows(BLUE)
    assert "redup" in frame.log


def test_skies_are_tinted_and_blend_in_the_order_of_the_map(game):
    game.set_map(
        map_entity("env_skybox", skyset=game.sky("white", WHITE), rendercolor="255 0 0"),
        map_entity("env_skybox", skyset=game.sky("blue", BLUE), renderamt=64),
        map_entity("env_skybox", skyset=game.sky("green", GREEN), starton=0),
    )
    assert game.render().shows((191, 0, 64))


@pytest.mark.parametrize("distance, color", [(50, RED), (150, np.multiply(WHITE, SUNLIT_WEST))])
def test_a_sky_covers_what_lies_beyond_its_distance(game, distance, color):
    game.image("textures/white.png", WHITE)
    game.set_map(map_entity("env_skybox", skyset=game.sky("red", RED), distance=distance), brushes=[wall("white")])
    assert game.render().shows(color)


def test_a_sky_face_hides_what_is_behind_it(game):
    board = map_entity("prop_model", targetname="board", model=game.panel("board", RED), origin="200 0 0", scale=50)
    game.set_map(board, brushes=[wall("sky")], skyname=game.sky("blue", BLUE))
    frame = game.render(picks=[MIDDLE])
    assert frame.shows(BLUE)
    assert frame.report["picks"] == [None]
    assert "warning" not in frame.log


def test_the_default_camera_is_the_player_start(game):
    sprite = map_entity("env_sprite", targetname="north", model=game.image("dot.png", RED), origin="0 300 0", scale=20)
    game.set_map(sprite, map_entity("info_player_start", origin="0 0 0", angle=90))
    assert game.render(camera=None, picks=[MIDDLE]).report["picks"] == ["north"]


def test_a_camera_file_draws_each_line_and_keeps_the_last(game):
    game.set_map(map_entity("env_sprite", targetname="dot", model=game.image("dot.png", RED), origin="0 30 0"))
    cameras = game.path("path.cam")
    cameras.write_bytes(b"\xef\xbb\xbf0 0 0 0 0\r\n\r\n 0\t0 0 0 180 \r\n0 0 0 0 90")
    report = json.loads(welkin("render", game.map, "--size", "64x64", "--cameras", cameras, "--pick", "32,32").stdout)
    assert (report["frames"], report["picks"]) == (3, ["dot"])
    assert 0 < report["mean_ms"] <= report["p99_ms"]


def test_bad_requests_name_their_cause(game):
    game.set_map()
    assert "five numbers" in welkin("render", game.map, "--camera", "1 2 3", status=2).stderr
    assert "outside" in welkin("render", game.map, "--size", "8x8", "--pick", "8,0", status=2).stderr
    assert "X,Y" in welkin("render", game.map, "--pick", "8", status=2).stderr
    cameras = game.write("path.cam", "0 0 0 0 0\n0 0 north 0 0\n")
    assert "path.cam:2:" in welkin("render", game.map, "--cameras", cameras, status=1).stderr
    assert "no cameras" in welkin("render", game.map, "--cameras", game.write("none.cam", ""), status=1).stderr
    assert not welkin("render", game.map, "--size", "8x8", "--out", cameras / "frame.png", status=1).stdout


@pytest.mark.parametrize("name, eye", [("lqdm1", "720 -1168 142"), ("lqdm2", "-96 784 398")])
def test_real_levels_are_drawn_with_their_own_textures(corpus, tmp_path, name, eye):
    level = corpus / f"maps/librequake/lq1/maps/src/dm/{name}.map"
    welkin("render", level, "--size", "320x180", "--camera", f"{eye} 0 90", "--out", tmp_path / "frame.png")
    red, green, blue = read_image(tmp_path / "frame.png").reshape(-1, 3).T
    assert ((red > 2 * green + 40) & (blue > 2 * green + 40)).mean() < 0.01, "placeholders are in view"
    assert len(set(zip(red, green, blue, strict=True))) > 1000


@pytest.mark.parametrize(("before", "color"), [(15, GREEN), (16, RED)])
def test_only_sixteen_skies_are_drawn(game, before, color):
    reds = [map_entity("env_skybox", skyset=game.sky("red", RED))] * before
    game.set_map(*reds, map_entity("env_skybox", skyset=game.sky("green", GREEN)))
    assert game.render().shows(color)


@pytest.mark.parametrize("width", [8192, 8193])
def test_a_texture_too_wide_to_draw_is_named(game, width):
    game.image("textures/wide.png", GREEN, size=(width, 2))
    game.set_map(brushes=[wall("wide")])
    frame = game.render()
    assert frame.shows(GREEN, light=SUNLIT_WEST) == (width == 8192)
    assert ("8192 a side" in frame.log) == (width > 8192)


def test_a_model_follows_three_switches_and_takes_further_lights_as_on(game):
    board = map_entity("prop_model", model=game.panel("board", WHITE), origin="100 0 0", scale=50)
    lights = [map_entity("light", origin="40 0 0", targetname=f"l{i}", spawnflags=1) for i in range(4)]
    brightness = {}
    for count in (1, 3, 4):
        game.set_map(board, *lights[:count])
        brightness[count] = int(game.render().at()[0])
    assert brightness[1] == brightness[3] < brightness[4]


def test_only_so_many_lights_are_copied_onto_surfaces(game):
    game.set_map(*[map_entity("light", origin="0 0 0", _surface="lamp")] * 257)
    assert game.render().log.count("more than 256 lights have a _surface") == 1
