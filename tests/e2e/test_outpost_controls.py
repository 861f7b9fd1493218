"""Outpost as a player works it: by pixels, clicks and keys."""

import configparser

import pytest
from harness import ROOT, ground_distance, map_entity, wait_until
from PIL import Image
from window import Window, await_text, click_text, shown

SITE = (-100, 330, 0)
ENEMY_HOME = (1000, 0, 0)


@pytest.fixture
def skirmish(tmp_path):
    """A flat field with the stock rules, but with quick building and a weak enemy."""
    stats = configparser.ConfigParser()
    stats.read(ROOT / "maps/outpost/units.ini")
    for kind in ("outpost_barracks", "outpost_trooper"):
        stats[kind]["seconds"] = "0.5"
    for kind in ("outpost_worker", "outpost_trooper"):
        stats[kind]["speed"] = "400"
    stats["outpost_trooper"]["reload"] = "0.2"
    with (tmp_path / "quick.ini").open("w") as file:
        stats.write(file)
    Image.new("L", (65, 65)).save(tmp_path / "flat.png")
    path = tmp_path / "skirmish.map"
    path.write_text(
        map_entity("worldspawn")
        + map_entity(
            "env_terrain", origin="-1536 -1536 0", heightmap="flat.png", cellsize=48, texture="terrain/grass.png"
        )
        + map_entity("outpost_game", stats="quick.ini", minerals=330, peace=100000)
        + map_entity("info_player_start", origin="-400 0 40", angle=0, team=1)
        + map_entity("outpost_hq", origin="-700 -350 0", team=1)
        + map_entity("outpost_worker", origin="-200 -60 0", team=1, targetname="digger")
        + map_entity("outpost_worker", origin="-200 -200 0", team=1, targetname="spare")
        + map_entity("outpost_hq", origin="{} {} {}".format(*ENEMY_HOME), team=2, health=24, targetname="prize")
        + map_entity("outpost_trooper", origin="780 200 0", team=2, health=30, targetname="guard")
    )
    return path


def await_camera(client, pitch):
    def at_rest():
        before = client.ask("stats")
        wait_until(lambda: client.ask("stats")["snapshots"] > before["snapshots"] + 1)
        return client.ask("stats")["camera"] == before["camera"] and before["camera"][3] == pitch

    wait_until(at_rest, "the camera to come to rest")


def own_troopers(program):
    return [unit for unit in program.entities("outpost_trooper") if unit["team"] == 1]


def test_a_player_selects_builds_trains_and_wins(start_server, start_client, xvfb, skirmish):
    server = start_server(skirmish)
    client = start_client(server, "--game", skirmish.parent, headless=False, size="800x450", env=xvfb.env)
    window = Window(xvfb, client)

    x, y, _ = client.entity(targetname="digger")["origin"]
    window.aim_at((x, y, 22))
    assert client.ask("pick 400 225")["targetname"] == "digger"
    window.click()
    await_text(client, "Barracks")

    window.key("v")
    await_camera(client, pitch=52)
    window.click_text("Barracks")
    window.point_at_place(SITE)
    window.click()
    barracks = wait_until(lambda: client.entity("outpost_barracks", team=1, progress=1), "the barracks to be built")
    assert ground_distance(barracks["origin"], SITE) < 24

    window.point_at_place((*barracks["origin"][:2], 50))
    window.click()
    await_text(client, "Trooper")
    window.key("z", "z", "z")
    wait_until(lambda: len(own_troopers(client)) == 3, "three troopers")
    assert client.entity("outpost_team")["minerals"] == 0

    window.key("r")
    await_text(client, "×3")
    window.xdotool("click", "--repeat", 4, 5)
    await_camera(client, pitch=52)
    window.key("f")
    window.point_at_place((ENEMY_HOME[0] - 200, 0, 0))
    window.click()
    wait_until(lambda: server.entity("outpost_game")["winner"] == 1, "victory")
    assert server.entity(targetname="guard") is None
    await_text(client, "Victory")


@pytest.fixture
def commander(start_server, start_client, skirmish):
    """A headless player in the overhead view."""
    client = start_client(start_server(skirmish), "--game", skirmish.parent, size="960x540")
    client.send("key v")
    await_camera(client, pitch=52)
    return client


def point(client, place):
    client.send("mouse {} {}".format(*client.ask("project {} {} {}".format(*place))))


