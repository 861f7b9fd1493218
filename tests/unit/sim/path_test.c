// The path service, and units walking by it.
#include "base/random.h"
#include "rig.h"
#include "sim/sim.h"

#include <welkin/path.h>

#define WALLS(brushes) ENTITY(func_group, brushes)
#define SCOUT(place) ENTITY(unit, KEY(targetname, "scout") KEY(team, "1") KEY(speed, "200") KEY(origin, place))

static float ground_distance(wk_vec3 a, wk_vec3 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

// Orders the scout, and checks at every tick that it is in nothing solid. Returns where it stops.
static wk_vec3 march(rig *r, const char *order, float seconds) {
    assert_ok(rig_send(r, rig_join(r), "order", &rig_find(r, "scout")->id, 1, order), &r->err);
    for (int tick = 0; tick < (int)(seconds / RIG_STEP); tick++) {
        rig_tick(r);
        const wk_vec3 knee = wk_add(rig_find(r, "scout")->origin, wk_vec(0, 0, 24));
        assert_false(wk_cast(r->world, (wk_ray){knee, knee}).started_solid);
    }
    return rig_find(r, "scout")->origin;
}

TEST(a_unit_leaves_a_dead_end_and_goes_round_a_building) {
    rig *r = rig_open(
        nullptr, WALLS(BOX(500, -300, 0, 502, 300, 99) BOX(100, 300, 0, 502, 302, 99) BOX(100, -302, 0, 502, -300, 99))
                     ENTITY(building, KEY(origin, "300 430 0") KEY(footprint, "256 256 99")) SCOUT("400 100 0"));
    assert_true(ground_distance(march(r, "goal=700 200 0", 10), wk_vec(700, 200, 0)) < 1);
    rig_close(r);
}

TEST(a_unit_takes_the_stairs_to_the_floor_above_it) {
    rig *r = rig_open(nullptr,
                      WALLS(BOX(0, 200, 80, 400, 600, 96) BOX(400, 200, 0, 416, 300, 80) BOX(416, 200, 0, 432, 300, 64)
                                BOX(432, 200, 0, 448, 300, 48) BOX(448, 200, 0, 464, 300, 32)
                                    BOX(464, 200, 0, 480, 300, 16)) SCOUT("200 400 0"));
    const wk_vec3 above = march(r, "goal=200 400 96", 8);
    assert_true(wk_distance(above, wk_vec(200, 400, 96)) < 1);
    assert_true(wk_distance(march(r, "goal=200 400 0", 8), wk_vec(200, 400, 0)) < 1);
    rig_close(r);
}

TEST(a_goal_out_of_reach_is_approached) {
    rig *r = rig_open(nullptr, WALLS(TEXTURED_BOX(600, -4096, 0, 900, 4096, 64, "!water")
                                         BOX(-600, -100, 0, -400, 100, 32)) SCOUT("100 100 0"));
    assert_near(march(r, "goal=1000 100 0", 5).x, 580, 32);
    const wk_vec3 by_crate = march(r, "goal=-500 0 32", 8);
    assert_true(by_crate.z < 1 && ground_distance(by_crate, wk_vec(-500, 0, 0)) < 170);
    assert_near(march(r, "goal=-200000 0 0", 25).x, -4096, 48);
    rig_close(r);
}

TEST(what_is_built_or_removed_counts_at_once) {
    rig *r = rig_open(nullptr, "");
    const wk_vec3 from = {0, 500, 0}, to = {1000, 500, 0}, middle = {500, 500, 0};
    assert_int_equal(wk_path_toward(r->world, from, to).state, WK_PATH_GOAL);
    wk_entity *building = wk_spawn(r->world, "building", middle);
    assert_int_equal(wk_path_toward(r->world, from, to).state, WK_PATH_ON_THE_WAY);
    assert_int_equal(wk_path_toward(r->world, from, middle).state, WK_PATH_NEAREST);
    assert_in_range((int)wk_distance(wk_path_nearest(r->world, middle), middle), 64, 110);
    wk_remove(building);
    rig_tick(r);
    assert_true(wk_path_is_clear(r->world, from, to));
    assert_int_equal(wk_path_toward(r->world, from, wk_vec(NAN, 0, 0)).state, WK_PATH_NEAREST);
    rig_close(r);
}

TEST(queued_orders_are_taken_in_turn) {
    rig *r = rig_open(nullptr, SCOUT("100 100 0"));
    march(r, "goal=500 100 0", 0);
    march(r, "goal=500 500 0;queue=1", 0);
    assert_near(march(r, "goal=100 500 0;queue=1", 3).x, 500, 1);
    assert_true(ground_distance(march(r, "goal=100 300 0;queue=1", 5), wk_vec(100, 300, 0)) < 1);
    rig_close(r);
}

TEST(a_crowd_gets_through_a_gate_and_does_not_stack) {
    enum { COUNT = 300 };
    rig *r = rig_open(nullptr, WALLS(BOX(500, -4096, 0, 540, -64, 99) BOX(500, 64, 0, 540, 4096, 99)));
    wk_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        wk_entity *unit = wk_spawn(r->world, "unit", wk_vec(-200, 600, 0));
        unit->team = 1;
        ids[i] = unit->id;
    }
    assert_ok(rig_send(r, rig_join(r), "order", ids, COUNT, "goal=1200 600 0"), &r->err);
    rig_run(r, 60);
    assert_in_range(r->result->changed_count, 0, 5);
    for (int i = 0; i < COUNT; i++) {
        const wk_vec3 at = wk_get(r->world, ids[i])->origin;
        assert_true(ground_distance(at, wk_vec(1200, 600, 0)) < 450);
        for (int k = 0; k < i; k++)
            assert_true(ground_distance(at, wk_get(r->world, ids[k])->origin) > 24);
    }
    rig_close(r);
}

static wk_vec3 random_place(wk_world *world, wk_rng *rng) {
    const float x = wk_rng_between(rng, -2400, 3400), y = wk_rng_between(rng, -2400, 3400);
    return wk_path_nearest(world, wk_vec(x, y, 0));
}

TEST(waypoints_join_any_two_open_places_on_the_demo_map) {
    rig *r = rig_open(nullptr, nullptr);
    assert_ok(wk_sim_load_map(r->world, "maps/outpost.map", &r->err), &r->err);
    wk_rng rng = {1};
    int reached = 0;
    for (int trip = 0; trip < 100; trip++) {
        const wk_vec3 goal = random_place(r->world, &rng);
        wk_waypoint at = {random_place(r->world, &rng)};
        for (int leg = 0; at.state != WK_PATH_GOAL && at.state != WK_PATH_NEAREST; leg++) {
            assert_in_range(leg, 0, 60);
            const wk_waypoint next = wk_path_toward(r->world, at.point, goal);
            assert_true(wk_path_is_clear(r->world, at.point, next.point));
            at = next;
            rig_tick(r);
        }
        reached += at.state == WK_PATH_GOAL;
    }
    assert_in_range(reached, 90, 100); // A few are in a bunker, behind its door.
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(a_unit_leaves_a_dead_end_and_goes_round_a_building),
          cmocka_unit_test(a_unit_takes_the_stairs_to_the_floor_above_it),
          cmocka_unit_test(a_goal_out_of_reach_is_approached),
          cmocka_unit_test(what_is_built_or_removed_counts_at_once), cmocka_unit_test(queued_orders_are_taken_in_turn),
          cmocka_unit_test(a_crowd_gets_through_a_gate_and_does_not_stack),
          cmocka_unit_test(waypoints_join_any_two_open_places_on_the_demo_map))
