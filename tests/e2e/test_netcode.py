"""What clients are sent, slow clients, and recordings."""

import math
import signal

import pytest
from harness import Program, map_box, map_entity, wait_until, welkin

MOD = """
local crate = wk.class("crate", {
  wk.int { "code", net = true, to_owner = true, init = 0 },
  wk.string { "essay", net = true },
  wk.bool { "hidden", key = true },
})
function crate:spawn() self.code = 42 end
function crate:use()
  self.essay = string.rep("long ", 20000)
  self.hidden = not self.hidden
end
function crate:visible() return not self.hidden end
function crate:player_join(player)
  if not self.owner then self.owner = player end
end
"""


def write_map(folder, *entities, **world):
    floor = map_entity("worldspawn", map_box((-9000, -9000, -16), (9000, 9000, 0)), **world)
    path = folder / "field.map"
    path.write_text(floor + map_entity("info_player_start", origin="0 0 40") + "".join(entities))
    return path


def units(count):
    return [map_entity("unit", origin=f"{i % 40 * 40} {i // 40 * 40 + 99} 0", wander=300) for i in range(count)]


def runner():
    corners = [
        map_entity("path_corner", targetname=f"c{i}", target=f"c{1 - i}", origin=f"{i * 8000} 99 0") for i in (0, 1)
    ]
    return [map_entity("unit", targetname="runner", target="c1", origin="0 99 0", speed=200), *corners]


def test_what_is_far_away_is_not_sent_until_it_is_near(start_server, start_client, tmp_path):
    things = [map_entity("unit", targetname=name, origin=f"{x} 99 0") for name, x in (("near", 200), ("far", 1000))]
    client = start_client(start_server(write_map(tmp_path, *things, _view_distance=512)))
    assert [unit["targetname"] for unit in client.entities("unit")] == ["near"]
    client.send("+forward")
    wait_until(lambda: client.entity(targetname="far"), "the far unit to appear")
    wait_until(lambda: not client.entity(targetname="near"), "the near unit to go")


def test_hidden_entities_private_fields_and_long_text(start_server, start_client, relay, tmp_path):
    (tmp_path / "mod" / "server").mkdir(parents=True)
    (tmp_path / "mod" / "mod.ini").write_text("[mod]\nname = crates\n")
    (tmp_path / "mod" / "server" / "crate.lua").write_text(MOD)
    crates = map_entity("crate", targetname="open"), map_entity("crate", targetname="secret", hidden=1)
    server = start_server(write_map(tmp_path, *crates), "--mod", tmp_path / "mod")
    owner, other = start_client(server), start_client(relay(server, loss=0.1))
    assert [crate["code"] for crate in owner.entities("crate")] == [42]
    assert [crate["code"] for crate in other.entities("crate")] == [0]
    server.ask("fire secret")
    assert wait_until(lambda: other.entity(targetname="secret"), "the crate to show")["essay"] == "long " * 20000
    server.ask("fire open")
    wait_until(lambda: not other.entity(targetname="open"), "the crate to hide")


def test_joining_a_moving_crowd_under_a_low_rate_misses_nobody(start_server, start_client, relay, tmp_path):
    server = start_server(write_map(tmp_path, *units(1000)), "--set", "sv_rate=20000")
    client = start_client(relay(server, loss=0.05, delay=0.03))
    start = {unit["id"]: unit["origin"] for unit in client.entities("unit")}
    assert len(start) == 1000
    wait_until(lambda: all(unit["origin"] != start[unit["id"]] for unit in client.entities("unit")), "all to move")


def test_a_stalled_client_is_not_dropped_and_catches_up(start_server, start_client, tmp_path):
    server = start_server(write_map(tmp_path, *units(1000), *runner()), "--set", "sv_timeout=300")
    client = start_client(server)
    client.process.send_signal(signal.SIGSTOP)
    try:
        stopped_at = server.ask("stats")["tick"]
        wait_until(lambda: server.ask("stats")["tick"] > stopped_at + 120, "time to pass")
        reached = server.entity(targetname="runner")["origin"][0]
    finally:
        client.process.send_signal(signal.SIGCONT)
    wait_until(lambda: client.entity(targetname="runner")["origin"][0] > reached, "the client to catch up")
    assert "left" not in server.log


def test_a_client_that_falls_behind_misses_messages_and_stays(start_server, start_client, tmp_path):
    scripts = {
        "mod.ini": "name = horns",
        "server/horn.lua": """
local horn = wk.class("horn", { wk.message("blast", { wk.string { "text" } }) })
function horn:use() wk.send("blast", {}, nil, { text = string.rep("a", 200000) }) end
""",
    }
    for name, text in scripts.items():
        (tmp_path / "mod" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mod" / name).write_text(text)
    field = write_map(tmp_path, map_entity("horn", targetname="horn"))
    server = start_server(field, "--mod", tmp_path / "mod", "--set", "sv_timeout=300")
    client = start_client(server)
    client.process.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: server.ask("fire horn") and "not keeping up" in server.log, "the backlog to fill")
    finally:
        client.process.send_signal(signal.SIGCONT)
    wait_until(lambda: server.ask("say all-clear") and "all-clear" in client.log, "messages to arrive again")
    assert client.ask("stats")["bytes_in"] < 6 << 20
    assert "left" not in server.log


