"""The menu's list of servers, on a network that exists only in a namespace of the test's own."""

import shutil
import subprocess

import pytest
from harness import BIN, DEADLINE, Program
from window import await_text, click_text

NETWORK = """
set -e
ip link add lan type veth peer name lan_end
ip address add 10.77.0.1/24 broadcast + dev lan
for link in lo lan lan_end; do ip link set $link up; done
echo ready
exec cat
"""


@pytest.fixture
def inside():
    """The arguments that make nsenter run a program on that network."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("needs unshare, nsenter and ip")
    command = ["unshare", "--map-root-user", "--net", "sh", "-c", NETWORK]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        if holder.stdout.readline() != "ready\n":
            pytest.skip("cannot make a network namespace here")
        yield ["--target", holder.pid, "--user", "--net", "--preserve-credentials"]
        holder.communicate(timeout=DEADLINE)


def test_a_server_on_the_network_is_listed_and_joined(inside, own):
    nsenter = shutil.which("nsenter")
    server = own(Program(nsenter, [*inside, BIN / "welkin-server", "empty", "--set", "sv_name=Night shift"]))
    server.expect("listening on")
    client = own(Program(nsenter, [*inside, BIN / "welkin", "--headless"]))
    click_text(client, "Join a game")
    click_text(client, "Find games")
    await_text(client, "empty  0/")
    click_text(client, "Night shift")
    client.expect("joined empty")
