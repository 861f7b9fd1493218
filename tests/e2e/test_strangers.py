"""The limits from which loopback is exempt, tried from other addresses inside a network namespace of the test's own."""

import shutil
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from harness import DEADLINE, Program, wait_until

SERVER = "10.9.0.1"
UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]


def count_answered(stack, port, hosts):
    """Sends ENet's request to connect from each host, and never completes one. Returns how many were answered."""
    request = struct.pack(">HHBBHHBB10I", 0x8FFF, 0, 0x82, 255, 1, 0, 255, 255, 1400, 65536, 4, 0, 0, 5000, 2, 2, 7, 0)
    callers = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(len(hosts) + 1)]
    for caller, host in zip(callers, [*hosts, "127.0.0.1"], strict=True):
        caller.bind((host, 0))
        caller.sendto(request, (SERVER, port))
    # Loopback's request is always answered. Once that answer has been repeated, all the others have been sent.
    callers[-1].settimeout(DEADLINE)
    for _ in range(2):
        callers[-1].recv(2000)
    answered = 0
    for caller in callers[:-1]:
        try:
            answered += bool(caller.recv(2000, socket.MSG_DONTWAIT))
        except BlockingIOError:
            pass
    return answered


def inside_the_namespace():
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "add", f"{SERVER}/24", "dev", "lo"], check=True)
    with ExitStack() as stack:
        arguments = ["empty", "--bind", SERVER, "--port", 0, "--set", "sv_max_per_address=2"]
        server = stack.enter_context(closing(Program("welkin-server", arguments)))
        port = int(server.expect(r"listening on .*:(\d+)").group(1))
        assert count_answered(stack, port, ["10.9.0.2"] * 20) == 8
        # More addresses than the server has slots: they must not keep real players out.
        count_answered(stack, port, [f"10.9.0.{3 + i % 200}" for i in range(400)])
        bots = stack.enter_context(
            closing(Program("welkin", ["bots", f"{SERVER}:{port}", "--count", 3, "--seconds", 999]))
        )
        stack.callback(bots.kill)
        bots.expect_log("too many players are connected from your address")
        wait_until(lambda: server.ask("stats")["clients"] == 2, "two of the bots")


def test_half_open_connections_and_players_from_one_address_are_limited():
    if not shutil.which("ip") or subprocess.run([*UNSHARE, "true"], check=False).returncode:
        pytest.skip("cannot make a network namespace here")
    subprocess.run([*UNSHARE, sys.executable, __file__], check=True, timeout=3 * DEADLINE)


if __name__ == "__main__":
    inside_the_namespace()
