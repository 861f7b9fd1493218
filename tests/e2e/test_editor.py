"""`welkin check` and `welkin editor`."""

import json

import numpy as np
import pytest
from harness import ROOT, map_box, map_entity, welkin
from PIL import Image

FLOOR = map_box((-512, -512, -16), (512, 512, 0))
WORLD = map_entity("worldspawn", FLOOR, map_box((200, 200, 0), (300, 300, 128)))


def check(tmp_path, text, *args, status=0):
    """Returns each finding as (the line of the map that it names, the rest)."""
    path = tmp_path / "trial.map"
    path.write_text(text)
    findings = [
        line.removeprefix(f"{path}:") for line in welkin("check", path, *args, status=status).stdout.splitlines()
    ]
    return [(text.splitlines()[int(number) - 1], rest) for number, rest in (f.split(": ", 1) for f in findings)]


def relay(name, target, **keys):
    return map_entity("trigger_relay", targetname=name, target=target, **keys)


def teleporter(x, name, target):
    volume = map_box((x - 32, -32, 0), (x + 32, 32, 96), "trigger")
    spot = map_entity("info_teleport_destination", targetname=name, origin=f"{x} 0 8")
    return spot + map_entity("trigger_teleport", volume, target=target)


FLAT = map_box((0, 0, 0), (64, 64, 0))
MISTAKES = [
    (
        map_entity("info_targte"),
        '"classname" "info_targte"',
        'warning: unknown class "info_targte"; did you mean "info_target"?',
    ),
    (map_entity("light", targetnmae="a"), '"targetnmae" "a"', 'did you mean "targetname"?'),
    (
        map_entity("env_skybox", skyset="day", renderamt=900),
        '"renderamt" "900"',
        "warning: env_skybox.renderamt: expected",
    ),
    (relay("gate", "gaet"), '"target" "gaet"', 'nothing is called "gaet"; did you mean "gate"?'),
    (map_entity("multi_manager", targetname="m", nobody=1), '"nobody" "1"', 'nothing is called "nobody"'),
    (relay("a", "b") + relay("b", "a"), '"target" "a"', 'loop of targets with no delay: "a" -> "b" -> "a"'),
    (teleporter(0, "here", "there") + teleporter(128, "there", "here"), '"target" "here"', "loop of teleporters"),
    (map_entity("prop_model", model="models/none.obj"), '"model" "models/none.obj"', "models/none.obj"),
    (map_entity("env_skybox", skyset="nosky"), '"skyset" "nosky"', "missing faces: gfx/env/noskyrt,"),
    (map_entity("info_player_start", origin="250 250 40"), '"origin" "250 250 40"', "inside something solid"),
    (map_entity("func_wall", map_box((0, 0, 0), (8, 8, 8), "nothere")), "nothere", "nothere"),
    (map_entity("func_group", FLAT), "{", "brush"),
    (map_entity("func_door"), "{", "func_door has no brushes"),
]


@pytest.mark.parametrize(("text", "line", "finding"), MISTAKES, ids=[finding[:24] for _, _, finding in MISTAKES])
def test_a_mistake_is_one_warning_at_its_line(tmp_path, text, line, finding):
    [(found_line, found)] = check(tmp_path, WORLD + text)
    assert line in found_line
    assert finding in found


def test_every_error_is_listed_and_fails_the_check(tmp_path):
    text = WORLD + map_entity("info_target", origin="here") + map_entity("env_skybox", skyset="day", distance="far")
    findings = check(tmp_path, text, status=1)
    assert [line for line, _ in findings] == ['"origin" "here"', '"distance" "far"']
    assert all(found.startswith("error: ") for _, found in findings)
    assert check(tmp_path, WORLD + '{\n"classname" "light"\noops\n', status=1)[0][0] == "oops"


def test_what_is_right_is_not_reported(tmp_path):
    corners = map_entity("path_corner", targetname="p", target="q") + map_entity(
        "path_corner", targetname="q", target="p"
    )
    timer = relay("tick", "tock", delay=1) + relay("tock", "tick")
    assert check(tmp_path, WORLD + corners + timer + map_entity("info_player_start", origin="0 0 24", _note="x")) == []


@pytest.mark.parametrize("path", sorted((ROOT / "maps").glob("*.map")), ids=lambda path: path.stem)
def test_the_stock_maps_are_clean(path):
    assert welkin("check", path.stem).stdout == ""


