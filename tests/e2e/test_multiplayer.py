"""A real server and several real clients, over good and bad links."""

import math

import pytest
from harness import ground_distance, wait_until

GOAL = (-1560, -1800, 128)


def scout(program, team="blue"):
    return program.entity("unit", targetname=f"{team}_scout")


def order(client, unit, goal):
    client.send("order {} {} {} {}".format(unit["id"], *goal))


def own_player(client, seen_by):
    return seen_by.entity("player", id=client.ask("stats")["player"])


def await_scout_at_goal(server, *clients):
    wait_until(lambda: ground_distance(scout(server)["origin"], GOAL) < 32, "the scout to arrive")
    for client in clients:
        wait_until(lambda c=client: math.dist(scout(c)["origin"], scout(server)["origin"]) < 0.25, "clients to agree")


def skies_shown(program):
    return [sky["skyset"] for sky in program.entities("env_skybox") if sky["on"]]


def await_players(program, count):
    wait_until(lambda: len(program.entities("player")) == count, f"{count} players")


def test_a_second_client_sees_the_first_and_its_orders(start_server, start_client):
    server = start_server()
    first, second = start_client(server), start_client(server)
    start = wait_until(lambda: own_player(first, seen_by=second))["origin"]
    first.send("+forward")
    wait_until(lambda: ground_distance(own_player(first, seen_by=second)["origin"], start) > 64, "the first to walk")
    first.send("-forward")
    order(first, scout(first), GOAL)
    await_scout_at_goal(server, first, second)


def test_an_order_to_another_teams_unit_is_ignored(start_server, start_client):
    server = start_server()
    client = start_client(server)
    enemy = scout(server, "red")
    order(client, enemy, GOAL)
    order(client, scout(client), GOAL)  # Orders arrive in turn, so once this is obeyed the first has been judged.
    await_scout_at_goal(server)
    assert ground_distance(scout(server, "red")["origin"], enemy["origin"]) == 0


def test_units_patrol_by_themselves(start_server, start_client):
    client = start_client(start_server())
    start = {unit["id"]: unit["origin"] for unit in client.entities("unit")}

    def moved():
        return sum(ground_distance(u["origin"], start.get(u["id"], u["origin"])) > 32 for u in client.entities("unit"))

    wait_until(lambda: moved() >= 4, "the patrols to move")


def test_a_late_joiner_has_the_right_sky_in_its_first_frame(start_server, start_client, tmp_path):
    server = start_server()
    early = start_client(server)
    red, _, blue = early.screenshot(tmp_path / "day.png")[:30].mean(axis=(0, 1))
    assert blue > red + 20

    server.ask("fire sky")
    order(early, scout(early), GOAL)
    await_scout_at_goal(server, early)
    assert skies_shown(early) == ["dusk"]

    late = start_client(server)
    red, green, _ = late.screenshot(tmp_path / "dusk.png")[:30].mean(axis=(0, 1))
    assert red > green + 10
    assert skies_shown(late) == ["dusk"]
    assert ground_distance(scout(late)["origin"], GOAL) < 32


@pytest.mark.parametrize("seed", [1, 2])
def test_clients_agree_with_the_server_despite_ten_percent_loss(start_server, start_client, relay, seed):
    server = start_server()
    link = relay(server, loss=0.1, delay=0.02, seed=seed)
    clients = [start_client(link) for _ in range(3)]
    order(clients[0], scout(clients[0]), GOAL)
    server.ask("fire sky")
    await_scout_at_goal(server, *clients)
    for client in clients:
        wait_until(lambda c=client: skies_shown(c) == ["dusk"], "the sky to change")
        await_players(client, 3)
    assert link.dropped > 0
    assert link.largest <= 1400


def test_a_killed_client_is_dropped_and_the_game_goes_on(start_server, start_client):
    server = start_server()
    victim, survivor = start_client(server), start_client(server)
    await_players(survivor, 2)
    victim.kill()
    order(survivor, scout(survivor), GOAL)
    await_scout_at_goal(server, survivor)
    await_players(survivor, 1)
    assert server.ask("stats")["clients"] == 1
    await_players(start_client(server), 2)


def test_a_client_that_quits_leaves_the_game(start_server, start_client):
    server = start_server()
    client = start_client(server)
    await_players(server, 1)
    client.quit()
    await_players(server, 0)


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_clients_say_so_when_the_server_is_gone(start_server, start_client, ending):
    server = start_server()
    clients = [start_client(server), start_client(server)]
    getattr(server, ending)()
    for client in clients:
        assert client.wait() in ((0, 1) if ending == "quit" else (1,))
        assert "server" in client.log


def test_both_programs_keep_running_when_their_input_closes(start_server, start_client):
    server = start_server()
    deaf = start_client(server)
    for program in (server, deaf):
        program.process.stdin.close()
    witness = start_client(server)
    order(witness, scout(witness), GOAL)
    wait_until(lambda: ground_distance(scout(witness)["origin"], GOAL) < 32, "the scout to arrive")
    assert len(witness.entities("player")) == 2
    assert deaf.process.poll() is None


def test_walking_into_the_bunker_changes_the_sky(start_server, start_client):
    server = start_server()
    client = start_client(server)
    client.send("+forward")

    def steer(x, y):
        east, north, _ = own_player(client, seen_by=client)["origin"]
        client.send(f"look 0 {math.degrees(math.atan2(y - north, x - east))}")
        return math.hypot(x - east, y - north)

    wait_until(lambda: steer(-1024, -1856) >= 0 and skies_shown(client) == ["dusk"], "the trigger to fire")
