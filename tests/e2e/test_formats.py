"""Each model, sprite and texture format, through `welkin inspect`."""

import json
import math
import struct
from concurrent.futures import ThreadPoolExecutor

import asset_files as files
import numpy as np
import pytest
from asset_files import M3, TRIANGLE
from harness import read_image, welkin
from PIL import Image

RED_TO_BLUE = struct.pack("<HH", 0xF800, 0x001F)
BLUE_TO_RED = struct.pack("<HH", 0x001F, 0xF800)
RISE = {
    "samplers": [{"input": 2, "output": 3}],
    "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
}


@pytest.fixture
def folder(tmp_path):
    """Deep enough that the test's own folder is outside the asset folders."""
    path = tmp_path / "game" / "models"
    path.mkdir(parents=True)
    return path


@pytest.fixture
def inspect(folder):
    def run(name, data):
        (folder / name).write_bytes(bytes(data))
        return json.loads(welkin("inspect", folder / name).stdout)

    return run


@pytest.mark.parametrize(
    ("options", "data", "expected"),
    [
        ({"fourcc": b"DXT1"}, RED_TO_BLUE + b"\xaa" * 4, [170, 0, 85, 255]),
        ({"fourcc": b"DXT1"}, BLUE_TO_RED + b"\xaa" * 4, [127, 0, 127, 255]),
        ({"fourcc": b"DXT1"}, BLUE_TO_RED + b"\xff" * 4, [0, 0, 0, 0]),
        ({"fourcc": b"DXT3"}, b"\x33" * 8 + BLUE_TO_RED + b"\xff" * 4, [170, 0, 85, 51]),
        ({"fourcc": b"DXT5"}, b"\x70\x00" + b"\xff" * 6 + RED_TO_BLUE + bytes(4), [255, 0, 0, 16]),
        ({"fourcc": b"DXT5"}, b"\x00\x70" + b"\xff" * 6 + RED_TO_BLUE + bytes(4), [255, 0, 0, 255]),
        ({"fourcc": b"DX10"}, struct.pack("<5I", 71, 3, 0, 1, 0) + RED_TO_BLUE + bytes(4), [255, 0, 0, 255]),
        ({"fourcc": b"DX10"}, struct.pack("<5I", 91, 3, 0, 1, 0) + b"\1\2\3\4" * 6, [3, 2, 1, 4]),
        ({"fourcc": b"DX10"}, struct.pack("<5I", 93, 3, 0, 1, 0) + b"\1\2\3\4" * 6, [3, 2, 1, 255]),
        ({"fourcc": b"DX10"}, struct.pack("<5I", 85, 3, 0, 1, 0) + b"\xe0\x07" * 6, [0, 255, 0, 255]),
        ({"bits": 16, "masks": (0x7C00, 0x3E0, 0x1F, 0x8000)}, b"\xe0\x83" * 6, [0, 255, 0, 255]),
        ({"bits": 32, "masks": (0xFF, 0xFF00, 0xFF0000, 0xFF000000), "flags": 0x40}, b"\1\2\3\4" * 6, [1, 2, 3, 255]),
        ({"bits": 16, "masks": (0xFF, 0, 0, 0xFF00), "flags": 0x20001}, b"\7\x09" * 6, [7, 7, 7, 9]),
    ],
)
def test_dds(inspect, options, data, expected):
    facts = inspect("a.dds", files.dds(3, 2, data, **options))
    assert (facts["width"], facts["height"], facts["mean_rgba"]) == (3, 2, expected)


@pytest.mark.parametrize(
    ("blend", "alpha", "mean"),
    [
        (0, "ignored", [128, 10, 20, 255]),
        (1, "add", [128, 10, 20, 255]),
        (2, "blend", [255, 10, 20, 128]),
        (3, "cutout", [0.5, 5, 10, 127.5]),
    ],
)
def test_spr(inspect, blend, alpha, mean):
    facts = inspect("a.spr", files.spr([[[1, 255]], [[2], [3], [4]]], orientation=3, blend=blend))
    assert (facts["frames"], facts["orientation"], facts["alpha"], facts["mean_rgba"]) == (2, 3, alpha, mean)


