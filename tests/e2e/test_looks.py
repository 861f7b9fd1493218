"""Light, render modes, sprites from models and `welkin view`, as users meet them."""

import re

import numpy as np
import pytest
from asset_files import TRIANGLE, mdl
from drawing import BLUE, GREEN, MIDDLE, RED, SUNLIT_WEST, WHITE, Game
from harness import Program, map_box, map_entity, read_image, wait_until, welkin

GREY = (128, 128, 128)
ROOM = [map_box((-512, -512, -80), (512, 512, -64), "grey"), map_box((200, -512, -64), (216, 512, 400), "grey")]
START = map_entity("info_player_start", origin="0 0 -28")


@pytest.fixture
def game(tmp_path):
    made = Game(tmp_path / "my game")
    for name, color in {"grey": GREY, "red": RED, "blue": BLUE}.items():
        made.image(f"textures/{name}.png", color)
    return made


def middle_of(client, path):
    pixels = client.screenshot(path)
    return pixels[len(pixels) // 2 - 20, len(pixels[0]) // 2]


def test_a_lamp_colours_walls_and_models_and_a_pillar_shades_them(game):
    lamp = map_entity("light", origin="0 150 0", light=500, _color="255 0 0")
    board = map_entity("prop_model", model=game.panel("board", WHITE), origin="150 0 0", scale=8)
    wall = (MIDDLE[0] + 12, MIDDLE[1])
    game.set_map(lamp, board, brushes=ROOM)
    lit = game.render()
    assert lit.at(wall)[0] > 80 > 5 > lit.at(wall)[1]
    assert lit.at()[0] > 200 > 40 > lit.at()[1]
    game.set_map(lamp, board, brushes=[*ROOM, map_box((40, 80, -64), (60, 140, 400), "grey")])
    shaded = game.render()
    assert max(shaded.at(wall)[0], shaded.at()[0]) < 30


def test_light_is_cached_and_an_edit_bakes_only_a_part(game):
    def baked(x):
        game.set_map(map_entity("light", origin=f"{x} 0 0", light=150), brushes=ROOM)
        found = re.search(r"baked light for (\d+) of (\d+)", game.render().log)
        return int(found[1]) / int(found[2]) if found else 0

    assert [baked(100), baked(100)] == [1, 0]
    assert 0 < baked(110) < 0.3


@pytest.mark.parametrize(
    "keys, color",
    [
        ({"rendermode": 0, "renderamt": 0}, np.multiply(RED, SUNLIT_WEST)),
        ({"rendermode": 1, "rendercolor": "0 255 0", "renderamt": 255}, GREEN),
        ({"rendermode": 2, "renderamt": 128}, np.multiply((128, 0, 127), SUNLIT_WEST)),
        ({"rendermode": 2, "renderamt": 0}, np.multiply(BLUE, SUNLIT_WEST)),
        ({"rendermode": 5, "renderamt": 255}, np.multiply((255, 0, 255), SUNLIT_WEST)),
    ],
)
def test_render_modes_on_a_brush_entity(game, keys, color):
    pane = map_entity("func_wall", map_box((100, -50, -50), (102, 50, 50), "red"), **keys)
    game.set_map(pane, brushes=[map_box((200, -500, -500), (216, 500, 500), "blue")])
    assert game.render().shows(color)


def test_a_brush_entity_wins_over_the_wall_that_it_is_flush_with(game):
    door = map_entity("func_wall", map_box((200, -150, -60), (208, 150, 150), "red"))
    game.set_map(door, brushes=ROOM)
    assert (game.render("0 0 0 3 7").pixels[40:70, 60:110, 1] == 0).all()


def test_the_eye_in_water_sees_murk(game):
    game.image("textures/!pool.png", BLUE)
    game.set_map(brushes=[*ROOM, map_box((-512, -512, -64), (200, 512, 50), "!pool")])
    red, _, blue = game.render().at()
    assert blue > red + 15


@pytest.mark.parametrize("mode", ["sprites", "buildings", "all"])
def test_picking_is_by_pixel_in_every_model_mode(game, mode):
    panel = game.panel("panel", RED)
    game.set_map(
        map_entity("unit", targetname="near", model=panel, origin="100 0 0", scale=20),
        map_entity("building", targetname="far", model=panel, origin="400 0 0", scale=200),
    )
    picks = game.render(picks=[MIDDLE, (80 + 20, 60), (80 + 20, 60 - 20), (3, 3)], r_models=mode).report["picks"]
    assert picks == ["near", "far", "far", None]


def test_a_fired_light_goes_out_for_everyone(game, start_server, start_client, tmp_path):
    game.set_map(START, map_entity("light", targetname="lamp", origin="100 0 40"), brushes=ROOM)
    server = start_server(game.map)
    client = start_client(server, "--game", game.folder)
    wait_until(lambda: middle_of(client, tmp_path / "on.png")[0] > 85, "the lamp's light")
    server.ask("fire lamp")
    wait_until(lambda: middle_of(client, tmp_path / "off.png")[0] < 5, "the dark")
    assert middle_of(start_client(server, "--game", game.folder), tmp_path / "late.png")[0] < 5


def test_a_client_shows_a_texture_that_is_saved(game, start_server, start_client, tmp_path):
    game.set_map(START, brushes=ROOM)
    client = start_client(start_server(game.map, "--watch"), "--game", game.folder)
    assert np.ptp(middle_of(client, tmp_path / "before.png")) == 0
    game.image("textures/grey.png", GREEN, size=(64, 32))
    wait_until(lambda: np.ptp(middle_of(client, tmp_path / "after.png")) > 100, "the new texture")


def test_view_saves_a_picture_from_the_side_that_is_asked_for(game):
    model, out = game.path(game.panel("board", RED)), game.path("view.png")

    def red_share(*options):
        welkin("view", model, "--out", out, "--size", "120x90", *options)
        return (read_image(out)[..., 0] > 100).mean()

    assert red_share("--yaw", 180) > 0.2
    assert red_share("--yaw", 0) == 0


def test_view_names_a_file_that_it_cannot_read(game):
    done = welkin("view", game.write("bad.png", "not a picture"), "--out", game.path("view.png"), status=1)
    assert "bad.png" in done.stderr
    assert not game.path("view.png").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--sequence", "RISE", "--skin", 1], None),
        (["--sequence", 0], None),
        (["--sequence", "run"], 'no sequence "run"; it has rise'),
        (["--sequence", 1], 'no sequence "1"; it has rise'),
        (["--skin", 2], "no skin 2; the last is 1"),
    ],
)
def test_view_refuses_a_sequence_or_skin_that_the_model_lacks(game, options, complaint):
    model, out = game.path("a.mdl"), game.path("view.png")
    model.write_bytes(mdl(TRIANGLE))
    done = welkin("view", model, "--out", out, "--size", "32x32", *options, status=1 if complaint else 0)
    assert (complaint or "") in done.stderr
    assert out.exists() == (not complaint)


