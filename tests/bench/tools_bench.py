"""Times the mod and map tools through their command lines."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

WELKIN = Path(os.environ["WELKIN_BIN"]) / "welkin"


def report(what: str, given: str, *arguments: str | Path) -> None:
    start = time.perf_counter()
    subprocess.run([WELKIN, *arguments], check=True, capture_output=True)
    print(f"{what}\t{given}\t{(time.perf_counter() - start) * 1000:.0f}\tms")


def time_checks(folder: Path, count: int) -> None:
    relays = (f'{{\n"classname" "trigger_relay"\n"targetname" "r{i}"\n"target" "r{i + 1}"\n}}\n' for i in range(count))
    (folder / "chain.map").write_text('{\n"classname" "worldspawn"\n}\n' + "".join(relays))
    report("check a map", f"{count} entities", "check", folder / "chain.map")

    keys = "".join(f'    key{i}(integer) : "Label" : {i} : "A line of help"\n' for i in range(20))
    classes = "".join(f'@PointClass size(-8 -8 -8, 8 8 8) = c{i} : "A class" [\n{keys}]\n' for i in range(count // 10))
    (folder / "game.fgd").write_text(classes)
    report("read an FGD", f"{count // 10} classes", "inspect", folder / "game.fgd")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for count in (2000, 20000):
            time_checks(folder, count)
        for language in ("lua", "c"):
            report("start a mod", language, "new", folder / language, "--lang", language)
            report("build and test it", f"{language}, 4 tests", "test", folder / language)


if __name__ == "__main__":
    main()