def test_a_long_chain_is_checked_without_recursion(tmp_path):
    count = 50000
    [(_, found)] = check(tmp_path, WORLD + "".join(relay(f"r{i}", f"r{(i + 1) % count}") for i in range(count)))
    assert found.endswith('... -> "r0"')


def test_a_map_is_checked_against_another_games_fgd(tmp_path):
    fgd = tmp_path / "game.fgd"
    fgd.write_text((ROOT / "tests/fuzz/cases/fgd/dialects.fgd").read_text() + "@SolidClass = worldspawn []")
    text = WORLD + map_entity("lamp", targetname="a", wait="soon", style=7, sytle=0, origin="0 0 0") + map_entity("wal")
    assert [found for _, found in check(tmp_path, text, "--fgd", fgd, status=1)] == [
        'error: lamp.wait: expected a number, got "soon"',
        'warning: lamp.style: "7" is not one of its choices',
        'warning: lamp: unknown key "sytle"; did you mean "style"?',
        'warning: unknown class "wal"; did you mean "wall"?',
    ]


@pytest.mark.parametrize("dialect", ["trenchbroom", "hammer"])
def test_our_own_fgd_reads_back(tmp_path, dialect):
    (tmp_path / "ctf.fgd").write_text(welkin("fgd", "--mod", "ctf", "--dialect", dialect).stdout)
    assert welkin("check", "forts", "--mod", "ctf", "--fgd", tmp_path / "ctf.fgd").stdout == ""


def test_real_fgds_have_their_expected_classes(corpus):
    rows = [line.split("\t") for line in (corpus / "expected-maps.tsv").read_text().splitlines() if ".fgd\t" in line]
    assert rows
    for name, expected in rows:
        assert json.loads(expected).items() <= json.loads(welkin("inspect", corpus / name).stdout).items(), name


def test_install_writes_a_game_and_keeps_the_users_edits(tmp_path, home):
    mod = tmp_path / 'odd "${name}"'
    welkin("new", mod)
    preferences = home / ".TrenchBroom/Preferences.json"
    preferences.parent.mkdir()
    preferences.write_text('{"Editor/Grid": 5}')
    welkin("editor", "install", "--mod", mod)
    [game] = (home / ".TrenchBroom/games").iterdir()
    assert json.loads(preferences.read_text()) == {"Editor/Grid": 5, f"Games/{game.name}/Path": str(game)}
    config = json.loads((game / "GameConfig.cfg").read_text())
    assert (game / config["filesystem"]["searchpath"] / "models/beacon.obj").is_file()
    assert (game / "stock/textures/clip.png").is_file()
    original, stand_in = (
        json.loads(welkin("inspect", path).stdout)
        for path in (ROOT / "maps/models/outpost/tank.lua", game / "assets/models/outpost/tank.lua.obj")
    )
    assert stand_in["triangles"] == original["triangles"]
    assert stand_in["max"] == pytest.approx(original["max"], abs=0.01)
    assert Image.open(game / config["icon"]).size == (32, 32)
    for name in ("GameEngineProfiles.cfg", "CompilationProfiles.cfg"):
        assert json.loads((game / name).read_text())["profiles"]
    assert welkin("check", game / "initial.map").stdout == ""

    (game / "GameConfig.cfg").write_text("mine")
    (mod / "shared/more.lua").write_text('wk.class("later")')
    assert "kept your changes" in welkin("editor", "install", "--mod", mod).stdout
    assert (game / "GameConfig.cfg").read_text() == "mine"
    assert json.loads((game / "GameConfig.cfg.new").read_text()) == config
    assert "= later :" in (game / "Welkin.fgd").read_text()


def test_exported_terrain_is_where_the_terrain_is(tmp_path):
    heights = np.zeros((9, 5), dtype=np.uint8)
    heights[0, 4] = 255  # The north-east corner.
    Image.fromarray(heights).save(tmp_path / "hills.png")
    terrain = map_entity("env_terrain", heightmap="hills.png", cellsize=10, height=70, texture="textures/deck.png")
    (tmp_path / "land.map").write_text(map_entity("worldspawn") + terrain)
    welkin("editor", "terrain", tmp_path / "land.map")
    facts = json.loads(welkin("inspect", tmp_path / "hills.png.obj").stdout)
    assert (facts["triangles"], facts["min"], facts["max"]) == (64, [0, 0, 0], [40, 80, 70])
    assert "warning" not in facts
    assert "v 80.00 70.00 40.00" in (tmp_path / "hills.png.obj").read_text()
