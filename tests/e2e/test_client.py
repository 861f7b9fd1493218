"""What a player does in the stock client, headless: keys, chat, overlays, the menu and saved choices."""

import json
import subprocess

import pytest
from harness import BIN, DEADLINE, Program, map_box, map_entity, read_image, wait_until
from window import await_text, click_text, shown


@pytest.fixture
def yard(tmp_path):
    path = tmp_path / "yard.map"
    path.write_text(
        map_entity("worldspawn", map_box((-1024, -1024, -16), (1024, 1024, 0)))
        + map_entity("info_player_start", origin="0 0 40", angle=0)
        + map_entity("func_wall", map_box((200, -64, 0), (216, 64, 128)), targetname="wall")
        + map_entity("trigger_relay", origin="0 0 0", targetname="relay", target="wall")
        + map_entity(
            "game_text", origin="0 0 0", targetname="greet", message="Mind the gap", holdtime=600, spawnflags=1
        )
        + map_entity("ambient_generic", origin="0 200 64", targetname="hum", message="sounds/hum.wav", radius=1000)
    )
    return path


@pytest.fixture
def config(home):
    return home / "config" / "welkin" / "client.ini"


def play(own, *args):
    program = own(Program("welkin", ["play", "--headless", *args]))
    program.expect("joined ")
    return program


def test_a_headless_client_draws_only_when_asked(own, yard):
    client = play(own, yard)
    wait_until(lambda: client.ask("stats")["snapshots"] > 5)
    assert client.ask("stats")["frames"] == 0


def test_piped_commands_wait_for_the_join(yard):
    command = [BIN / "welkin", "play", yard, "--headless", "--size", "64x64"]
    done = subprocess.run(
        command, input="pick 32 32\npick 64 0\nquit\n", capture_output=True, text=True, timeout=DEADLINE
    )
    assert done.returncode == 0
    assert "from 0 0 to 63 63" in json.loads(done.stdout.splitlines()[-1])["error"]


def test_chat_and_the_scoreboard_show_the_other_player(start_server, start_client, yard):
    server = start_server(yard)
    ada, bo = (start_client(server, "--set", f"name={name}") for name in ("Ada", "Bo"))
    for line in ("key t", "type wäre ¿so?", "key enter"):
        ada.send(line)
    await_text(bo, "wäre ¿so?")
    assert "Bo" not in shown(bo)
    bo.send("key tab down")
    await_text(bo, "2 players")
    assert {"Ada", "Bo"} <= set(shown(bo))


def test_the_inspector_gives_class_line_and_who_fired(own, yard):
    client = play(own, yard)
    client.send("key i")
    line = yard.read_text().splitlines().index('"classname" "func_wall"')
    await_text(client, f"Map line {line},")
    assert {"func_wall", "wall", "Never fired"} <= set(shown(client))
    client.ask("fire relay")
    assert "relay" in await_text(client, "Last fired by")["text"]


def test_game_text_appears(own, yard):
    client = play(own, yard)
    client.ask("fire greet")
    await_text(client, "Mind the gap")


def test_a_late_joiner_hears_a_loop_on_the_right_side_until_it_stops(start_server, start_client, yard):
    server = start_server(yard)
    client = start_client(server)
    (hum,) = wait_until(lambda: client.ask("sounds"))
    assert hum["sound"] == "sounds/hum.wav" and hum["loop"] and hum["left"] > 2 * hum["right"]
    client.send("look 0 180")
    wait_until(lambda: (heard := client.ask("sounds")[0])["right"] > 2 * heard["left"], "the other ear")
    server.ask("fire hum")
    wait_until(lambda: not client.ask("sounds"), "silence")


def test_choices_persist_and_the_files_other_lines_survive(own, yard, config):
    config.parent.mkdir(parents=True)
    config.write_text("; mine\n[other]\nfuture_setting = 7\n")
    client = play(own, yard)
    for key in ("alt+p", "m", "f5", "f3"):
        client.send(f"key {key}")
    client.quit()
    text = config.read_text()
    assert "; mine\n" in text and "future_setting = 7" in text
    assert {"r_filter = nearest", "r_models = all", "r_backend = fixed", "cl_timings = 1"} <= set(text.splitlines())
    again = play(own, yard)
    assert again.ask("stats")["width"] == 320
    await_text(again, "320x200")


