"""Joining with nothing but the client."""

import hashlib
import os

import asset_files as files
import numpy as np
import pytest
from harness import Program, map_box, map_entity, wait_until
from PIL import Image

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
HUD = """local hud = wk.hooks()
function hud.start() print("the downloaded script runs") end
"""
SIGN = "mtllib sign.mtl\nusemtl lit\nv -20 0 0\nv 20 0 0\nv 20 200 0\nv -20 200 0\nvt 0 0\nf 1/1 4/1 3/1 2/1\n"


def paint(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(path)


def write_map(mod, name, wall, *entities):
    brushes = map_box((-256, -256, -16), (256, 256, 0), "floor"), map_box((200, -512, 0), (216, 512, 512), wall)
    text = map_entity("worldspawn", *brushes, wad="..\\art\\floor.wad", _bake=0)
    text += map_entity("info_player_start", origin="0 0 40") + "".join(entities)
    (mod / "maps" / f"{name}.map").write_text(text)


@pytest.fixture
def mod(tmp_path):
    """A mod whose map shows a glowing green sign in front of a red wall."""
    folder = tmp_path / "server" / "sample"
    texts = {
        "mod.ini": "name = sample\n",
        "client/hud.lua": HUD,
        "server/rules.lua": "local secret = 'the rules' return secret\n",
        "models/sign.obj": SIGN,
        "models/sign.mtl": "newmtl lit\nKd 0 0 0\nmap_Ke sign.png\n",
        "maps/.keep": "",
        "art/.keep": "",
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    paint(folder / "models/sign.png", GREEN)
    paint(folder / "textures/wall.png", RED)
    paint(folder / "textures/other.png", BLUE)
    noise = np.random.default_rng(1).integers(0, 256, (512, 512), np.uint8)
    (folder / "art/floor.wad").write_bytes(files.wad(b"floor", noise))
    write_map(folder, "first", "wall", map_entity("prop_model", model="models/sign.obj", origin="100 0 0"))
    write_map(folder, "second", "other")
    return folder


@pytest.fixture
def store(home):
    return home / "cache" / "welkin" / "downloads"


def digest(path):
    return hashlib.blake2b(path.read_bytes(), digest_size=32).hexdigest()


def sees(client, picture, x, colour):
    """Whether that colour's channel alone is lit at a point above the crosshair."""
    pixel = client.screenshot(picture)[70, x]
    return list(pixel > 50) == [channel > 0 for channel in colour]


def test_an_empty_client_joins_a_mod_over_a_lossy_link(mod, store, tmp_path, start_server, start_client, relay):
    server = start_server("first", "--mod", mod)
    client = start_client(relay(server, loss=0.1))
    client.expect_log("the downloaded script runs")
    wait_until(lambda: sees(client, tmp_path / "a.png", 160, GREEN), "the sign")
    wait_until(lambda: sees(client, tmp_path / "a.png", 80, RED), "the wall")
    stored = {path.name for path in store.iterdir()}
    needed = "client/hud.lua art/floor.wad textures/wall.png models/sign.obj models/sign.mtl models/sign.png"
    assert stored == {digest(mod / name) for name in needed.split()}
    assert "warning" not in client.log


def test_a_saved_asset_and_a_new_map_reach_the_client(mod, tmp_path, start_server, start_client):
    server = start_server("first", "--mod", mod, "--watch")
    client = start_client(server)
    wait_until(lambda: sees(client, tmp_path / "a.png", 160, GREEN), "the sign")
    paint(mod / "models/sign.png", BLUE)
    wait_until(lambda: sees(client, tmp_path / "a.png", 160, BLUE), "the repainted sign")
    server.send("map second")
    wait_until(lambda: sees(client, tmp_path / "a.png", 80, BLUE), "the other map's wall")


def test_a_killed_client_resumes_its_download(mod, store, start_server, start_client):
    server = start_server("first", "--mod", mod, "--set", "sv_download_rate=20000")
    first = start_client(server, join=False)
    part = store / f"{digest(mod / 'art/floor.wad')}.part"
    wait_until(lambda: part.exists() and part.stat().st_size > 0, "part of the WAD")
    first.kill()
    begun = part.stat().st_ino
    server.send("set sv_download_rate 0")
    start_client(server)
    assert part.with_suffix("").stat().st_ino == begun
    assert digest(part.with_suffix("")) == part.stem


def test_a_client_refuses_more_than_its_limit(mod, start_server, start_client):
    (mod / "art/floor.wad").write_bytes(files.wad(b"floor", np.zeros((1024, 1024), np.uint8)))
    client = start_client(start_server("first", "--mod", mod), "--set", "cl_download_limit=1", join=False)
    assert client.wait() == 1
    assert "limit" in client.log


def test_only_the_used_part_of_a_wad_travels_and_only_to_those_who_lack_it(corpus, store, start_server, start_client):
    game = corpus / "maps" / "librequake"
    server = start_server(game / "lq1/maps/src/dm/lqdm2.map")
    start_client(server, "--game", game).quit()
    assert not store.exists()
    client = start_client(server)
    client.screenshot(store.parent / "a.png")
    assert 0 < sum(path.stat().st_size for path in store.iterdir()) < 3e6
    assert "texture" not in client.log
    assert "WAD" not in client.log


def test_a_touched_file_is_served_and_a_replaced_one_is_not(mod, start_server, start_client):
    server = start_server("first", "--mod", mod)
    (mod / "client/hud.lua").touch()
    paint(mod / "textures/wall.png", BLUE)
    client = start_client(server)
    client.expect_log("the downloaded script runs")
    client.expect_log("wall.png.*changed on the server")
    server.expect_log("wall.png.*has changed")


def test_files_that_come_into_use_during_a_download_all_arrive(mod, store, start_server, start_client):
    (mod / "server/slides.lua").write_text("""
local slides = wk.class("slides", { wk.int { "shown" }, wk.bool { "on" } })
function slides:player_join() self.on = true end
function slides:tick()
  if self.on and self.shown < 30 then
    self.shown = self.shown + 1
    self.model = "art/" .. self.shown .. ".png"
  end
end
""")
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (500, 500, 3), np.uint8)).save(mod / "art/1.png")
    for number in range(2, 31):
        paint(mod / f"art/{number}.png", (number, 1, 2))
    write_map(mod, "show", "wall", map_entity("slides"))
    server = start_server("show", "--mod", mod, "--set", "sv_download_rate=500000")
    client = start_client(server)
    last = store / digest(mod / "art/30.png")
    wait_until(lambda: last.exists() or client.process.poll() is not None, "the last slide")
    assert len(server.ask("status")["players"]) == 1


