"""The server as outside tools see it: queries, RCON, metrics and Agones."""

import http.server
import json
import socket
import struct
import subprocess
import threading
import urllib.request

import pytest
from harness import DEADLINE, Server, wait_until

WHOLE = b"\xff" * 4
INFO = WHOLE + b"TSource Engine Query\0"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def tool(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=DEADLINE, check=False)


def quakestat(server):
    return tool("quakestat", "-R", "-P", "-retry", 20, "-a2s", server.address).stdout


def rcon_frame(number, kind, body):
    return struct.pack("<iii", len(body) + 10, number, kind) + body + b"\0\0"


def read_frame(stream):
    size, number, kind = struct.unpack("<iii", stream.read(12))
    return number, kind, stream.read(size - 8)[:-2]


def log_in(own, port, password):
    link = own(socket.create_connection(("127.0.0.1", port), DEADLINE))
    stream = own(link.makefile("rb"))
    link.sendall(rcon_frame(7, 3, password))
    return link, stream, read_frame(stream)[0] == 7


@pytest.fixture
def rcon(start_server):
    port = free_port()
    return start_server("outpost", "--set", "rcon_password=sesame", "--set", f"rcon_port={port}"), port


def test_quakestat_reads_info_players_and_rules(start_server, start_client):
    server = start_server("outpost", "--set", "sv_name=Hill fort", "--set", "sv_password=sesame")
    start_client(server, "--set", "name=Scout", "--set", "password=sesame")
    report = quakestat(server)
    for wanted in ("Hill fort", "outpost", "Scout", "sv_tickrate="):
        assert wanted in report
    assert "sesame" not in report


def test_a_long_answer_is_split(start_server):
    server = start_server("outpost", "--set", f"sv_name={'n' * 2000}")
    assert "sv_tickrate=" in quakestat(server)


def test_without_the_challenge_an_answer_is_no_larger_than_its_question(start_server, own):
    server = start_server()
    link = own(socket.socket(type=socket.SOCK_DGRAM))
    link.settimeout(DEADLINE)
    link.connect(("127.0.0.1", server.port))
    link.send(WHOLE + b"V")
    for question in (WHOLE + b"U" + WHOLE, WHOLE + b"V\1\2\3\4", INFO):
        link.send(question)
        answer = link.recv(2000)
        assert answer[:5] == WHOLE + b"A"
        assert len(answer) <= len(question)
    link.send(INFO + answer[5:])
    assert link.recv(2000)[:5] == WHOLE + b"I"


def test_one_address_gets_a_limited_burst_of_answers(start_server, own):
    server = start_server("empty")
    link = own(socket.socket(type=socket.SOCK_DGRAM))
    link.settimeout(DEADLINE)
    link.connect(("127.0.0.1", server.port))

    def count_answers(questions, challenge):
        """A challenge is always answered, and so marks the end."""
        for question in [INFO + challenge] * questions + [INFO]:
            link.send(question)
        answered = 0
        while (answer := link.recv(2000))[4:5] == b"I":
            answered += 1
        return answered, answer[5:]

    _, challenge = count_answers(0, b"")
    assert count_answers(100, challenge)[0] == 100
    wait_until(lambda: count_answers(100, count_answers(0, b"")[1])[0] < 100, "a question to go unanswered")


def test_rcon_has_sixteen_sessions(rcon, own):
    assert all(log_in(own, rcon[1], b"sesame")[2] for _ in range(16))
    assert own(socket.create_connection(("127.0.0.1", rcon[1]), DEADLINE)).recv(1) == b""


def test_rconclt_runs_commands(rcon):
    server, port = rcon
    assert '"tick"' in tool("rconclt", f"sesame@127.0.0.1:{port}", "stats").stdout
    assert len(json.loads(tool("rconclt", f"sesame@127.0.0.1:{port}", "entities").stdout)) > 20
    assert tool("rconclt", f"wrong@127.0.0.1:{port}", "stats").returncode != 0
    tool("rconclt", f"sesame@127.0.0.1:{port}", "sv_password", "swordfish")
    tool("rconclt", f"sesame@127.0.0.1:{port}", "quit")
    assert server.wait() == 0
    assert "sesame" not in server.log
    assert "swordfish" not in server.log


def test_a_long_rcon_answer_arrives_whole(rcon, own):
    link, stream, _ = log_in(own, rcon[1], b"sesame")
    link.sendall(rcon_frame(1, 2, b"entities") + rcon_frame(2, 0, b""))
    answer = b""
    while (frame := read_frame(stream))[0] == 1:
        answer += frame[2]
    assert len(answer) > 4096
    assert answer.endswith(b"]\n")


def test_rcon_refuses_strangers_and_limits_tries(rcon, own):
    server, port = rcon
    for sent in (rcon_frame(1, 2, b"quit"), b"GET / HTTP/1.0\r\n\r\n"):
        link = own(socket.create_connection(("127.0.0.1", port), DEADLINE))
        link.sendall(sent)
        assert own(link.makefile("rb")).read() in (rcon_frame(-1, 2, b""), b"")
    for _ in range(20):
        own(socket.create_connection(("127.0.0.1", port), DEADLINE))
    assert log_in(own, port, b"sesame")[2]
    assert not any(log_in(own, port, b"guess")[2] for _ in range(8))
    assert not log_in(own, port, b"sesame")[2]
    assert server.ask("stats")["clients"] == 0


def test_rcon_is_off_until_it_has_a_password_and_stays_on_loopback(start_server, own):
    port = free_port()
    server = start_server("outpost", "--set", f"rcon_port={port}")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    server.send("rcon_password sesame")
    server.expect_log(f"rcon on 127.0.0.1:{port}")
    link, stream, _ = log_in(own, port, b"sesame")
    link.sendall(rcon_frame(1, 2, b"rcon_password other") + rcon_frame(2, 2, b"stats"))
    assert [read_frame(stream)[0] for _ in range(2)] == [1, -1]


def test_a_taken_port_stops_the_start(own):
    taken = own(socket.create_server(("127.0.0.1", 0)))
    server = own(Server("outpost", ["--set", f"metrics_port={taken.getsockname()[1]}"]))
    assert server.wait() == 1
    assert "cannot serve metrics" in server.log


def test_metrics_count_clients_ticks_and_bytes(start_server, start_client):
    port = free_port()
    start_client(start_server("outpost", "--set", f"metrics_port={port}"))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    lines = direct.open(f"http://127.0.0.1:{port}/metrics", timeout=DEADLINE).read().decode().splitlines()
    metrics = {name: float(value) for name, value in (line.split() for line in lines if line[0] != "#")}
    assert metrics["welkin_clients"] == 1
    assert metrics["welkin_tick_seconds_total"] > 0
    assert metrics["welkin_sent_bytes_total"] > 1000
    assert "welkin_snapshot_packets_lost_total" in metrics


def test_agones_hears_ready_health_and_shutdown_even_if_it_starts_late(start_server):
    heard = []

    class Sidecar(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.rfile.read(int(self.headers["Content-Length"])) == b"{}"
            heard.append(self.path)
            self.send_response(200)
            self.end_headers()

    port = free_port()
    server = start_server(env={"AGONES_SDK_HTTP_PORT": str(port)})
    server.ask("stats")
    with http.server.HTTPServer(("127.0.0.1", port), Sidecar) as sidecar:
        threading.Thread(target=sidecar.serve_forever, daemon=True).start()
        wait_until(lambda: "/health" in heard)
        server.quit()
        wait_until(lambda: "/shutdown" in heard)
        sidecar.shutdown()
    assert heard[0] == "/ready"
    assert heard.count("/ready") == 1
