#!/usr/bin/python3
"""Runs a server for a long time while bots join, leave and are killed, and the map changes.

Fails if a tick is missed, a bot that was not killed fails, or the server's memory keeps growing.
"""

import argparse
import itertools
import random
import sys
import time

from load import Program, Server, megabytes, start_bots, start_server

MAPS = ["outpost", "gallery", "swarm"]
SECONDS_A_MAP, GROUPS = 20, 4
GROWTH_ALLOWED = 1.1


def churn(server: Server, groups: list[Program], rng: random.Random) -> int:
    """Collects the groups that have left, perhaps kills one, and starts another. Returns how many failed."""
    failed = 0
    for group in [group for group in groups if group.process.poll() is not None]:
        groups.remove(group)
        if group.wait():
            failed += 1
            print(group.log, file=sys.stderr)
    if groups and rng.random() < 0.1:
        groups.pop(rng.randrange(len(groups))).kill()
    if len(groups) < GROUPS:
        groups.append(start_bots(server, rng.randint(1, 12), rng.uniform(1, 40)))
    return failed


def soak(server: Server, groups: list[Program], minutes: float, rng: random.Random) -> bool:
    end, failed = time.monotonic() + 60 * minutes, 0
    peaks = []  # Of each round of the maps.
    print("round\tMB\tclients\tticks\tmissed\tp99 ms\tfailed groups")
    while time.monotonic() < end:
        memory = []
        for name, second in itertools.product(MAPS, range(SECONDS_A_MAP)):
            if second == 0:
                server.ask(f"map {name}")
            failed += churn(server, groups, rng)
            time.sleep(1)
            memory.append(megabytes(server))
        peaks.append(max(memory))
        stats = server.ask("stats")
        figures = [stats["clients"], stats["tick"], stats["missed_ticks"], f"{stats['tick_ms_p99']:.1f}", failed]
        print(len(peaks), f"{peaks[-1]:.1f}", *figures, sep="\t", flush=True)
    half = (len(peaks) + 1) // 2
    flat = max(peaks) <= GROWTH_ALLOWED * max(peaks[:half])
    return flat and not failed and not stats["missed_ticks"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    server = start_server(MAPS[0])
    groups: list[Program] = []
    try:
        passed = soak(server, groups, max(arguments.minutes, 0.1), random.Random(arguments.seed))
    finally:
        for program in (*groups, server):
            program.kill()
    print("passed" if passed else f"failed\n{server.log[-4000:]}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
