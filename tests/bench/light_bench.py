"""Times `welkin render` on lit levels: with nothing cached, after moving a light, after moving a brush, and again."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BIN, map_box, map_entity

ROOM = 512


def room(x: int, y: int, rng: random.Random, shift: int) -> list[str]:
    """Ten brushes: a floor, a roof over half of it, two walls with doorways, and crates."""
    solids = [((0, 0, -16), (ROOM, ROOM, 0)), ((0, 0, 256), (ROOM, ROOM // 2, 272))]
    for start, end in ((16, 200), (312, ROOM)):
        solids += [((start, 0, 0), (end, 16, 256)), ((0, start, 0), (16, end, 256))]
    for _ in range(4):
        east, north = rng.randrange(32, 400) + shift, rng.randrange(32, 400)
        solids.append(((east, north, 0), (east + 48, north + 48, rng.choice([48, 96]))))
    return [map_box(*[(a + x, b + y, c) for a, b, c in corners]) for corners in solids]


def level(side: int, light_shift: int, brush_shift: int) -> str:
    rng = random.Random(1)
    brushes, lights = [], ""
    for index in range(side * side):
        x, y, edited = index % side * ROOM, index // side * ROOM, index == side + 1
        brushes += room(x, y, rng, brush_shift * edited)
        lights += map_entity("light", origin=f"{x + 256 + light_shift * edited} {y + 128} 200", _color="1 .8 .6")
    return map_entity("worldspawn", *brushes, _sunlight=150, _sun_mangle="30 -50 0", _sunlight2=80) + lights


def main() -> None:
    steps = {"cold load": (0, 0), "warm load": (0, 0), "load after moving a light": (32, 0)}
    steps["load after moving four crates"] = (32, 16)
    for side in (10, 32):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rooms.map"
            for what, shifts in steps.items():
                path.write_text(level(side, *shifts))
                start = time.perf_counter()
                command = [str(BIN / "welkin"), "render", str(path), "--size", "64x64"]
                subprocess.run(command, env={**os.environ, "XDG_CACHE_HOME": folder}, check=True, capture_output=True)
                milliseconds = (time.perf_counter() - start) * 1000
                print(f"{what}, with baked light\t{10 * side**2} brushes, {side**2} lights\t{milliseconds:.0f}\tms")


if __name__ == "__main__":
    main()
