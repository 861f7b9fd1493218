"""Loading each format cold (converted) and warm (from the cache), as the whole time of `welkin inspect`."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
WELKIN = Path(os.environ.get("WELKIN_BIN", ROOT / "build" / "bin")) / "welkin"
sys.path.append(str(ROOT / "tests" / "e2e"))
files = import_module("asset_files")

LUA_TEXTURE = """local side, t = %d, {}
t[1], t[2], t[3] = side, side, 3
for i = 0, side * side - 1 do t[4 + i] = (i %% side ~ i // side) * 0x010203 & 0xffffff end
return t"""
LUA_SURFACE = """local side = %d
local function at(x, y) return m3d.getVertex(0, x / side, math.sin(x / 9) * math.cos(y / 7), y / side, 1) end
for x = 1, side do for y = 1, side do
  m3d.addTriangle(at(x - 1, y - 1), at(x, y - 1), at(x, y))
  m3d.addTriangle(at(x - 1, y - 1), at(x, y), at(x - 1, y))
end end"""


def pictures(side: int) -> Iterator[tuple[str, str, bytes]]:
    rng = np.random.default_rng(1)
    image = Image.fromarray(rng.integers(0, 256, (side // 4, side // 4, 3), np.uint8)).resize((side, side))
    for name, extension, options in (("PNG", "png", {"compress_level": 1}), ("JPEG", "jpg", {}), ("TGA", "tga", {})):
        file = io.BytesIO()
        image.save(file, name, **options)
        yield name, extension, file.getvalue()
    yield "DDS", "dds", files.dds(side, side, rng.bytes(side * side), b"DXT5")
    yield ".spr", "spr", files.spr(rng.integers(0, 256, (16, side // 4, side // 4)))
    yield "Lua texture", "lua", (LUA_TEXTURE % side).encode()


def models(side: int) -> Iterator[tuple[str, str, bytes]]:
    x, y = np.mgrid[: side + 1, : side + 1]
    positions = np.dstack([x / side, np.sin(x / 9) * np.cos(y / 7), y / side]).reshape(-1, 3)
    number = x * (side + 1) + y
    corners = np.dstack([number[:-1, :-1], number[1:, :-1], number[1:, 1:], number[:-1, 1:]])
    mesh = positions, np.ascontiguousarray(corners[..., [0, 1, 2, 0, 2, 3]].reshape(-1, 3))
    for name, extension in (("OBJ", "obj"), ("GLB", "glb"), (".mdl", "mdl"), ("M3D", "m3d"), ("ASCII M3D", "a3d")):
        yield name, extension, getattr(files, extension)(mesh)
    yield ".m3", "m3", bytes(files.M3(mesh))
    yield "Lua surface", "lua", (LUA_SURFACE % side).encode()


def milliseconds(path: Path, cache: Path, cold: bool) -> float:
    if cold:
        shutil.rmtree(cache, ignore_errors=True)
    start = time.perf_counter()
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    subprocess.run([WELKIN, "inspect", path], env=environment, capture_output=True, check=True)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    # The smallest picture shows how much of each figure is the program starting.
    groups: list[tuple[str, Iterator[tuple[str, str, bytes]]]] = [("4x4", islice(pictures(4), 1))]
    groups += [(f"{side}x{side}", pictures(side)) for side in (640, 2048)]
    groups += [(f"{2 * side * side} triangles", models(side)) for side in (79, 250)]
    with tempfile.TemporaryDirectory() as scratch:
        for size, group in groups:
            for name, extension, data in group:
                path = Path(scratch) / f"asset.{extension}"
                path.write_bytes(data)
                for state, runs in (("cold", 2), ("warm", 3)):
                    best = min(milliseconds(path, Path(scratch) / "cache", state == "cold") for _ in range(runs))
                    print(f"load {name}, {state}\t{size}\t{best:.1f}\tms")


if __name__ == "__main__":
    main()
