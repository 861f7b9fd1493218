"""The real window on an X server, driven by real input events."""

import math

import numpy as np
import pytest
from harness import Program, ground_distance, map_box, map_entity, wait_until, welkin
from window import Window, await_text, shown

SCOUT = (0, 300, 0)


@pytest.fixture
def field(tmp_path):
    path = tmp_path / "field.map"
    path.write_text(
        map_entity("worldspawn", map_box((-2048, -2048, -16), (2048, 2048, 0)))
        + map_entity("info_player_start", origin="0 0 40", angle=0, team=1)
        + map_entity(
            "unit",
            origin="{} {} {}".format(*SCOUT),
            targetname="scout",
            team=1,
            model="models/outpost/tank.lua",
            scale=1,
        )
    )
    return path


def test_keys_and_mouse_walk_look_select_and_order(start_server, start_client, xvfb, field):
    server = start_server(field)
    client = start_client(server, headless=False, size="640x360", env=xvfb.env)
    window = Window(xvfb, client)

    window.aim_at((SCOUT[0], SCOUT[1], 12))
    assert client.ask("pick 320 180")["targetname"] == "scout"
    window.click(1)
    goal = (250, 250, 0)
    window.aim_at(goal)
    window.click(3)
    wait_until(lambda: ground_distance(server.entity(targetname="scout")["origin"], goal) < 40, "the scout to obey")

    window.aim_at((0, -1000, 64))
    xvfb.xdotool("keydown", "w")
    wait_until(lambda: server.entity("player")["origin"][1] < -100, "the player to walk south")
    xvfb.xdotool("keyup", "w")
    x, y, _ = server.entity("player")["origin"]
    assert abs(x) < abs(y) * math.tan(math.radians(5))


def test_the_picture_follows_the_windows_size(start_server, start_client, xvfb, field, tmp_path):
    client = start_client(start_server(field), headless=False, size="400x300", env=xvfb.env)
    window = Window(xvfb, client)
    assert client.screenshot(tmp_path / "before.png").shape == (300, 400, 3)
    window.resize(700, 350)
    assert client.screenshot(tmp_path / "after.png").shape == (350, 700, 3)


def test_the_screen_shows_the_frame(start_server, start_client, xvfb, field, tmp_path):
    client = start_client(start_server(field), headless=False, size="400x300", env=xvfb.env)
    window = Window(xvfb, client)
    wait_until(lambda: (window.grab() == client.screenshot(tmp_path / "frame.png")).all(), "the same pixels")


def test_a_small_frame_is_enlarged_by_whole_numbers_and_still_clicked(
    start_server, start_client, xvfb, field, tmp_path
):
    options = ["--set", "r_backend=fixed", "--set", "vid_whole_scale=1"]
    client = start_client(start_server(field), *options, headless=False, size="700x440", env=xvfb.env)
    window = Window(xvfb, client)
    expected = np.zeros((440, 700, 3), dtype=int)
    expected[20:420, 30:670] = client.screenshot(tmp_path / "frame.png").repeat(2, axis=0).repeat(2, axis=1)
    wait_until(lambda: (window.grab() == expected).all(), "doubled pixels in a black border")

    client.send("vid_whole_scale 0")
    window.resize(900, 300)
    window.key("Escape")
    window.click_text("Options")
    await_text(client, "Sensitivity")


def test_typing_reaches_chat_and_the_console_but_not_the_game(start_server, start_client, xvfb, field):
    server = start_server(field)
    client = start_client(server, headless=False, env=xvfb.env)
    window = Window(xvfb, client)
    for opener, text in (("t", "Was mad"), ("grave", "cl_fov 70")):
        window.key(opener)
        xvfb.xdotool("type", text)
        window.key("Return")
    server.expect_log("player: Was mad\n")
    assert "cl_fov 70" in shown(client)
    assert server.entity("player")["origin"][:2] == [0, 0]


def test_the_console_opens_from_the_menu_and_returns_to_it(own, xvfb):
    client = own(Program("welkin", ["--size", "640x360"], xvfb.env))
    window = Window(xvfb, client)
    window.key("grave")
    xvfb.xdotool("type", "cl_fov 70")
    window.key("Return")
    assert "cl_fov 70" in shown(client)
    window.key("grave")
    assert "Host a map" in shown(client)


def test_a_player_whose_server_goes_gets_the_menu(start_server, start_client, xvfb, field):
    server = start_server(field)
    client = start_client(server, headless=False, size="640x360", env=xvfb.env)
    server.quit()
    await_text(client, "Reconnect")
    Window(xvfb, client).click_text("Quit", settle=False)
    assert client.wait() == 0


def test_with_no_display_the_error_suggests_headless():
    assert "--headless" in welkin("play", status=1).stderr


def test_play_runs_for_a_while_headless_and_saves_a_picture(field, tmp_path):
    shot = tmp_path / "last frame.png"
    done = welkin("play", field, "--headless", "--size", "160x90", "--seconds", 0.1, "--screenshot", shot)
    assert "joined field" in done.stdout
    assert shot.stat().st_size > 200
