"""Running a public server: keys, passwords, bans, limits, maps and signals."""

import os
import re
import resource
import shutil
import signal
import socket
import struct
import threading
from contextlib import closing

import pytest
from harness import BIN, DEADLINE, ROOT, Program, Relay, Server, map_box, map_entity, wait_until, welkin

ROOM = map_entity("worldspawn", map_box((-512, -512, -16), (512, 512, 0))) + map_entity(
    "info_player_start", origin="0 0 40"
)


def names(server):
    return [player["name"] for player in server.ask("status")["players"]]


def stranger(tmp_path, name):
    """The environment of a client with a key of its own."""
    return {"XDG_DATA_HOME": str(tmp_path / name)}


def assert_turned_away(client, reason):
    assert client.wait() == 1
    assert reason in client.log


def restart(own, server, env=None):
    server.quit()
    again = own(Server("empty", ["--port", server.port], env))
    again.await_listening()
    return again


class Tap(Relay):
    """Keeps what passes. With `meddle` it also sends each longer datagram again, and a damaged copy after it."""

    def __init__(self, server):
        self.heard = b""
        self.meddle = threading.Event()
        super().__init__(server)

    def _receive(self, source, client):
        data, sender = source.recvfrom(65536, socket.MSG_PEEK)
        self.heard += data
        super()._receive(source, client)
        if self.meddle.is_set() and len(data) > 40:
            through, to = (self._front, client) if client else (self._upstream[sender], self._server)
            # Unsequenced packets have a group number, by which ENet would drop the copy before the link saw it.
            if data[2] & 15 == 9:
                for step, tail in ((300, data[8:]), (600, data[8:-1] + bytes([data[-1] ^ 1]))):
                    group = (int.from_bytes(data[6:8], "big") + step) % 65536
                    through.sendto(data[:6] + group.to_bytes(2, "big") + tail, to)


def test_nothing_travels_or_is_logged_in_clear(start_server, start_client, own):
    server = start_server("empty", "--set", "sv_password=correct-horse")
    tap = own(Tap(server))
    client = start_client(tap, "--set", "password=correct-horse", "--set", "name=Wilhelmina")
    server.ask("say a-private-remark")
    client.expect_log("a-private-remark")
    for secret in (b"correct-horse", b"Wilhelmina", b"a-private-remark", b"worldspawn"):
        assert secret not in tap.heard
    server.send("settings")
    assert "correct-horse" not in server.expect(".*sv_password.*").group() + server.log + client.log


def test_repeated_and_damaged_packets_are_ignored(start_server, start_client, own):
    server = start_server("empty")
    tap = own(Tap(server))
    client = start_client(tap)
    start = server.entity("player")["origin"]
    tap.meddle.set()
    client.send("+forward")
    wait_until(lambda: server.entity("player")["origin"][:2] != start[:2], "the player to move")
    assert names(server) == ["player"]


def test_passwords_are_checked_and_guessing_is_slowed(start_server, start_client):
    server = start_server("empty", "--set", "sv_password=right")
    assert_turned_away(start_client(server, join=False), "needs a password")
    guessers = [start_client(server, "--set", f"password=guess{i}", join=False) for i in range(12)]
    assert all(guesser.wait() == 1 for guesser in guessers)
    assert any("wrong password" in guesser.log for guesser in guessers)
    assert any("too many wrong passwords" in guesser.log for guesser in guessers)
    assert "guess" not in server.log


def test_a_restarted_server_is_known_and_an_impostor_is_refused(start_server, start_client, own, tmp_path):
    server = start_server("empty")
    client = start_client(server)
    server = restart(own, server)
    client.wait()
    assert "shut down" in client.log
    start_client(server).quit()
    server = restart(own, server, stranger(tmp_path, "impostor"))
    assert_turned_away(start_client(server, join=False), "known_servers.txt")
    assert "connected" not in server.log


def test_a_client_that_is_reconnecting_says_that_the_key_has_changed(start_server, start_client, own, tmp_path):
    server = start_server("empty")
    client = start_client(server, "--set", f"cl_reconnect={2 * DEADLINE}")
    restart(own, server, stranger(tmp_path, "impostor"))
    client.expect_log("has changed")


def test_a_client_that_was_kicked_does_not_reconnect(start_server, start_client):
    server = start_server("empty")
    client = start_client(server, "--set", f"cl_reconnect={2 * DEADLINE}")
    server.ask("kick 1")
    assert_turned_away(client, "kicked")


def test_reconnecting_outlasts_tries_that_cannot_begin(start_server, start_client, own, home):
    server = start_server("empty")
    client = start_client(server, "--set", f"cl_reconnect={2 * DEADLINE}")
    key = home / "data/welkin/player.key"
    key.write_text("damaged")
    restart(own, server)
    client.expect_log("player.key:1")
    key.unlink()
    client.expect("joined empty")


