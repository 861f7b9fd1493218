"""What a 20 Hz server costs as clients and moving units are added. Each bot sees about 400 units."""

import json
import sys
import tempfile
import time
from pathlib import Path

from load import megabytes, processor_seconds, start_bots, start_server, swarm, wait_until

CASES = [(26, 16000), (128, 16000), (256, 16000), (256, 1600), (256, 64000)]
SETTLE, SECONDS = 1, 2.5


def measure(clients: int, units: int, folder: str) -> None:
    path = Path(folder, f"swarm{units}.map")
    path.write_text(swarm(units))
    server = start_server(path)
    bots = start_bots(server, clients, 1000)
    try:
        wait_until(lambda: server.ask("stats")["clients"] == clients)
        time.sleep(SETTLE)
        server.ask("stats")
        start, used = time.monotonic(), processor_seconds(server)
        time.sleep(SECONDS)
        share = (processor_seconds(server) - used) / (time.monotonic() - start)
        stats, peak = server.ask("stats"), megabytes(server, "VmHWM")
        bots.process.terminate()
        seen = json.loads(bots.expect(r"\{.*").group())
        if bots.wait():
            sys.exit(bots.log)
    finally:
        bots.kill()
        server.kill()
    given = f"{clients} bots, {units} units, {seen['entities_mean']:.0f} entities in view"
    print(f"Server load\t{given}\t{100 * share:.1f}\t% of a core")
    print(f"Server tick, p99\t{given}\t{stats['tick_ms_p99']:.1f}\tms")
    print(f"Server memory, peak\t{given}\t{peak:.0f}\tMB")
    print(f"Received by a client\t{given}\t{seen['bytes_in_per_second_mean'] / 1000:.1f}\tkB/s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for case in CASES:
            measure(*case, scratch)
