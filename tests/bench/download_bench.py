"""From starting a client to its having joined, on loopback: with an empty store, then with a full one."""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Program, Server, map_entity


def write_game(folder: Path, megabytes: int) -> Path:
    """Sounds, because a client has no need to decode them before it joins. They compress to about half."""
    rng = np.random.default_rng(megabytes)
    text = map_entity("worldspawn") + map_entity("info_player_start", origin="0 0 0")
    for i in range(4 * megabytes):
        (folder / f"{i}.wav").write_bytes(rng.integers(0, 16, 1 << 18, np.uint8).tobytes())
        text += map_entity("ambient_generic", origin="0 0 0", message=f"{i}.wav", spawnflags=16)
    (folder / "sounds.map").write_text(text)
    return folder / "sounds.map"


def join(server: Server) -> float:
    start = time.perf_counter()
    client = Program("welkin", ["connect", server.address, "--headless", "--size", "64x64"])
    client.expect("joined ")
    seconds = time.perf_counter() - start
    client.quit()
    return 1000 * seconds


def main() -> None:
    for megabytes in (4, 40):
        with tempfile.TemporaryDirectory() as scratch:
            for kind in ("CONFIG", "DATA", "CACHE"):
                os.environ[f"XDG_{kind}_HOME"] = f"{scratch}/{kind}"
            server = Server(write_game(Path(scratch), megabytes), [])
            try:
                server.await_listening()
                for what in ("join and download", "join with the files stored"):
                    print(f"{what}\t{megabytes} MB in {4 * megabytes} files\t{join(server):.0f}\tms")
            finally:
                server.quit()


if __name__ == "__main__":
    main()
