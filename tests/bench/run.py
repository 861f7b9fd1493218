"""Runs the benchmarks, or those whose names contain an argument, and prints one table.

A benchmark is tests/bench/NAME_bench.c or NAME_bench.py. It prints a line for each figure, with tabs between what was
timed, the input, the number and its unit. Anything else that it prints goes to standard error.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BIN = Path(os.environ.get("WELKIN_BIN", ROOT / "build" / "bin"))
HEADINGS = ["Benchmark", "What", "Input", "Figure"]


def measure(source: Path) -> tuple[bool, list[list[str]]]:
    """Returns whether the benchmark succeeded, and its rows."""
    command = [BIN / source.stem] if source.suffix == ".c" else [Path(sys.executable), source]
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind.lower()}" for kind in ("CONFIG", "DATA", "CACHE")}
        environment = {**os.environ, **folders, "WELKIN_BIN": str(BIN), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    rows = []
    for line in done.stdout.splitlines():
        match line.split("\t"):
            case [what, given, number, unit]:
                rows.append([source.stem.removesuffix("_bench"), what, given, f"{number} {unit}"])
            case _:
                print(line, file=sys.stderr)
    return done.returncode == 0, rows


def main() -> None:
    rows, failed = [HEADINGS], []
    for source in sorted(HERE.glob("*_bench.*")):
        if not sys.argv[1:] or any(word in source.stem for word in sys.argv[1:]):
            print(f"running {source.name}", file=sys.stderr)
            succeeded, found = measure(source)
            rows += found
            failed += [] if succeeded else [source.name]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)), "|")
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