def test_view_opens_a_window_that_escape_closes(game, xvfb, own):
    env = {**xvfb.env, "ASAN_OPTIONS": "detect_leaks=0"}  # The libraries that SDL loads for a window leak.
    viewer = own(Program("welkin", ["view", game.path(game.panel("board", RED)), "--size", "200x150"], env))
    window = xvfb.xdotool("search", "--sync", "--onlyvisible", "--name", "board.obj")
    xvfb.xdotool("windowfocus", "--sync", window, "key", "Tab", "space", "Escape")
    assert viewer.wait() == 0


def test_a_model_casts_the_suns_shadow_on_terrain(game):
    flat = game.image("flat.png", (0, 0, 0))
    game.set_map(
        map_entity("env_terrain", origin="-240 -240 0", heightmap=flat, texture="textures/grey.png"),
        map_entity("prop_model", model=game.panel("board", RED), origin="0 0 0", scale=80),
        _sunlight=256,
        _sun_mangle="0 -45 0",
    )
    behind, before = (80, 48), (80, 72)
    shaded, plain = game.render("0 0 300 90 0"), game.render("0 0 300 90 0", r_shadows=0)
    assert shaded.at(behind)[0] < 0.7 * plain.at(behind)[0]
    assert shaded.shows(plain.at(before), before)
