"""The stock entities, and saving a map, as a real client sees them."""

from harness import map_box, map_entity, wait_until

FLOOR = map_entity("worldspawn", map_box((-2048, -2048, -64), (2048, 2048, 0)), map_box((960, 900, 0), (1040, 916, 99)))
START = map_entity("info_player_start", origin="0 0 37")


def door(**keys):
    return map_entity("func_door", map_box((100, -64, 0), (116, 64, 128)), angle=-1, wait=-1, **keys)


def test_a_player_opens_a_door_and_takes_a_teleporter(start_server, start_client, tmp_path):
    path = tmp_path / "hall.map"
    path.write_text(
        FLOOR
        + START
        + door()
        + map_entity("trigger_teleport", map_box((200, -64, 0), (216, 64, 128), "trigger"), target="far")
        + map_entity("info_teleport_destination", targetname="far", origin="1000 500 0", angle=90)
    )
    server = start_server(path)
    client = start_client(server)
    client.send("key w down")
    # It came out facing north, so the same key now takes it to the wall there.
    wait_until(lambda: client.entity("player")["origin"][1] > 880)
    assert abs(server.entity("player")["origin"][0] - 1000) < 24
    wait_until(lambda: client.entity("func_door")["origin"] == [0, 0, 128])


def test_a_saved_map_keeps_the_player_and_an_open_door(start_server, start_client, tmp_path):
    path = tmp_path / "hall.map"
    path.write_text(FLOOR + START + door(targetname="gate"))
    server = start_server(path, "--watch")
    client = start_client(server)
    server.ask("fire gate")
    wait_until(lambda: client.entity("func_door")["origin"] == [0, 0, 128])
    player = server.entity("player")

    path.write_text(FLOOR + '{\n"classname" "info_pl')
    server.expect_log(r"hall\.map:\d+")
    assert server.entity("func_door")

    moved_start = map_entity("info_player_start", origin="500 500 37")
    path.write_text(FLOOR + map_entity("env_fog", targetname="new") + moved_start + door(targetname="gate"))
    wait_until(lambda: client.entity(targetname="new"))
    assert client.entity("func_door", origin=[0, 0, 128], model="*3")
    assert server.entity("player", id=player["id"])["origin"][:2] == player["origin"][:2]


def test_an_exit_takes_the_client_to_the_next_map(start_server, start_client):
    server = start_server("gallery")
    client = start_client(server)
    assert client.entities("func_door")
    server.ask("fire exit")
    wait_until(lambda: client.entity("worldspawn", message="Outpost"))