def test_the_log_has_each_tick_of_each_named_entity(start_server, start_client, tmp_path):
    server = start_server(write_map(tmp_path, *runner(), map_entity("unit", targetname="idle", origin="99 0 0")))
    client = start_client(server)
    log = tmp_path / "log.txt"
    client.ask(f"log_entities {log}")
    wait_until(lambda: log.read_text().count("idle") > 20, "the log to fill")
    client.quit()
    rows = [line.split() for line in log.read_text().splitlines()]
    path = {int(row[0]): float(row[2]) for row in rows if row[1] == "runner"}
    assert set(path) == {int(row[0]) for row in rows if row[1] == "idle"}
    first = min(path)
    assert all(math.isclose(x - path[first], (tick - first) * 200 / 30, abs_tol=0.2) for tick, x in path.items())


@pytest.mark.parametrize("side", ["server", "client"])
def test_a_recording_cut_short_plays_and_seeks(start_server, start_client, own, tmp_path, side):
    server = start_server(write_map(tmp_path, *runner()))
    recorder = server if side == "server" else start_client(server)
    demo = tmp_path / "game.demo"
    recorder.ask(f"record {demo}")
    start = server.entity(targetname="runner")["origin"][0]
    wait_until(lambda: recorder.entity(targetname="runner")["origin"][0] > start + 900, "the runner to run")
    recorder.kill()
    demo.write_bytes(demo.read_bytes()[:-5])
    (tmp_path / "field.map").unlink()

    replay = own(Program("welkin", ["replay", demo, "--headless", "--size", "160x90"]))
    replay.expect("joined field")
    assert replay.ask("pause")["paused"]
    places = []
    for seconds in (3, 2, 3):
        assert replay.ask(f"seek {seconds}")["seconds"] == seconds
        places.append(replay.entity(targetname="runner")["origin"][0])
    assert places[0] == places[2] > places[1]
    replay.ask("pause")
    wait_until(lambda: replay.entity(targetname="runner")["origin"][0] > places[0], "the recording to play on")


def test_a_replay_looks_where_the_player_looked(start_server, start_client, own, tmp_path):
    client = start_client(start_server("empty"))
    client.ask(f"record {tmp_path}/game.demo")
    wait_until(lambda: (tmp_path / "game.demo").stat().st_size > 100, "the recording to begin")
    for pitch, yaw in ((0, 10), (-20, 120)):
        client.send(f"look {pitch} {yaw}")
        wait_until(lambda y=yaw: abs(client.entity("player")["angles"][1] - y) < 1, "the server to hear of the turn")
        end = client.ask("stats")["snapshots"] + 20
        wait_until(lambda e=end: client.ask("stats")["snapshots"] > e, "time to pass")
    client.quit()
    replay = own(Program("welkin", ["replay", tmp_path / "game.demo", "--headless", "--size", "160x90"]))
    replay.expect("joined ")
    replay.ask("pause")
    for seconds, view in ((999, [-20, 120]), (0, [0, 0])):
        replay.ask(f"seek {seconds}")
        wait_until(lambda v=view: replay.ask("stats")["camera"][3:] == pytest.approx(v, abs=11), "the view to turn")


def test_seeking_to_the_start_goes_back_to_the_first_map(start_server, start_client, relay, own, tmp_path):
    server = start_server(write_map(tmp_path, *runner()))
    client = start_client(relay(server, delay=0.02))
    # More than the server grants at once.
    for number in range(5):
        client.ask("stop")
        client.ask(f"record {tmp_path}/{number}.demo")
        wait_until(lambda n=number: (tmp_path / f"{n}.demo").stat().st_size > 100, "the recording to begin")
    tick = server.ask("stats")["tick"]
    wait_until(lambda: client.ask("stats")["tick"] > tick, "the recording to have a world")
    server.ask("map empty")
    client.expect("joined empty")
    client.quit()
    replay = own(Program("welkin", ["replay", tmp_path / "4.demo", "--headless", "--size", "160x90"]))
    replay.expect("joined ")
    replay.ask("pause")
    for seconds, runners in ((999, 0), (0, 1)):
        replay.ask(f"seek {seconds}")
        assert len(replay.entities("unit")) == runners


def test_seeking_decodes_only_the_map_that_it_lands_in(start_server, own, tmp_path):
    server = start_server("empty")
    server.ask(f"record {tmp_path}/game.demo")
    for count, ticks in ((1, 60), (2, 20)):
        server.ask(f"map {write_map(tmp_path, *units(count))}")
        end = server.ask("stats")["tick"] + ticks
        wait_until(lambda e=end: server.ask("stats")["tick"] > e, "time to pass")
    server.quit()
    replay = own(Program("welkin", ["replay", tmp_path / "game.demo", "--headless", "--size", "160x90"]))
    replay.expect("joined ")
    replay.ask("pause")
    length = replay.ask("seek 999")["length"]
    before = replay.ask("stats")["snapshots"]
    replay.ask("seek -0.2")
    assert len(replay.entities("unit")) == 2
    assert replay.ask("stats")["snapshots"] - before < length * 30 - 60
    replay.ask(f"seek {length / 2}")
    assert replay.entities("unit")


def test_recordings_replace_nothing_and_other_files_are_refused(start_server, tmp_path):
    kept = tmp_path / "kept"
    kept.write_text("precious notes, not a recording")
    assert "exists" in start_server("empty").ask(f"record {kept}")["error"]
    assert "not a Welkin recording" in welkin("replay", kept, "--headless", status=1).stderr
    kept.write_bytes(b"Welkin demo\0" + (999).to_bytes(4, "little"))
    assert "version 999" in welkin("replay", kept, "--headless", status=1).stderr
