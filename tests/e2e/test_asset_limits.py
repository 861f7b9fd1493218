"""Each limit on assets refuses by name, and the converter's caps are really in force."""

import base64
import io
import json
import os
import struct
import subprocess
import zlib

import asset_files as files
import numpy as np
import pytest
from asset_files import TRIANGLE
from harness import ROOT, map_box, map_entity, welkin
from PIL import Image

BONE = "m3d.addBone('a', nil, 0, 0, 0) "


def gltf_claiming(corners):
    document, _ = files.gltf(TRIANGLE)
    document["accessors"][1]["count"] = corners
    return json.dumps(document).encode()


def glb_of_huge_pictures():
    png = io.BytesIO()
    Image.new("1", (8192, 6200)).save(png, "PNG")
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveTexture": {"index": 1}}
    return files.glb(
        TRIANGLE,
        images=[{"uri": "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()}] * 2,
        textures=[{"source": 0}, {"source": 1}],
        materials=[material | {"emissiveFactor": [1, 1, 1]}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
    )


def m3d_bomb():
    packer = zlib.compressobj(1)
    return b"3DMO" + bytes(4) + b"".join(packer.compress(bytes(1 << 20)) for _ in range(258)) + packer.flush()


def mdl_of_frames(count):
    data = bytearray(files.mdl(TRIANGLE))
    struct.pack_into("<I", data, data.index(b"rise") + 56, count)
    return data


LONG_ACTION = "local f = {} for i = 1, 7813 do f[i] = {} end m3d.addAction('a', 1, true, f)"
OVER_A_LIMIT = {
    "wide.dds": (lambda: files.dds(16385, 1, b"", b"DXT1"), "16384"),
    "large.dds": (lambda: files.dds(8193, 8192, b"", b"DXT1"), "67108864 pixels"),
    "frames.spr": (lambda: files.spr(np.zeros((4097, 1, 1))), "4096 frames"),
    "entries.wad": (lambda: struct.pack("<4sII", b"WAD3", 131073, 12), "131072"),
    "triangles.gltf": (lambda: gltf_claiming(6000003), "2000000 triangles"),
    "nodes.glb": (lambda: files.glb(TRIANGLE, nodes=[{}] * 65537), "65536 nodes"),
    "pictures.glb": (glb_of_huge_pictures, "100663296 pixels in all"),
    "frames.mdl": (lambda: mdl_of_frames(8193), "8192 frames"),
    "poses.lua": (lambda: (BONE * 256 + LONG_ACTION).encode(), "2000000"),
    "bomb.m3d": (m3d_bomb, "256 MB"),
    "triangles.lua": (lambda: b"m3d.getVertex(0, 0, 0, 0, 1) while true do m3d.addTriangle(0, 0, 0) end", "2000000"),
    "materials.lua": (lambda: b"while true do m3d.addMaterial('a', {}) end", "4096 materials"),
    "bones.lua": (lambda: f"while true do {BONE} end".encode(), "256 bones"),
    "actions.lua": (lambda: f"{BONE} while true do m3d.addAction('a', 1, true, {{ 1 }}) end".encode(), "4096"),
}


@pytest.mark.parametrize("name", OVER_A_LIMIT)
def test_a_file_over_a_limit_is_refused(tmp_path, name):
    make, limit = OVER_A_LIMIT[name]
    (tmp_path / name).write_bytes(make())
    message = welkin("inspect", tmp_path / name, status=1).stderr
    assert name in message
    assert limit in message


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.png").open("wb") as file:
        file.truncate((256 << 20) + 1)
    assert "limit" in welkin("inspect", tmp_path / "a.png", status=1).stderr


def test_only_so_many_other_files_are_read(tmp_path):
    for number in range(1025):
        (tmp_path / f"m{number}.lua").write_text("return 1")
    for count, status in ((1024, 0), (1025, 1)):
        (tmp_path / "a.lua").write_text(f"for i = 0, {count - 1} do require('m' .. i) end return {{ 1, 1, 1, 9 }}")
        message = welkin("inspect", tmp_path / "a.lua", status=status).stderr
    assert "m1024" in message
    assert "1024 other files" in message


def test_only_so_many_wads_are_opened(tmp_path):
    (tmp_path / "a.map").write_text(map_entity("worldspawn", map_box((0, 0, 0), (8, 8, 8), "x"), wad="w;" * 257))
    assert "more than 256 WADs" in welkin("render", tmp_path / "a.map", "--size", "8x8").stderr


PROBE = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <welkin/interpreter.h>
#include <welkin/welkin.h>

static const char *probe(wk_script_run *run) {
    struct itimerval timer;
    getitimer(ITIMER_PROF, &timer);
    if (*run->script == 't' && timer.it_value.tv_sec > 10 && timer.it_value.tv_sec <= 20)
        raise(SIGPROF); // As the timer would, without the wait.
    if (*run->script == 'm')
        return malloc((size_t)2 << 30) ? "got memory" : "no memory";
    return fopen("/dev/null", "r") ? "got a file" : "no file";
}
WK_INTERPRETERS({.extension = ".probe", .run = probe})
static const wk_class nothing = {.name = "info_nothing"};
WK_MOD(&nothing)
"""


@pytest.mark.skipif(bool(os.environ.get("WELKIN_SANITIZE")), reason="sanitizers need the memory and the files")
@pytest.mark.parametrize(("script", "outcome"), [("time", "20 seconds"), ("memory", "no memory"), ("file", "no file")])
def test_the_converter_is_confined(tmp_path, script, outcome):
    (tmp_path / "mod.ini").write_text("name = probe\nlibrary = probe\n")
    options = ["-shared", "-fPIC", f"-I{ROOT}/shared/include", "-xc", "-"]
    subprocess.run(["cc", *options, "-o", tmp_path / "probe.so"], input=PROBE, text=True, check=True)
    (tmp_path / "a.probe").write_text(script)
    assert outcome in welkin("inspect", tmp_path / "a.probe", "--mod", tmp_path, status=1).stderr
