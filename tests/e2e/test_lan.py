"""Finding and reaching servers, on a network that exists only in a namespace of the test's own."""

import shutil
import subprocess
from pathlib import Path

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


def test_a_game_hosted_from_the_menu_is_listed(inside, own):
    command = [*inside, BIN / "welkin", "--headless"]
    host = own(Program(shutil.which("nsenter"), [*command, "--set", "sv_name=Front room"]))
    for text in ("Host a map", "Who can join", "empty"):
        click_text(host, text)
    host.expect("listening on 0.0.0.0")
    guest = own(Program(shutil.which("nsenter"), command))
    for text in ("Join a game", "Find games", "Front room"):
        click_text(guest, text)
    guest.expect("joined empty")


@pytest.mark.parametrize("address", ["127.0.1.1", "0.0.0.0"])
def test_a_server_is_joined_by_an_address_that_it_does_not_answer_from(inside, own, address):
    nsenter = shutil.which("nsenter")
    own(Program(nsenter, [*inside, BIN / "welkin-server", "empty"])).expect("listening on")
    own(Program(nsenter, [*inside, BIN / "welkin", "connect", address, "--headless"])).expect("joined empty")


def test_playing_alone_opens_nothing_beyond_loopback(inside, own):
    client = own(Program(shutil.which("nsenter"), [*inside, BIN / "welkin", "play", "empty", "--headless"]))
    client.expect("joined empty")
    sockets = Path(f"/proc/{client.process.pid}/net/udp").read_text().splitlines()[1:]
    assert [line.split()[1][:8] for line in sockets] == ["0100007F"] * 2
