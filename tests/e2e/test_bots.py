"""Bots, the swarm and the trace player."""

import json

import pytest
from harness import Program, wait_until, welkin


def test_bots_move_and_see_a_part_of_the_swarm(start_server, own):
    server = start_server("swarm")
    bots = own(Program("welkin", ["bots", server.address, "--count", 6, "--seconds", 1000]))
    wait_until(lambda: len(server.entities("player")) == 6)
    first = {player["id"]: player["origin"] for player in server.entities("player")}
    wait_until(lambda: all(player["origin"][:2] != first[player["id"]][:2] for player in server.entities("player")))
    assert {player["name"] for player in server.entities("player")} == {f"bot{n}" for n in range(1, 7)}
    assert server.ask("stats")["entities"] > 16000
    bots.process.terminate()
    report = json.loads(bots.expect(r"\{.*").group())
    assert bots.wait() == 0
    assert report["joined"] == 6
    assert 300 < report["entities_mean"] < 500
    wait_until(lambda: not server.entities("player"))


def test_bots_fail_when_one_is_refused(start_server):
    server = start_server("empty", "--set", "sv_max_clients=2")
    done = welkin("bots", server.address, "--count", 3, "--seconds", 0.2, status=1)
    assert json.loads(done.stdout)["joined"] == 2
    assert "could not join" in done.stderr


def test_bots_fail_when_they_are_dropped(start_server, own):
    server = start_server("empty")
    bots = own(Program("welkin", ["bots", server.address, "--count", 2, "--seconds", 1000]))
    wait_until(lambda: len(server.entities("player")) == 2)
    server.quit()
    assert bots.wait() == 1


def test_a_trace_waits_plays_and_stays(start_server, start_client, tmp_path):
    trace = tmp_path / "trace.txt"
    lines = [f"{tick} {body} {tick * 10} {body * 9000} 1.5 {tick}" for tick in range(5) for body in range(2)]
    trace.write_bytes(b"\xef\xbb\xbf" + "\r\n".join([*lines, "", ""]).encode())
    server = start_server("empty", "--mod", "trace", "--set", f"trace_file={trace}")
    client = start_client(server)
    assert client.entity(targetname="t1")["origin"] == [0, 9000, 1.5]
    server.ask("fire trace")
    wait_until(lambda: client.entity(targetname="t1")["origin"] == [40, 9000, 1.5])
    assert client.entity(targetname="t0")["angles"][1] == pytest.approx(4, abs=0.2)
    assert not server.entity("trace")["playing"]


def test_a_broken_trace_is_named_by_line(start_server, tmp_path):
    trace = tmp_path / "trace.txt"
    trace.write_text("0 0 1 2 3 4\n1 0 1,5 2 3 4\n")
    server = start_server("empty", "--mod", "trace", "--set", f"trace_file={trace}")
    server.expect_log(r"trace\.txt:2: expected tick")
    assert not server.entities("trace_body")
