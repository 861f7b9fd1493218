"""The limits that the manual states for mods, maps and FGDs."""

import pytest
from harness import map_box, map_entity, welkin
from PIL import Image


def write_mod(folder, script):
    (folder / "server").mkdir()
    (folder / "mod.ini").write_text("name = limits\nmap = empty\n")
    (folder / "server/main.lua").write_text(script)
    return folder


def many(count, item):
    return f"local list = {{}} for i = 1, {count} do list[i] = {item} end "


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("for i = 1, 4097 do wk.class('c' .. i, {}) end", "4096"),
        ("for i = 1, 2049 do wk.class('c' .. i, { wk.message('a' .. i, {}), wk.message('b' .. i, {}) }) end", "4096"),
        (many(1025, "wk.message('m' .. i, {})") + "wk.class('c', list)", "1024"),
        (many(257, "wk.int { 'f' .. i }") + "wk.class('c', list)", "256"),
        (many(257, "wk.int { 'f' .. i }") + "wk.class('c', { wk.message('m', list) })", "256"),
        ("wk.class('c0', {}) for i = 1, 17 do wk.class('c' .. i, { extends = 'c' .. i - 1 }) end", "16"),
        (" " * (4 << 20) + "\n", "limit"),
    ],
    ids=["classes", "messages", "list", "fields", "message fields", "extends", "script size"],
)
def test_a_mod_past_a_limit_is_refused(tmp_path, script, limit):
    assert limit in welkin("fgd", "--mod", write_mod(tmp_path, script), status=1).stderr.replace(str(tmp_path), "")


def test_too_many_scripts_are_refused(tmp_path):
    write_mod(tmp_path, "")
    for number in range(1024):
        (tmp_path / f"server/{number}.lua").touch()
    assert "at most 1024 scripts" in welkin("fgd", "--mod", tmp_path, status=1).stderr


SENDER = """
wk.class("sender", {
  flags = wk.CLASS_AUTO,
  wk.message("note", { wk.string { "text" } }),
  wk.command("flood", "Sends 100 notes of this many KiB, and says how many went", function(_, size)
    local sent, text = 0, ("x"):rep(tonumber(size) * 1024)
    for _ = 1, 100 do sent = sent + (wk.send("note", nil, nil, { text = text }) and 1 or 0) end
    return "[" .. sent .. "]"
  end),
})
"""


def test_a_message_and_a_ticks_messages_are_bounded(tmp_path, start_server):
    server = start_server("empty", "--mod", write_mod(tmp_path, SENDER))
    assert server.ask("flood 256") == [0]
    assert server.ask("flood 255") == [65]


@pytest.mark.parametrize(("name", "megabytes"), [("big.map", 128), ("big.fgd", 32)])
def test_a_file_past_its_size_is_refused(tmp_path, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate((megabytes << 20) + 1)
    assert "limit" in welkin("inspect", tmp_path / name, status=1).stderr.replace(str(tmp_path), "")


def test_brushes_and_terrains_past_their_limits_are_left_out(tmp_path):
    Image.new("L", (2, 2)).save(tmp_path / "small.png")
    Image.new("L", (4098, 2)).save(tmp_path / "wide.png")
    terrains = [map_entity("env_terrain", heightmap=name) for name in ["wide.png"] + ["small.png"] * 65]
    world = map_entity("worldspawn", map_box((0, 0, 0), (262145, 8, 8)))
    (tmp_path / "far.map").write_text(world + "".join(terrains))
    findings = welkin("check", tmp_path / "far.map").stdout.splitlines()
    assert len(findings) == 3
    for finding, limit in zip(findings, ["262144 units", "4097 pixels", "64 terrains"], strict=True):
        assert limit in finding


def test_a_maps_heightmaps_are_bounded_in_all(tmp_path):
    Image.new("L", (4097, 4097)).save(tmp_path / "full.png")
    (tmp_path / "a.map").write_text(map_entity("worldspawn") + map_entity("env_terrain", heightmap="full.png") * 3)
    assert welkin("check", tmp_path / "a.map").stdout.count("pixels in all") == 1