def box_select_workers(client):
    point(client, (-280, 20, 0))
    client.send("key mouse1 down")
    point(client, (-120, -260, 0))
    client.send("key mouse1 up")


def test_a_box_makes_a_group_that_takes_queued_orders(commander):
    box_select_workers(commander)
    commander.send("key ctrl+3")
    point(commander, (200, 0, 0))
    commander.send("key mouse1")
    assert "×2" not in shown(commander)
    commander.send("key 3")
    assert "×2" in shown(commander)

    commander.send("key left_shift down")
    for goal in ((200, -200, 0), (-500, 300, 0)):
        point(commander, goal)
        commander.send("key mouse2")
    wait_until(lambda: commander.entity(targetname="spare")["origin"][0] > 50, "the first leg")
    wait_until(lambda: ground_distance(commander.entity(targetname="spare")["origin"], goal) < 80, "the second leg")


def test_bad_sites_and_prices_are_refused_and_escape_cancels_before_it_opens_the_menu(commander):
    box_select_workers(commander)
    click_text(commander, "Headquarters")
    assert "Not enough minerals" in shown(commander)
    commander.send("key z")
    point(commander, (-400, 0, 0))
    commander.send("key mouse1")
    assert "It needs level, open ground" in shown(commander)
    commander.send("key escape")
    assert "Resume" not in shown(commander)
    commander.send("key escape")
    assert "Resume" in shown(commander)


def test_a_near_miss_selects_a_unit(commander):
    x, y = commander.ask("project -200 -60 16")
    beside = next(x + step for step in range(40) if not commander.ask(f"pick {x + step} {y}")) + 4
    assert commander.ask(f"pick {beside} {y}") is None
    commander.send(f"mouse {beside} {y}")
    commander.send("key mouse1")
    await_text(commander, "Barracks")


def test_training_is_cancelled_from_the_card(commander):
    commander.send("key h")
    commander.send("key z")
    wait_until(lambda: commander.entity("outpost_team")["minerals"] == 280, "the price to be paid")
    click_text(commander, "Cancel")
    wait_until(lambda: commander.entity("outpost_team")["minerals"] == 330, "the refund")


def test_the_card_s_names_keep_apart_in_a_small_picture(start_server, start_client, skirmish):
    client = start_client(start_server(skirmish), "--game", skirmish.parent, size="320x200")
    client.send("key n")
    left, right = await_text(client, "Head"), await_text(client, "Attack")
    assert left["x"] + left["width"] <= right["x"]


def test_what_is_in_training_fits_its_panel_in_a_small_picture(start_server, start_client, skirmish):
    client = start_client(start_server(skirmish), "--game", skirmish.parent, size="320x200")
    for key in "hzzz":
        client.send(f"key {key}")
    status, card = await_text(client, "more"), await_text(client, "Z")
    assert status["x"] + status["width"] <= card["x"]


def test_a_new_site_is_selected_by_its_ground(commander):
    box_select_workers(commander)
    commander.send("key x")
    point(commander, SITE)
    commander.send("key mouse1")
    commander.send("key g")
    wait_until(lambda: commander.entity("outpost_factory"), "the site")
    point(commander, (SITE[0] + 80, SITE[1] + 50, 0))
    commander.send("key mouse1")
    await_text(commander, "% built")


def test_the_minimap_moves_the_camera(commander):
    commander.send("mouse 120 420")
    commander.send("key mouse1")
    wait_until(lambda: commander.ask("stats")["camera"][0] > 600, "the camera to go east")


def test_a_click_on_an_enemy_fires_the_rifle(start_server, start_client, skirmish):
    server = start_server(skirmish)
    client = start_client(server, "--game", skirmish.parent)
    client.send("key mouse1 down")
    wait_until(lambda: any(heard["sound"] == "sounds/bullet.wav" for heard in client.ask("sounds")), "a shot")
    wait_until(lambda: server.entity(targetname="prize") is None, "the headquarters to fall")


def test_hints_show_until_they_have_been_seen(start_server, start_client, skirmish):
    server = start_server(skirmish)
    await_text(start_client(server), "Aim at one of your workers")
    veteran = start_client(server, "--set", "cl_seen=other outpost_hints")
    await_text(veteran, "controls")
    assert not any("Aim at" in text for text in shown(veteran))
