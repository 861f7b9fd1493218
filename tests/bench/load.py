"""What the server benchmarks and the soak share: maps, a server under bots, and what it costs."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / "e2e"), str(ROOT / "maps" / "source")]

from harness import Program, Server, wait_until  # noqa: E402
from map_text import box, entity  # noqa: E402
from yards import swarm  # noqa: E402

__all__ = [
    "Program",
    "Server",
    "box",
    "entity",
    "megabytes",
    "processor_seconds",
    "start_bots",
    "start_server",
    "swarm",
    "wait_until",
]


def start_server(map_name: object) -> Server:
    server = Server(map_name, ["--set", "sv_tickrate=20", "--set", "sv_snapshot_rate=20"])
    server.await_listening()
    return server


def start_bots(server: Server, count: int, seconds: float) -> Program:
    return Program("welkin", ["bots", server.address, "--count", count, "--seconds", seconds])


def processor_seconds(program: Program) -> float:
    """User and kernel time, in all its threads."""
    threads = Path(f"/proc/{program.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def megabytes(program: Program, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(re.findall(rf"{kind}:\s*(\d+)", status)[0]) * 1024 / 1e6