def test_a_ban_follows_the_key_and_outlasts_the_server(start_server, start_client, own, tmp_path):
    server = start_server("empty")
    pest = start_client(server, "--set", "name=pest", env=stranger(tmp_path, "pest"))
    start_client(server, "--set", "name=guest")
    key = pest.ask("identity")["key"]
    assert server.ask("ban pest too loud") == {"listed": key}
    assert_turned_away(pest, "banned: too loud")
    assert names(server) == ["guest"]
    server = restart(own, server)
    assert_turned_away(start_client(server, join=False, env=stranger(tmp_path, "pest")), "banned")
    server.ask(f"unban {key}")
    start_client(server, env=stranger(tmp_path, "pest"))
    assert server.ask(f"ban {server.ask('status')['players'][0]['address']}") == {"listed": "127.0.0.1"}
    assert_turned_away(start_client(server, join=False), "banned")


def test_bans_that_would_not_work_are_named(start_server, own, home):
    bans = home / "data/welkin/bans.txt"
    bans.parent.mkdir(parents=True)
    bans.write_bytes(b"# pests\r\n\r\n10.0.0.1 fine\r\n10.0.0.0/8 a range\r\n")
    server = start_server("empty")
    server.quit()
    assert re.findall(r"bans.txt:(\d+): warning", server.log) == ["4"]
    bans.write_text("10.0.0.1", encoding="utf-16")
    assert_turned_away(own(Server("empty", [])), "save it as UTF-8")


def test_kicking_needs_one_player_and_a_full_server_says_so(start_server, start_client):
    server = start_server("empty", "--set", "sv_max_clients=2")
    first, _ = start_client(server), start_client(server)
    server.send("sv_max_clients 3")
    server.expect_log("takes a restart")
    assert_turned_away(start_client(server, join=False), "the server is full")
    assert "several players" in server.ask("kick player")["error"]
    server.ask("kick 1 make room")
    assert_turned_away(first, "kicked: make room")
    start_client(server)


def test_only_administrators_use_the_console_from_the_game(start_server, start_client):
    server = start_server("empty")
    client = start_client(server, "--set", "name=owner")
    client.send("server sv_name Mine")
    client.expect_log("not one of this server's administrators")
    server.ask("admin owner")
    client.send("server sv_name Ours")
    wait_until(lambda: server.ask("status")["name"] == "Ours", "the name to change")
    client.send("\n".join(["server stats"] * 500))
    client.expect_log("too many commands")


def test_a_name_cannot_forge_a_line_of_the_log(start_server, start_client):
    server = start_server("empty")
    start_client(server, "--set", "name=error: x\nerror: forged\x1b[2J\u2028" + "é" * 99)
    server.expect_log("connected")
    assert not re.search("^error|\x1b|\u2028", server.log, re.MULTILINE)
    assert len(names(server)[0].encode()) in (46, 47)


def test_a_password_typed_as_an_assignment_is_set_and_not_logged(start_server, start_client):
    server = start_server("empty")
    server.send("sv_password=hunter2\nsv_name = Two words")
    assert server.ask("status")["name"] == "Two words"
    assert_turned_away(start_client(server, join=False), "needs a password")
    start_client(server, "--set", "password=hunter2")
    server.send("sv_pasword=hunter2\nsv_password =")
    server.expect_log("try sv_password")
    start_client(server)
    assert "hunter2" not in server.log


def test_playing_alone_leaves_no_known_server(home):
    welkin("play", "empty", "--headless", "--size", "64x64", "--seconds", 0.01)
    assert not (home / "data/welkin/known_servers.txt").exists()


def test_a_full_disk_loses_no_ban_and_says_so(start_server, home):
    server = start_server("empty")
    server.ask("ban 127.0.0.2 first")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8, 8))
    for command in ("ban 127.0.0.3", "unban 127.0.0.3"):
        assert "bans.txt" in server.ask(command)["error"]
    folder = home / "data/welkin"
    assert (folder / "bans.txt").read_text() == "127.0.0.2 -: first\n"
    assert sorted(path.name for path in folder.iterdir()) == ["bans.txt", "server.key"]


def test_another_protocol_version_is_refused_with_this_ones(start_server):
    server = start_server("empty")
    # ENet's connect command, with version 999; then the acknowledgement that completes it.
    connect = struct.pack(">HHBBHHBB10I", 0x8FFF, 0, 0x82, 255, 1, 0, 255, 255, 1400, 65536, 4, 0, 0, 5000, 2, 2, 7, 0)
    with closing(socket.socket(type=socket.SOCK_DGRAM)) as caller:
        caller.settimeout(DEADLINE)
        caller.connect(("127.0.0.1", server.port))
        caller.send(connect[:-4] + b"WK" + (999).to_bytes(2, "big"))
        verify = caller.recv(2000)
        peer = int.from_bytes(verify[8:10], "big") | verify[11] << 12
        caller.send(struct.pack(">HBBH", peer, 1, 255, 0) + verify[6:8] + verify[2:4])
        refusal = wait_until(lambda: (data := caller.recv(2000))[-4:-2] == b"WK" and data, "the refusal")
    assert 0 < int.from_bytes(refusal[-2:], "big") < 999


