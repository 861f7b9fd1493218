"""Times the mod and map tools through their command lines."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

WELKIN = Path(os.environ["WELKIN_BIN"]) / "welkin"


def report(what: str, given: str, *arguments: str | Path) -> None:
    began = time.perf_counter()
    subprocess.run([WELKIN, *arguments], check=True, capture_output=True)
    print(f"{what}\t{given}\t{(time.perf_counter() - began) * 1000:.0f}\tms")


def time_checks(folder: Path, count: int) -> None:
    relays = (f'{{\n"classname" "trigger_relay"\n"targetname" "r{i}"\n"target" "r{i + 1}"\n}}\n' for i in range(count))
    (folder / "chain.map").write_text('{\n"classname" "worldspawn"\n}\n' + "".join(relays))
    report("check a map", f"{count} entities", "check", folder / "chain.map")

    keys = "".join(f'    key{i}(integer) : "Label" : {i} : "A line of help"\n' for i in range(20))
    classes = "".join(f'@PointClass size(-8 -8 -8, 8 8 8) = c{i} : "A class" [\n{keys}]\n' for i in range(count // 10))
    (folder / "game.fgd").write_text(classes)
    report("read an FGD", f"{count // 10} classes", "inspect", folder / "game.fgd")


def start(*command: str | Path) -> tuple[subprocess.Popen[str], str]:
    """Returns the program, and the last word of the line that says that it is ready."""
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    program = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, text=True)
    assert program.stdout
    return program, program.stdout.readline().split()[-1]


def time_reload(mod: Path, language: str) -> None:
    """From the moment that the script is saved, or the library is built, until a client has the renamed field."""
    server, address = start(f"{WELKIN}-server", "start", "--mod", mod, "--watch", "--bind", "127.0.0.1", "--port", "0")
    client, _ = start(WELKIN, "connect", address, "--headless", "--size", "320x180")
    assert client.stdin and client.stdout
    source = mod / ("shared/beacon.lua" if language == "lua" else "beacon.c")
    source.write_text(re.sub(r"(?<!wk\.)\bon\b", "lit", source.read_text()))
    if language == "c":
        report("rebuild it", language, "build", mod)
    began = time.perf_counter()
    while time.perf_counter() - began < 10:
        print("entities prop_beacon", file=client.stdin, flush=True)
        if '"lit"' in client.stdout.readline():
            print(f"reload, until a client has it\t{language}\t{(time.perf_counter() - began) * 1000:.0f}\tms")
            break
    for program in (client, server):
        program.communicate("quit\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for count in (2000, 20000):
            time_checks(folder, count)
        for language in ("lua", "c"):
            report("start a mod", language, "new", folder / language, "--lang", language)
            report("build and test it", f"{language}, 4 tests", "test", folder / language)
            time_reload(folder / language, language)


if __name__ == "__main__":
    main()
