"""Times whole frames through `welkin render`, from the entity list to finished pixels, with both back ends."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BIN, CORPUS

FULL_HD = "1920x1080"
OUTPOST_VIEW = ["-1736 -1656 290 9 38"]
QUAKE_EYES = {"lqdm1": "720 -1168 142", "lqdm2": "-96 784 398", "lq_e0m1": "559 2083 -60"}


def render(level: str | Path, cameras: list[str], size: str, frames: int, **settings: object) -> dict[str, float]:
    with tempfile.NamedTemporaryFile("w") as path:
        path.write("".join(f"{camera}\n" for camera in cameras) * (frames // len(cameras)))
        path.flush()
        options = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
        command = [str(BIN / "welkin"), "render", str(level), "--size", size, "--cameras", path.name, *options]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def report(what: str, given: str, number: float, unit: str = "ms") -> None:
    print(f"{what}\t{given}\t{number:.2f}\t{unit}")


def time_outpost() -> None:
    def mean(size: str, frames: int = 100, **settings: object) -> float:
        return render("outpost", OUTPOST_VIEW, size, frames, **settings)["mean_ms"]

    usual = render("outpost", OUTPOST_VIEW, FULL_HD, 300)
    report("Outpost, tiled", "1080p", usual["mean_ms"])
    report("Outpost, 99th percentile over the mean", "1080p", usual["p99_ms"] / usual["mean_ms"], "times")
    report("Outpost, tiled", "4K", mean("3840x2160", 30))
    report("Outpost, two threads over one", "1080p", mean(FULL_HD, r_threads=1) / mean(FULL_HD, r_threads=2), "times")
    for size in ("320x200", "1024x640"):
        report("Outpost, fixed", size, mean(size, 50, r_backend="fixed", r_threads=1))


def time_quake_levels() -> None:
    for name, eye in QUAKE_EYES.items():
        level = next(CORPUS.glob(f"maps/librequake/**/{name}.map"), None)
        if not level:
            print(f"skipping {name}: the corpus is absent", file=sys.stderr)
            continue
        cameras = [f"{eye} 0 {yaw}" for yaw in (0, 90, 180, 270)]
        for choice in ("nearest", "bilinear"):
            report(
                f"LibreQuake {name}, lit",
                f"1080p, {choice}",
                render(level, cameras, FULL_HD, 200, r_filter=choice)["mean_ms"],
            )
        report(
            f"LibreQuake {name}, fixed", "320x200", render(level, cameras, "320x200", 100, r_backend="fixed")["mean_ms"]
        )


if __name__ == "__main__":
    time_outpost()
    time_quake_levels()