def test_junk_on_the_port_harms_nobody(start_server, start_client):
    server = start_server("empty")
    client = start_client(server)
    with closing(socket.socket(type=socket.SOCK_DGRAM)) as sender:
        for size in (0, 1, 2, 5, 50, 1400, 5000, 60000):
            for byte in (b"\0", b"\x8f", b"\xff"):
                sender.sendto(byte * size, ("127.0.0.1", server.port))
    start_client(server)
    wait_until(lambda: len(client.entities("player")) == 2, "both players")


def test_maps_rotate_with_the_clients_connected(start_server, start_client, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.map").write_text(ROOM + map_entity("prop_model", targetname=name))
    server = start_server(tmp_path / "one.map", "--set", "sv_maps=one absent two")
    client = start_client(server)
    assert server.ask("nextmap") == {"map": "two"}
    wait_until(lambda: client.entity(targetname="two"), "the second map")
    assert "absent" in server.ask("map absent")["error"]
    server.send("sv_map_minutes 0.05")
    wait_until(lambda: client.entity(targetname="one"), "the first map again")
    assert server.log.count("connected") == 1


def test_a_maps_last_message_arrives(start_server, start_client, tmp_path):
    (tmp_path / "server").mkdir()
    (tmp_path / "mod.ini").write_text("name = last")
    (tmp_path / "server/end.lua").write_text("""
local ending = wk.class("ending", {})
function ending:use()
  wk.send("chat", {}, nil, { text = "red-wins" })
  wk.change_map("empty")
end
""")
    (tmp_path / "one.map").write_text(ROOM + map_entity("ending", targetname="end"))
    rates = "--set", "sv_tickrate=120", "--set", "sv_snapshot_rate=5"
    server = start_server(tmp_path / "one.map", "--mod", tmp_path, *rates)
    client = start_client(server)
    server.ask("fire end")
    client.expect("joined empty")
    client.expect_log("red-wins")


def start_from_shell(own, script):
    """Returns a server that the shell has run as "$@"."""
    command = [BIN / "welkin-server", "empty", "--bind", "127.0.0.1", "--port", 0]
    server = own(Program(shutil.which("sh"), ["-c", script, "sh", *command]))
    server.expect("listening on")
    return server


def test_a_server_started_without_input_does_not_read_its_socket_instead(own):
    server = start_from_shell(own, 'exec "$@" <&-')
    streams = os.readlink(f"/proc/{server.process.pid}/fd/0")
    server.process.terminate()
    assert (server.wait(), streams) == (0, "/dev/null")


def test_a_server_under_nohup_outlasts_its_terminal(own):
    server = start_from_shell(own, 'trap "" HUP; exec "$@"')
    server.process.send_signal(signal.SIGHUP)
    tick = server.ask("stats")["tick"]
    wait_until(lambda: server.ask("stats")["tick"] > tick + 2, "more ticks")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_tells_the_clients_and_exits_cleanly(start_server, start_client, ending):
    if signal.getsignal(ending) == signal.SIG_IGN:
        pytest.skip("the tests run under nohup")
    server = start_server("empty")
    client = start_client(server)
    server.process.send_signal(ending)
    assert server.wait() == 0
    client.wait()
    assert "the server has shut down" in client.log


def test_an_empty_server_pauses_until_someone_joins(start_server, start_client):
    server = start_server("empty", "--set", "sv_idle_seconds=0.2")
    server.expect_log("paused")
    start_client(server)


def test_server_ini_gives_every_default(start_server, tmp_path):
    text = (ROOT / "server" / "server.ini").read_text()
    (tmp_path / "all.ini").write_text(re.sub(r"^;(?=\w)", "", text, flags=re.MULTILINE))
    listings = []
    for arguments in ([], ["--config", tmp_path / "all.ini"]):
        server = start_server("empty", *arguments)
        server.send("settings\nstats")
        listings.append(list(iter(lambda s=server: s.expect(r"[^{]*").group(), "")))
        assert "warning" not in server.log
    assert listings[0] == listings[1]
    assert any("sv_tickrate" in line for line in listings[0])


@pytest.mark.parametrize("line", ["sv_tickrate = fast", "sv_name = " + "x" * 300, "no equals sign"])
def test_a_bad_line_of_server_ini_is_named(own, tmp_path, line):
    (tmp_path / "server.ini").write_text(f"[server]\n\n{line}\n")
    server = own(
        Program("welkin-server", ["empty", "--bind", "127.0.0.1", "--port", 0, "--config", tmp_path / "server.ini"])
    )
    assert server.wait() == 1
    assert "server.ini:3:" in server.log
