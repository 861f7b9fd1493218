"""Writes small files in the formats that no packaged library writes, for tests, fuzz cases and benchmarks.

A mesh is an array of positions and one of counter-clockwise triangles.
"""

import base64
import json
import struct
import zlib

import numpy as np

TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 0.5, 0.25]]), np.array([[0, 1, 2]])


def record(size, *fields):
    """Returns zeroed bytes with each (offset, format, values...) filled in."""
    data = bytearray(size)
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, data, offset, *values)
    return bytes(data)


def dds(width, height, data, fourcc=b"", bits=0, masks=(0, 0, 0, 0), flags=0x41, mips=0):
    header = [(0, "4sI", b"DDS ", 124), (12, "II", height, width), (28, "I", mips)]
    return record(128, *header, (80, "I4s5I", 4 if fourcc else flags, fourcc, bits, *masks)) + data


def spr(frames, orientation=2, blend=0):
    """Each frame is rows of indices. Palette entry i is (i, 10, 20)."""
    data = record(42, (0, "4s3I", b"IDSP", 2, orientation, blend), (28, "I", len(frames)), (40, "H", 256))
    data += bytes(channel for i in range(256) for channel in (i, 10, 20))
    for frame in map(np.uint8, frames):
        height, width = frame.shape
        data += struct.pack("<5i", 0, -width // 2, height // 2, width, height) + frame.tobytes()
    return data


def wad(name, indices):
    """A WAD3 with one grey texture."""
    height, width = indices.shape
    texture = record(40, (16, "3I", width, height, 40)) + indices.tobytes().ljust(width * height * 85 // 64)
    texture += struct.pack("<H", 256) + np.arange(256, dtype=np.uint8).repeat(3).tobytes()
    entry = struct.pack("<4I16s", 12, len(texture), len(texture), 0x43, name)
    return struct.pack("<4sII", b"WAD3", 1, 12 + len(texture)) + texture + entry


def obj(mesh):
    positions, triangles = mesh
    lines = [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in positions] + [f"f {a} {b} {c}" for a, b, c in triangles + 1]
    return "\n".join(lines).encode()


def a3d(mesh, blocks=""):
    positions, triangles = mesh
    lines = ["3dmodel 1", "name", "MIT", "author", "comment", "", "Vertex"]
    lines += [f"{x:.5f} {y:.5f} {z:.5f} 1" for x, y, z in positions] + ["", "Mesh"]
    lines += [f"{a} {b} {c}" for a, b, c in triangles] + ["", blocks]
    return "\r\n".join(lines).encode()


def m3d(mesh, extra=(), strings=(), scale=1.0, compressed=True):
    """Floats, and 32-bit indices and colours. Each extra chunk is a tag and fields: bytes, or one of `strings`."""
    table, offsets = b"name\0MIT\0author\0\0", {}
    for text in strings:
        offsets[text] = struct.pack("<I", len(table))
        table += text.encode() + b"\0"
    positions, triangles = mesh
    vertices = np.zeros((len(positions), 6), "<f4")
    vertices[:, :3], vertices[:, 3] = positions, 1
    faces = np.hstack([np.full((len(triangles), 1), 0x30, np.uint8), triangles.astype("<u4").view(np.uint8)])
    types = sum(2 << 2 * field for field in (0, 1, 2, 3, 4, 5, 7, 8))
    chunks = [(b"HEAD", struct.pack("<fI", scale, types) + table), (b"VRTS", vertices.tobytes())]
    chunks += [(b"MESH", faces.tobytes())]
    chunks += [(tag, b"".join(offsets.get(field, field) for field in fields)) for tag, *fields in extra]
    body = b"".join(tag + struct.pack("<I", len(data) + 8) + data for tag, data in chunks) + b"OMD3"
    body = zlib.compress(body, 1) if compressed else body
    return b"3DMO" + struct.pack("<I", len(body) + 8) + body


def gltf(mesh, **changes):
    """Returns a document and its one buffer. Accessors 2 and 3 are an animation's times and translations."""
    positions, triangles = mesh
    arrays = [(np.float32(positions), "VEC3"), (np.uint32(triangles).ravel(), "SCALAR")]
    arrays += [(np.float32([0, 1]), "SCALAR"), (np.float32([[0, 0, 0], [0, 2, 0]]), "VEC3")]
    data, views, accessors = b"", [], []
    for array, kind in arrays:
        component = 5125 if array.dtype == np.uint32 else 5126
        accessors.append({"bufferView": len(views), "componentType": component, "count": len(array), "type": kind})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": array.nbytes})
        data += array.tobytes()
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }
    return document | changes, data


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def glb(mesh, **changes):
    document, data = gltf(mesh, **changes)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def mdl(mesh, flags=0, side=4):
    """One bone, which sequence "rise" takes from z = 2 to 4; one body group with two choices; two skins."""
    data = bytearray(244)

    def add(block):
        data.extend(block)
        return len(data) - len(block)

    positions, triangles = mesh
    bone = add(record(112, (32, "i", -1), (88, "6f", *[1] * 6)))
    keys = add(struct.pack("<6H2B2h", 0, 0, 12, 0, 0, 0, 2, 2, 2, 4))
    sequence = add(record(176, (0, "32sf", b"rise", 10), (56, "I", 2), (120, "II", 1, keys)))
    pixels = add(bytes([255] * side * side) + bytes(768))
    textures = add(b"".join(record(80, (0, "64s4I", name, flags, side, side, pixels)) for name in (b"new", b"worn")))
    skins = add(struct.pack("<2H", 0, 1))
    strips = np.zeros((len(triangles), 13), "<u2")
    strips[:, 0], strips[:, 1::4] = 3, triangles[:, ::-1]
    commands = add(strips.tobytes() + bytes(2))
    meshes = add(record(20, (0, "II", len(triangles), commands)))
    vectors = len(positions), add(bytes(len(positions))), add(np.float32(positions).tobytes())
    submodels = add(record(112, (72, "5I", 1, meshes, *vectors)) * 2)
    part = add(record(76, (64, "3I", 2, 1, submodels)))
    tables = (140, "II", 1, bone), (164, "II", 1, sequence), (180, "II", 2, textures), (192, "5I", 1, 2, skins, 1, part)
    return record(244, (0, "4sI", b"IDST", 10), (72, "I", len(data)), *tables) + data[244:]


MODL_SIZES = {20: 748, 21: 760, 23: 784, 24: 796, 25: 808, 26: 820, 28: 844, 29: 856, 30: 868}
REGN_SIZES = {2: 28, 3: 36, 4: 40, 5: 48}
LAYR_SIZES = {20: 356, 21: 356, 22: 356, 23: 428, 24: 436, 25: 468, 26: 464}
# The size, then the offsets of the diffuse, emissive and mask layers and of the emissive mode.
MAT_LAYOUTS = {15: (268, 52, 88, 136, 216), 19: (340, 52, 100, 148, 276), 20: (352, 64, 112, 160, 288)}
MAT_LAYOUTS |= dict.fromkeys((16, 17, 18), (280, 52, 100, 148, 228))


class M3:
    """Five regions of one mesh: opaque, composite, additive, switched off by a bone, and with no batch."""

    def __init__(self, mesh, modl=29, regn=5, mat=20, layr=26):
        self.mesh, self.modl, self.regn, self.mat, self.layr = mesh, modl, regn, mat, layr
        self.data, self.index = bytearray(32), []

    def array(self, tag, version, count, data):
        """Stores records and returns the format and values of a reference to them."""
        self.index.append(struct.pack("<4s3I", tag[::-1], len(self.data), count, version))
        self.data += data
        return "II", count, len(self.index) - 1

    def text(self, text):
        return self.array(b"CHAR", 0, len(text) + 1, text + b"\0")

    def layer(self, path, channels):
        fields = (4, *self.text(path)), (44, "I", channels), (56, "f", 1), (260 if self.layr >= 24 else 252, "2f", 1, 1)
        return self.array(b"LAYR", self.layr, 1, record(LAYR_SIZES[self.layr], *fields))

    def material(self, name, blend=0, threshold=0):
        size, diffuse, emissive, mask, mode = MAT_LAYOUTS[self.mat]
        layers = [(diffuse, *self.layer(b"Assets\\Hull.dds", 1)), (emissive, *self.layer(b"Assets/glow.dds", 0))]
        layers += [(mask, *self.layer(b"Assets/hull.dds", 2))]
        numbers = (16, "II", 8, blend), (40, "I", threshold), (48, "f", 1), (mode, "I", 2)
        return record(size, (0, *self.text(name)), *numbers, *layers)

    def division(self):
        positions, triangles = self.mesh
        counts = (4, "HHII") if self.regn == 2 else (8, "4I")
        region = record(REGN_SIZES[self.regn], (*counts, 0, len(positions), 0, triangles.size))
        uses = [(0, 0, -1), (1, 3, -1), (2, 1, -1), (3, 0, 0)]
        batches = b"".join(record(14, (4, "H", number), (10, "Hh", use, bone)) for number, use, bone in uses)
        fields = [(0, *self.array(b"U16_", 0, triangles.size, np.uint16(triangles).tobytes()))]
        fields += [(12, *self.array(b"REGN", self.regn, 5, region * 5)), (24, *self.array(b"BAT_", 1, 4, batches))]
        return self.array(b"DIV_", 2, 1, record(52, *fields))

    def __bytes__(self):
        vertices = np.zeros((len(self.mesh[0]), 8), "<f4")
        vertices[:, :3] = self.mesh[0]
        materials = self.material(b"hull") + self.material(b"flare", blend=2) + self.material(b"grille", threshold=128)
        sections = b"".join(record(24, (0, "I", use), (12, "f", 1)) for use in (1, 2, 0))
        composite = record(28, (16, *self.array(b"CMS_", 0, 3, sections)))
        at = 288 if self.modl == 20 else 300
        fields = [
            (80, *self.array(b"BONE", 1, 1, bytes(160))),
            (96, "I", 0x182007D),
            (100, *self.array(b"U8__", 0, vertices.nbytes, vertices.tobytes())),
            (112, *self.division()),
            (at, *self.array(b"MATM", 0, 4, struct.pack("<8I", 1, 0, 1, 1, 1, 2, 3, 0))),
            (at + 12, *self.array(b"MAT_", self.mat, 3, materials)),
            (at + 36, *self.array(b"CMP_", 2, 1, composite)),
        ]
        model = self.array(b"MODL", self.modl, 1, record(MODL_SIZES[self.modl], *fields))
        header = record(32, (0, "4sII", b"43DM", len(self.data), len(self.index)), (12, *model))
        return header + self.data[32:] + b"".join(self.index)