M3_VERSIONS = {"modl": files.MODL_SIZES, "regn": files.REGN_SIZES, "mat": files.MAT_LAYOUTS, "layr": files.LAYR_SIZES}


@pytest.mark.parametrize(("kind", "version"), [(kind, v) for kind, versions in M3_VERSIONS.items() for v in versions])
def test_m3_draws_what_is_opaque_in_every_version(folder, inspect, kind, version):
    (folder.parent / "assets").mkdir()
    for name in ("hull.dds", "glow.dds"):
        (folder.parent / "assets" / name).write_bytes(files.dds(4, 4, BLUE_TO_RED + b"\xff\0\0\0", b"DXT1"))
    facts = inspect("a.m3", M3(TRIANGLE, **{kind: version}))
    assert (facts["triangles"], facts["min"], facts["max"]) == (5, [-0.5, 0, 0], [0, 1, 0.25])
    keys = "material", "triangles", "alpha", "diffuse", "emissive", "two_sided"
    assert [[part[key] for key in keys] for part in facts["parts"]] == [
        ["hull", 1, "team", "Assets/Hull.dds", "Assets/glow.dds", True],
        ["grille", 1, "cutout", "a.m3#2", "Assets/glow.dds", True],
    ]


def test_m3_without_its_textures_is_plain(inspect):
    facts = inspect("a.m3", M3(TRIANGLE))
    assert "Hull.dds" in facts["warning"]
    assert [(part["diffuse"], part["glow"]) for part in facts["parts"]] == [(None, [0, 0, 0, 0])] * 2


@pytest.mark.parametrize(("flags", "alpha"), [(0, "ignored"), (0x20, "add"), (0x40, "cutout")])
def test_mdl_stands_as_its_first_sequence_starts(inspect, flags, alpha):
    facts = inspect("a.mdl", files.mdl(TRIANGLE, flags))
    assert (facts["triangles"], facts["skins"], facts["sequences"]) == (1, 2, ["rise"])
    assert (facts["min"], facts["max"]) == ([0, 0, 2], [1, 0.5, 2.25])
    assert [(part["shown"], part["alpha"]) for part in facts["parts"]] == [(True, alpha), (False, alpha)]


@pytest.mark.parametrize("compressed", [False, True])
def test_m3d_is_scaled_and_finds_assets_stored_after_their_users(inspect, compressed):
    extra = [
        (b"MTRL", "paint", b"\x80", "spots.lua", b"\x04" + struct.pack("<I", 0xFF000080)),
        (b"MESH", b"\0", "paint", b"\x40" + struct.pack("<4I", 0, 1, 2, 1)),
        (b"XTRA", b"unknown"),
        (b"ASET", "spots.lua", b"return { 1, 1, 1, 9 }"),
    ]
    facts = inspect("a.m3d", files.m3d(TRIANGLE, extra, ["paint", "spots.lua"], 4, compressed))
    assert (facts["triangles"], facts["max"]) == (3, [1, 4, 2])
    assert "warning" not in facts
    assert (facts["parts"][1]["diffuse"], facts["parts"][1]["glow"]) == ("a.m3d#0", [128, 0, 0, 0])


def test_obj_as_people_write_it(folder, inspect):
    (folder / "a.mtl").write_bytes(b"newmtl a b\r\n\tKd 1 0 0\r\n")
    text = b"\xef\xbb\xbfmtllib old name.mtl\ro a\r  v 0 0 0 # x\rv 1 0 0\rv 0 1 0\rusemtl a b \rf 1 2 -1 # y"
    assert inspect("a.obj", text)["parts"][0]["color"] == [255, 0, 0, 255]
    assert "old name.mtl" in inspect("b.obj", text)["warning"]
    (folder / "c.obj").write_bytes(text + b"\nf 1 2")
    assert "cut short" in welkin("inspect", folder / "c.obj", status=1).stderr