def test_a_file_that_only_a_message_names_arrives(mod, store, start_server, start_client):
    (mod / "server/flags.lua").write_text("""
local pole = wk.class("pole", { wk.message("raise", { wk.image { "flag" } }) })
function pole:use() wk.send("raise", {}, nil, { flag = "art/" .. 7 .. ".png" }) end
""")
    paint(mod / "art/7.png", (7, 7, 7))
    write_map(mod, "show", "wall", map_entity("pole", targetname="pole"))
    server = start_server("show", "--mod", mod)
    start_client(server)
    server.ask("fire pole")
    wait_until((store / digest(mod / "art/7.png")).exists, "the flag")


def test_names_in_code_may_have_spaces_accents_and_backslashes(mod, store, start_server, start_client):
    (mod / "client/art.lua").write_text(r"""return { "art/Bob's (1).png", 'art/é.png', "art\\back.png" }""", "utf-8")
    paths = [mod / "art" / name for name in ("Bob's (1).png", "é.png", "back.png")]
    for shade, path in enumerate(paths):
        paint(path, (shade, 9, 9))
    start_client(start_server("first", "--mod", mod))
    assert {digest(path) for path in paths} <= {path.name for path in store.iterdir()}


def test_files_past_the_limit_are_named_and_the_rest_arrive(mod, start_server, start_client):
    names = [f"art/{number}.png" for number in range(8192)]
    paint(mod / "art/one.png", RED)
    for name in names:
        (mod / name).hardlink_to(mod / "art/one.png")
    (mod / "server/art.lua").write_text("-- " + " ".join(names))
    server = start_server("first", "--mod", mod)
    server.expect_log("8191.png.*the limits are 8192 files")
    start_client(server).expect_log("the downloaded script runs")


def test_a_recording_uses_the_downloads_that_are_left(mod, store, tmp_path, start_server, start_client, own):
    server = start_server("first", "--mod", mod)
    server.ask(f"record {tmp_path}/game.demo")
    start_client(server).quit()
    server.quit()
    (store / digest(mod / "art/floor.wad")).unlink()
    arguments = ["replay", tmp_path / "game.demo", "--headless", "--size", "320x180", "--set", "cl_download_limit=0"]
    replay = own(Program("welkin", arguments))
    replay.expect("joined first")
    replay.expect_log("the downloaded script runs")
    wait_until(lambda: sees(replay, tmp_path / "a.png", 80, RED), "the wall")


def test_the_store_keeps_the_four_gigabytes_that_were_used_last(home, start_server, start_client):
    store = home / "cache/welkin/downloads"
    store.mkdir(parents=True)
    for day in range(5):
        with (store / f"day{day}").open("wb") as sparse:
            sparse.truncate(1000 << 20)
        os.utime(store / f"day{day}", (day * 86400, 0))
    start_client(start_server("empty"))
    assert sorted(path.name for path in store.glob("day*")) == ["day1", "day2", "day3", "day4"]
