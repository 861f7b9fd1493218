"""Times whole 1920x1080 frames of a walking crowd with `welkin render`, as models and as sprites."""

import json
import math
import random
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import map_entity, welkin

GROUND_EACH = 70  # The side of each walker's share of the ground.


def crowd(count: int) -> str:
    rng, side = random.Random(1), GROUND_EACH * math.sqrt(count)
    text = map_entity("worldspawn", _sunlight=200, _sun_mangle="30 -50 0")
    for _ in range(count):
        ahead = 300 + side * math.sqrt(rng.random())
        keys = {"origin": f"{ahead:.0f} {ahead * rng.uniform(-0.8, 0.8):.0f} 0", "angle": rng.randrange(360)}
        keys |= {"sequence": "walk", "frame": rng.randrange(20), "teamcolor": "40 90 230"}
        text += map_entity("prop_model", model="models/outpost/trooper.lua", **keys)
    return text


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        level, cameras = Path(folder) / "crowd.map", Path(folder) / "crowd.cam"
        cameras.write_text("0 0 250 15 0\n" * 60)
        for count in (500, 5000):
            level.write_text(crowd(count))
            for what, mode in (("models", "all"), ("sprites", "sprites")):
                done = welkin("render", level, "--size", "1920x1080", "--cameras", cameras, "--set", f"r_models={mode}")
                print(f"frame of animated {what}\t{count} in view\t{json.loads(done.stdout)['mean_ms']:.2f}\tms")


if __name__ == "__main__":
    main()