def test_obj_keeps_every_vertex_however_it_is_spelt(folder, inspect):
    (folder / "a.mtl").write_text("newmtl a\naniso 0.7\nKd spectral a.rfl\nKd .2 0 0\nd -halo 1\n")
    text = b"""mtllib a.mtl\nphyslib a\nv .5 0 0\nv 0 2 \\\r\n 0 1\nv 0 0 3 1 1\nv 9 9 9\nvt .5\nvn -1.#IND00 0 0
        usemtl a\nl 1 2 # edge\nf 1/1/1 2/1/1\\\n3/1/1"""
    facts = inspect("a.obj", text)
    assert (facts["triangles"], facts["max"], facts["parts"][0]["color"]) == (1, [3, 0.5, 2], [51, 0, 0, 255])


@pytest.mark.parametrize(
    ("line", "cause"),
    [("v 1 x 2", '"x"'), ("v 1 2", "cut short"), ("f 0 1 2", '"0"'), ("f 1 2 -4", '"-4"'), ("f 1 2 4", "vertex 4")],
)
def test_a_bad_line_of_obj_is_named(folder, line, cause):
    (folder / "a.obj").write_bytes(f"v 0 0 0\r\nv 1 0 \\\n0\nv 0 1 0\n{line}\nf 1 2 3\n".encode())
    message = welkin("inspect", folder / "a.obj", status=1).stderr
    assert "a.obj:5:" in message
    assert cause in message


def test_a_bad_line_of_ascii_m3d_is_named(folder):
    (folder / "a.a3d").write_bytes(files.a3d(TRIANGLE, "Mesh\n0 1 7"))
    assert "a.a3d:16:" in welkin("inspect", folder / "a.a3d", status=1).stderr


def test_gltf_nodes_place_and_move_meshes_even_with_one_name(inspect):
    nodes = [{"name": "part", "scale": [2, 2, 2], "children": [1, 2]}, {"name": "part", "mesh": 0}]
    nodes += [{"name": "part", "mesh": 0, "translation": [0, 0, 5]}]
    facts = inspect("a.glb", files.glb(TRIANGLE, nodes=nodes, animations=[{"name": "rise", **RISE}]))
    assert (facts["triangles"], facts["parts"][0]["triangles"], facts["max"]) == (1, 2, [10.5, 2, 1])
    assert (facts["bones"], facts["sequences"]) == (2, ["rise"])


@pytest.mark.parametrize("place", ["a.bin", "data:"])
@pytest.mark.parametrize(("kind", "component", "normalized"), [("i1", 5120, True), ("<u2", 5123, False)])
def test_gltf_vertices_may_be_integers(folder, inspect, place, kind, component, normalized):
    document, data = files.gltf(TRIANGLE)
    corners = np.array([[0, 0, 0, 99], [127, 0, 0, 99], [0, -127 if normalized else 300, 0, 99]], kind)
    document["bufferViews"][0] |= {"buffer": 1, "byteLength": corners.nbytes, "byteStride": corners[0].nbytes}
    document["accessors"][0] |= {"componentType": component, "normalized": normalized}
    (folder / "a.bin").write_bytes(corners.tobytes())
    uri = files.data_uri(corners.tobytes()) if place == "data:" else place
    document["buffers"] = [
        {"uri": files.data_uri(data), "byteLength": len(data)},
        {"uri": uri, "byteLength": corners.nbytes},
    ]
    facts = inspect("a.gltf", json.dumps(document).encode())
    assert (facts["min"], facts["max"]) == (([0, 0, -1], [0, 1, 0]) if normalized else ([0, 0, 0], [0, 127, 300]))
    document["accessors"][0]["count"] = 4
    (folder / "a.gltf").write_text(json.dumps(document))
    assert "accessor 0" in welkin("inspect", folder / "a.gltf", status=1).stderr


