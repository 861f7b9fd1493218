"""The real window on an X server, driven by real input events."""

import math

import pytest
from harness import ground_distance, map_box, map_entity, wait_until, welkin
from window import Window

SCOUT = (0, 300, 0)


@pytest.fixture
def field(tmp_path):
    path = tmp_path / "field.map"
    path.write_text(
        map_entity("worldspawn", map_box((-2048, -2048, -16), (2048, 2048, 0)))
        + map_entity("info_player_start", origin="0 0 40", angle=0, team=1)
        + map_entity(
            "unit", origin="{} {} {}".format(*SCOUT), targetname="scout", team=1, model="models/rover.obj", scale=1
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


def test_with_no_display_the_error_suggests_headless():
    assert "--headless" in welkin("play", status=1).stderr


def test_play_runs_for_a_while_headless_and_saves_a_picture(field, tmp_path):
    shot = tmp_path / "last frame.png"
    done = welkin("play", field, "--headless", "--size", "160x90", "--seconds", 0.1, "--screenshot", shot)
    assert "joined field" in done.stdout
    assert shot.stat().st_size > 200
