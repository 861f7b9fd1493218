"""Times `welkin play` on Outpost: start-up, whole frames with their HUD, a battle, and a real window."""

import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, Display, Program, map_entity

FIELD = (-700, -1000, 128)  # Open ground in front of the first player.
KINDS = ["trooper", "trooper", "trooper", "walker", "tank"]


@contextmanager
def playing(*args: object, env: dict[str, str] | None = None) -> Iterator[Program]:
    client = Program("welkin", ["play", *args], env)
    try:
        client.expect("joined ")
        yield client
    finally:
        with redirect_stdout(None):
            client.close()


def battle_map(folder: Path, count: int) -> Path:
    """Two armies in range of each other, too sturdy to thin out while they are timed."""
    stats = (ROOT / "maps/outpost/units.ini").read_text()
    (folder / "sturdy.ini").write_text(re.sub(r"max_health = \d+", "max_health = 50000", stats))
    text = (ROOT / "maps/outpost.map").read_text().replace('"outpost_game"', '"outpost_game"\n"stats" "sturdy.ini"')
    columns = round(count**0.5)
    for index in range(count):
        row, column = divmod(index, columns)
        x, y = (FIELD[axis] + (place - columns / 2) * 52 for axis, place in enumerate((column, row)))
        kind, team = KINDS[index % len(KINDS)], 1 + (column >= columns / 2)
        text += map_entity(f"outpost_{kind}", origin=f"{x} {y} {FIELD[2]}", team=team)
    path = folder / f"battle{count}.map"
    path.write_text(text)
    return path


def report_frames(client: Program, what: str, given: str) -> None:
    timing = client.ask("timeframes 1.5")
    print(f"{what}\t{given}\t{1000 / timing['mean_ms']:.0f}\tfps")
    print(f"{what}, p99\t{given}\t{timing['p99_ms']:.1f}\tms")


def time_start_up(cache: str, env: dict[str, str] | None = None) -> None:
    started = time.perf_counter()
    with playing(*([] if env else ["--headless"]), env=env) as client:
        client.ask("stats" if env else "hud")  # Either answer follows a frame of the game.
        where = "Xvfb window" if env else "headless"
        print(
            f"start to first frame\tOutpost, {cache} cache, {where}\t{(time.perf_counter() - started) * 1000:.0f}\tms"
        )
        client.ask("timeframes 0.01")  # Leaves the baked light in the cache.


def time_window(display: Display, size: str, backend: str) -> None:
    options = ["--size", size, "--set", f"r_backend={backend}", "--set", "vid_vsync=0", "--set", "vid_max_fps=10000"]
    with playing(*options, env=display.env) as client:
        client.ask("timeframes 0.01")
        before, started = client.ask("stats")["frames"], time.perf_counter()
        time.sleep(1.5)
        rate = (client.ask("stats")["frames"] - before) / (time.perf_counter() - started)
        print(f"frames shown, Xvfb with no GPU\tOutpost, {size}, {backend}\t{rate:.0f}\tfps")


def main() -> None:
    time_start_up("cold")
    time_start_up("warm")
    for size in ("1280x720", "1920x1080"):
        with playing("--headless", "--size", size) as client:
            report_frames(client, "whole frame", f"Outpost's opening view, {size}")
    with tempfile.TemporaryDirectory() as folder:
        for count in (300, 1000):
            with playing(battle_map(Path(folder), count), "--headless", "--size", "1920x1080") as client:
                report_frames(client, "whole frame", f"battle of {count}, first person, 1920x1080")
                for line in ("key v", "key r", *["key wheel_down"] * 3):
                    client.send(line)
                client.ask("timeframes 0.6")
                report_frames(client, "whole frame", f"battle of {count}, overhead, 1920x1080")
    with closing(Display("1920x1080")) as display:
        time_start_up("warm", display.env)
        for size, backend in (("1280x720", "tiled"), ("1920x1080", "tiled"), ("1280x800", "fixed")):
            time_window(display, size, backend)


if __name__ == "__main__":
    main()