@pytest.mark.parametrize(
    ("transform", "quarter"),
    [
        ({}, (0, 0)),
        ({"offset": [0.5, 0]}, (0, 1)),
        ({"scale": [1, 3]}, (1, 0)),
        ({"rotation": math.pi / 2, "scale": [1, 3]}, (1, 1)),
    ],
)
def test_gltf_texture_transforms_move_integer_coordinates(folder, transform, quarter):
    colors = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]])
    Image.fromarray(colors).resize((16, 16), Image.NEAREST).save(folder / "a.png")
    texture = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    paint = {"pbrMetallicRoughness": {"baseColorTexture": texture}, "doubleSided": True}
    paint["extensions"] = {"KHR_materials_unlit": {}}
    document, data = files.gltf(TRIANGLE, materials=[{}, paint], textures=[{"source": 0}], images=[{"uri": "a.png"}])
    document["extensionsUsed"] = ["KHR_texture_transform", "KHR_materials_unlit"]
    document["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": 12})
    data += np.full(6, 1 << 14, "<u2").tobytes()
    document["accessors"].append(
        {"bufferView": 4, "componentType": 5123, "normalized": True, "count": 3, "type": "VEC2"}
    )
    document["meshes"][0]["primitives"][0] |= {"material": 1, "attributes": {"POSITION": 0, "TEXCOORD_0": 4}}
    document["buffers"] = [{"uri": files.data_uri(data), "byteLength": len(data)}]
    (folder / "a.gltf").write_text(json.dumps(document))
    welkin("view", folder / "a.gltf", "--size", "64x64", "--out", folder / "view.png")
    assert (np.abs(read_image(folder / "view.png") - colors[quarter]).max(2) < 8).sum() > 50


def test_gltf_animation_of_other_things_than_nodes_is_ignored(inspect):
    tint = {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/a"}}}}
    animations = [
        RISE | {"name": "rise", "channels": [tint, *RISE["channels"]]},
        RISE | {"name": "tint", "channels": [tint]},
    ]
    facts = inspect("a.glb", files.glb(TRIANGLE, nodes=[{"children": [1]}, {"mesh": 0}], animations=animations))
    assert facts["sequences"][0] == "rise"


def test_gltf_glow_on_other_coordinates_is_left_out(inspect):
    paint = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveFactor": [1, 1, 1]}
    paint["emissiveTexture"] = {"index": 0, "texCoord": 1}
    meshes = [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]
    art = {"materials": [paint], "textures": [{"source": 0}], "images": [{"uri": "a.png"}]}
    facts = inspect("a.glb", files.glb(TRIANGLE, meshes=meshes, **art))
    assert facts["parts"][0]["glow"] == [0, 0, 0, 0]
    assert "emissive map" in facts["warning"]


def test_gltf_compression_that_is_not_read_is_named(folder):
    (folder / "a.glb").write_bytes(files.glb(TRIANGLE, extensionsRequired=["EXT_meshopt_compression"]))
    assert "EXT_meshopt_compression is not supported" in welkin("inspect", folder / "a.glb", status=1).stderr


@pytest.mark.parametrize(("uri", "status"), [("my%20data.bin", 0), ("../../my data.bin", 1), ("{}/my data.bin", 1)])
def test_gltf_buffers_come_only_from_the_asset_folders(folder, tmp_path, uri, status):
    document, data = files.gltf(TRIANGLE)
    document["buffers"][0]["uri"] = uri.format(tmp_path)
    ((tmp_path if status else folder) / "my data.bin").write_bytes(data)
    (folder / "a.gltf").write_text(json.dumps(document))
    welkin("inspect", folder / "a.gltf", status=status)


WHOLE_FILES = {
    "a.dds": files.dds(8, 8, bytes(64), b"DXT5"),
    "a.spr": files.spr([[[1, 2]]] * 2),
    "a.m3": bytes(M3(TRIANGLE)),
    "a.m3d": files.m3d(TRIANGLE),
    "b.m3d": files.m3d(TRIANGLE, compressed=False),
    "a.mdl": files.mdl(TRIANGLE),
    "a.glb": files.glb(TRIANGLE),
}


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_a_file_that_is_cut_short_is_refused_by_name(folder, name):
    data = WHOLE_FILES[name]
    for size in (0, 3, 9, len(data) // 3, len(data) // 2, len(data) - 1):
        (folder / name).write_bytes(data[:size])
        message = welkin("inspect", folder / name, status=1).stderr
        assert name in message
        assert "crashed" not in message


def test_many_clients_fill_one_cache_at_once(folder):
    (folder / "a.dds").write_bytes(files.dds(1024, 1024, bytes(range(256)) * 4096, b"DXT5"))
    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(lambda _: welkin("inspect", folder / "a.dds").stdout, range(12)))
    assert len(answers) == 1
