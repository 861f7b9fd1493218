"""How long joining takes, and how long a saved map takes to reach a client, on levels of lit rooms."""

import math
import statistics
import tempfile
import time
from pathlib import Path

from load import Program, Server, box, entity

ROOM, BRUSHES_A_ROOM, SAVES = 256, 10, 3


def level(brush_count: int, version: int) -> str:
    """Each version moves one brush, and has a sprite named after it."""
    side = math.ceil(math.sqrt(brush_count / BRUSHES_A_ROOM))
    brushes, things = [], entity("info_player_start", origin="128 128 37")
    for room in range(brush_count // BRUSHES_A_ROOM):
        x, y = room % side * ROOM, room // side * ROOM
        shift = version * 4 if room == 0 else 0
        shapes = [
            ((0, 0, -16), (ROOM, ROOM, 0)),
            ((0, 0, 160), (ROOM, ROOM, 176)),
            ((32 + shift, 32, 0), (64 + shift, 64, 40)),
        ]
        shapes += [((near, 0, 0), (near + 88, 8, 160)) for near in (0, 168)]
        shapes += [((0, near, 0), (8, near + 80, 160)) for near in (8, 176)]
        shapes += [((88, 0, 112), (168, 8, 160)), ((0, 88, 112), (8, 176, 160)), ((200, 200, 0), (224, 224, 160))]
        brushes += [box((x + a, y + b, c), (x + d, y + e, f), "wall") for (a, b, c), (d, e, f) in shapes]
        things += entity("light", origin=f"{x + 128} {y + 128} 130", light=250)
    return entity("worldspawn", brushes) + things + entity("env_sprite", targetname=f"v{version}", origin="99 99 64")


def measure(brush_count: int, folder: str) -> None:
    path = Path(folder, f"rooms{brush_count}.map")
    path.write_text(level(brush_count, 0))
    server = Server(path, ["--watch"])
    server.await_listening()
    start = time.monotonic()
    client = Program("welkin", ["connect", server.address, "--headless", "--size", "320x200"])
    try:
        client.expect("joined ")
        print(f"Start a client and join\t{brush_count} brushes\t{1000 * (time.monotonic() - start):.0f}\tms")
        delays = []
        for version in range(1, SAVES + 1):
            text = level(brush_count, version)
            time.sleep(0.5)
            start = time.monotonic()
            path.write_text(text)
            while not client.entity("env_sprite", targetname=f"v{version}") and time.monotonic() < start + 20:
                time.sleep(0.005)
            delays.append(1000 * (time.monotonic() - start))
        print(f"From saving a map to a client having it\t{brush_count} brushes\t{statistics.median(delays):.0f}\tms")
    finally:
        client.kill()
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in (1000, 10000):
            measure(size, scratch)
