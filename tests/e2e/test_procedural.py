"""Procedural textures and surfaces, in Lua and in a language that a C mod adds."""

import json
import re
import subprocess

import asset_files as files
import pytest
from asset_files import TRIANGLE
from harness import ROOT, welkin

NO_MESH = TRIANGLE[0], TRIANGLE[1][:0]
CORNERS = "local a, b, c = m3d.getVertex(0, 0, 0, 0, 1), m3d.getVertex(0, 1, 0, 0, 1), m3d.getVertex(0, 0, 1, 0, 1)\n"


@pytest.fixture
def run(tmp_path):
    """run(name, text or bytes) saves a file and inspects it."""

    def inspect(name, data, *args, status=0):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        done = welkin("inspect", tmp_path / name, *args, status=status)
        return done.stderr if status else json.loads(done.stdout)

    return inspect


@pytest.mark.parametrize(
    ("components", "pixel", "expected"),
    [(1, 7, [7, 7, 7, 255]), (2, 0x907, [7, 7, 7, 9]), (3, 0x30201, [1, 2, 3, 255]), (4, 0x84030201, [1, 2, 3, 132])],
)
def test_a_texture_table_holds_one_integer_a_pixel(run, components, pixel, expected):
    facts = run("a.lua", f"return {{ 2, 1, {components}, {pixel}, {pixel}.0 }}")
    assert (facts["format"], facts["width"], facts["mean_rgba"]) == ("image", 2, expected)


def test_the_seven_functions_add_to_what_the_file_stored(run, tmp_path):
    (tmp_path / "more.lua").write_text(
        CORNERS
        + """
        assert(a == 0 and b == 1 and c == 3, "stored vertices are reused")
        local t, n = m3d.getUV(0.5, 1), m3d.getVertex(0, 0, 0, 1, 1)
        assert(t == 0 and m3d.getUV(0.5, 1) == 0 and m3d.getVertex(0, 2, 0, 0, 1) == 0xFFFFFFFF)
        assert(m3d.useMaterial("absent") == 0xFFFFFFFF and m3d.useMaterial("paint") == 0)
        m3d.addTriangle(a, b, c)
        m3d.addTriangleUV(a, t, b, t, c, t)
        m3d.addTriangleN(a, n, b, n, c, n)
        m3d.addTriangleUVN(a, t, n, b, t, n, c, t, n)
        m3d.addTriangle(a, b, 0xFFFFFFFF)
        m3d.addTriangleUV(a, t, b, t, c, 0xFFFFFFFF)
        """
    )
    facts = run("a.a3d", files.a3d(TRIANGLE, "Material paint\nKd #ff0000ff\n\nProcedural\nmore.lua\n"))
    assert "warning" not in facts
    assert [(part["triangles"], part["color"]) for part in facts["parts"]] == [(1, [255] * 4), (4, [255, 0, 0, 255])]


def test_an_outside_script_comes_before_an_inlined_one(run, tmp_path):
    triangle = CORNERS + "m3d.addTriangle(a, b, c)\n"
    model = files.m3d(NO_MESH, [(b"PROC", "s.lua"), (b"ASET", "s.lua", triangle.encode())], ["s.lua"])
    assert run("a.m3d", model)["triangles"] == 1
    (tmp_path / "s.lua").write_text(triangle * 2)
    assert run("a.m3d", model)["triangles"] == 2


def test_unknown_languages_give_the_formats_errors(run):
    assert "UNIMPL" in run(
        "a.m3d", files.m3d(NO_MESH, [(b"PROC", "s.bas"), (b"ASET", "s.bas", b"10")], ["s.bas"]), status=1
    )
    textured = files.m3d(TRIANGLE, [(b"MTRL", "s.bas", b"\x80", "s.bas"), (b"ASET", "s.bas", b"10")], ["s.bas"])
    assert "UNKIMG" in run("b.m3d", textured)["warning"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("while true do pcall(function() while true do end end) end", "ran for more than"),
        ("local s = 'x' while true do s = s .. s end", "memory"),
        ("\nio.open('a.lua')", "a.lua:2"),
        ("require('../../outside')", "not in the asset folders"),
        ("return { 100000, 100000, 1 }", "limit"),
        ("return { 4, 4, 1, 0 }", "fewer"),
        ("local nothing", "no texture and no triangles"),
        ("\x1bLuaT", "a.lua"),
    ],
)
def test_a_bad_script_ends_with_its_name_and_the_cause(run, script, cause):
    message = run("a.lua", script, status=1)
    assert "a.lua" in message
    assert cause in message


INTERPRETERS = """
#include <welkin/interpreter.h>
#include <welkin/welkin.h>

static const char *shade(wk_script_run *run) {
    if (run->script[run->size - 1] == '!')
        __builtin_trap();
    run->make_texture(run, 1, 1)[0] = 0xff000000 | (run->script[run->size - 1] + LIFT);
    return nullptr;
}
static const char *triangle(wk_script_run *run) {
    wk_script_corner corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = (wk_script_corner){run->get_vertex(run, 0, i == 1, i == 2, 0, 1), WK_NO_INDEX, WK_NO_INDEX};
    run->add_triangle(run, corners);
    return run->size > 1 ? "too long" : nullptr;
}
WK_INTERPRETERS({.magic = "SHADE", .run = shade}, {.extension = ".tri", .run = triangle})
static const wk_class nothing = {.name = "info_nothing"};
WK_MOD(&nothing)
"""


def test_a_c_mod_adds_interpreters(run, tmp_path):
    mod = tmp_path / "mod"
    mod.mkdir()
    (mod / "mod.ini").write_text("name = shades\nlibrary = shades\n")

    def build(lift):
        options = ["-shared", "-fPIC", f"-DLIFT={lift}", f"-I{ROOT}/shared/include", "-xc", "-"]
        subprocess.run(["cc", *options, "-o", mod / "shades.so"], input=INTERPRETERS, text=True, check=True)

    for lift in (0, 1):
        build(lift)
        assert run("a.txt", "SHADE A", "--mod", mod)["mean_rgba"] == [65 + lift, 0, 0, 255]
    assert "UNKIMG" in run("a.txt", "SHADE A", status=1)
    assert run("a.tri", "1", "--mod", mod)["triangles"] == 1
    assert "too long" in run("a.tri", "12", "--mod", mod, status=1)
    assert "a.txt: error: the converter crashed" in run("a.txt", "SHADE !", "--mod", mod, status=1)


@pytest.mark.parametrize("name", ["worker", "trooper", "player", "walker", "tank"])
def test_outposts_units_have_team_colour_and_their_sequences(name):
    done = welkin("inspect", ROOT / f"maps/models/outpost/{name}.lua")
    facts = json.loads(done.stdout)
    assert done.stderr == ""
    assert {"idle", "walk", "attack"} <= set(facts["sequences"])
    assert "team" in [part["material"] for part in facts["parts"]]


def test_the_manuals_examples_run(run):
    texture, model = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/procedural.md").read_text(), re.DOTALL)
    assert run("texture.lua", texture)["mean_rgba"] == [120, 136, 152, 255]
    assert run("model.lua", model)["sequences"] == ["idle"]