def test_an_unwritable_settings_file_costs_only_the_saving(own, yard, config):
    client = play(own, yard)
    config.mkdir(parents=True)
    client.send("key f4")
    await_text(client, "prediction error")
    client.expect_log("client.ini")


def test_picks_agree_at_every_resolution_and_in_both_back_ends(own, yard):
    client = play(own, yard)
    for setting, size in (("r_backend tiled", 1280), ("r_backend fixed", 320), ("vid_resolution 50%", 640)):
        client.send(f"keep {setting}")
        assert client.ask("stats")["width"] == size
        for y, name in ((58, "wall"), (70, None)):
            picked = client.ask("pick {} {}".format(*client.ask(f"project 200 {y} 64")))
            assert (picked and picked["targetname"]) == name


def test_the_screenshot_key_never_overwrites(own, yard, home):
    folder = home / "data" / "welkin" / "screenshots"
    folder.mkdir(parents=True)
    (folder / "welkin-0002.png").write_text("precious")
    client = play(own, yard, "--size", "96x64")
    client.send("key f12")
    client.send("key f12")
    client.quit()
    assert (folder / "welkin-0002.png").read_text() == "precious"
    assert [read_image(folder / f"welkin-000{n}.png").shape for n in (1, 3)] == [(64, 96, 3)] * 2


def test_the_console_completes_runs_and_hides_passwords(own, yard):
    client = play(own, yard)
    for line in ("key grave", "type cl_fo", "key tab", "type 70", "key enter", "type password hunter2", "key enter"):
        client.send(line)
    for line in ("type nonsense", "key enter"):
        client.send(line)
    assert "cl_fov 70" in shown(client)
    assert not any("hunter2" in text for text in shown(client))
    assert sum("nonsense" in text for text in shown(client)) == 2


def test_the_menu_joins_rebinds_and_reports_a_lost_server(own, start_server, yard, config):
    server = start_server(yard)
    client = own(Program("welkin", ["--headless"]))
    click_text(client, "Join a game")
    client.send(f"type {server.address}")
    click_text(client, "Connect")
    client.expect("joined yard")

    client.send("key escape")
    for label in ("Options", "Keys", "Walk forward"):
        click_text(client, label)
    for key in ("ctrl+k", "escape", "escape", "escape", "ctrl+k down"):
        client.send(f"key {key}")
    wait_until(lambda: server.entity("player")["origin"][0] > 32, "the new key to walk")
    assert "key_forward = ctrl+k" in config.read_text()

    server.quit()
    await_text(client, "Reconnect")


def test_the_menu_hosts_a_map_and_survives_a_broken_one(own, yard, tmp_path):
    maps = tmp_path / "game" / "maps"
    maps.mkdir(parents=True)
    (maps / "broken.map").write_text('{\n"classname"')
    yard.rename(maps / "yard.map")
    client = own(Program("welkin", ["--headless", "--game", maps.parent]))
    for label in ("Host a map", "broken"):
        click_text(client, label)
    await_text(client, "broken.map:2")
    click_text(client, "yard")
    client.expect("joined yard")


def test_a_client_can_wait_for_its_server_to_restart(own, start_server, start_client, yard):
    server = start_server(yard)
    client = start_client(server, "--set", f"cl_reconnect={DEADLINE}")
    server.quit()
    client.expect_log("reconnecting")
    own(Program("welkin-server", [yard, "--bind", "127.0.0.1", "--port", server.port]))
    client.expect("joined yard")


def test_a_recording_is_paused_and_sought_by_keys(own, yard, tmp_path):
    client, recording = play(own, yard), tmp_path / "game.demo"
    client.ask(f"record {recording}")
    client.send("+left")
    wait_until(lambda: client.entity("player")["origin"][1] > 200)
    client.quit()

    viewer = own(Program("welkin", ["replay", recording, "--headless"]))
    viewer.expect("joined yard")
    for key in ("p", "right_bracket", "equals"):
        viewer.send(f"key {key}")
    await_text(viewer, "paused")
    progress = viewer.ask("seek")
    assert progress["speed"] == 2 and progress["seconds"] >= min(progress["length"], 10)
    wait_until(lambda: viewer.ask("stats")["camera"][1] > 150, "the end of the walk")
    viewer.send("key left_bracket")
    viewer.ask("pick 0 0")
    assert viewer.ask("seek")["seconds"] < progress["seconds"]
