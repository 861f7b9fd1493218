"""Levels made by other people, for another game, with their own textures."""

import numpy as np
import pytest
from harness import ground_distance, read_image, wait_until, welkin


@pytest.fixture(params=["lqdm1", "lqdm2"])
def level(request, corpus):
    return corpus / "maps/librequake/lq1/maps/src/dm" / f"{request.param}.map"


def assert_textured(picture):
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 500
    red, green, blue = np.moveaxis(picture, -1, 0)
    placeholder = (red > green + 100) & (blue > green + 100)
    assert placeholder.mean() < 0.001


def test_a_level_renders_with_its_own_textures(level, tmp_path):
    done = welkin("render", level, "--size", "320x180", "--out", tmp_path / "level.png")
    assert_textured(read_image(tmp_path / "level.png"))
    assert "texture" not in done.stderr


def test_a_level_is_hosted_joined_and_walked(level, start_server, start_client, tmp_path):
    server = start_server(level)
    client = start_client(server, "--game", level.parents[4])
    assert_textured(client.screenshot(tmp_path / "joined.png"))

    start = server.entity("player")["origin"]
    client.send("+forward")
    wait_until(lambda: ground_distance(server.entity("player")["origin"], start) > 48, "the player to walk")
    client.send("-forward")
    assert server.entity("player")["origin"][2] > start[2] - 512
