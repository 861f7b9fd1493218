// The stock entities in real levels.
#include "base/files.h"
#include "rig.h"

static rig *open_level(const char *name) {
    char *path = wk_corpus_path(name);
    rig *r = rig_open(nullptr, nullptr);
    assert_ok(wk_sim_load_map(r->world, path, &r->err), &r->err);
    free(path);
    return r;
}

// Finds floor from which a player can walk straight to the entity. Returns false if there is none that way.
static bool stand_before(rig *r, wk_id id, const wk_entity *goal, float yaw, float gap) {
    wk_entity *player = wk_get(r->world, id);
    const wk_vec3 ahead = wk_axes_of((wk_angles){.yaw = yaw}).forward,
                  half = wk_scale(wk_sub(goal->maxs, goal->mins), 0.5f);
    const float depth = fabsf(ahead.x * half.x) + fabsf(ahead.y * half.y);
    wk_vec3 start = wk_along(wk_center(goal), ahead, -depth - gap);
    start.z += 24 - half.z;
    const wk_hit floor =
        wk_cast(r->world, (wk_ray){start, wk_add(start, wk_vec(0, 0, -48)), player->mins, player->maxs});
    const wk_hit way = wk_cast(r->world, (wk_ray){start, wk_along(start, ahead, gap - 17), player->mins, player->maxs});
    if (!floor.hit || floor.started_solid || way.hit)
        return false;
    player->velocity = (wk_vec3){};
    wk_teleport(player, floor.position, (wk_angles){.yaw = yaw});
    return true;
}

TEST(a_player_walks_through_a_door) {
    rig *r = open_level("maps/librequake/lq1/maps/src/e1/lq_e1m1.map");
    const wk_id player = rig_join(r);
    int passed = 0;
    for (size_t i = 0; i < wk_find_by_class(r->world, "func_door").count; i++) {
        const wk_entity *door = wk_find_by_class(r->world, "func_door").items[i];
        const wk_id id = door->id;
        const wk_vec3 size = wk_sub(door->maxs, door->mins), doorway = wk_center(door);
        const float yaw = size.x < size.y ? 0 : 90;
        if (*door->targetname || wk_length(door->origin) > 0 || !stand_before(r, player, door, yaw, 100))
            continue;
        rig_play(r, player, yaw, 0.6f, 0, 2);
        const float beyond =
            wk_dot(wk_sub(wk_get(r->world, player)->origin, doorway), wk_axes_of((wk_angles){.yaw = yaw}).forward);
        passed += wk_length(wk_get(r->world, id)->origin) > 16 && beyond > 16;
    }
    assert_true(passed > 0);
    rig_close(r);
}

TEST(a_player_takes_each_teleporter) {
    rig *r = open_level("maps/librequake/lq1/maps/src/dm/lqdm2.map");
    const wk_id player = rig_join(r);
    const size_t count = wk_find_by_class(r->world, "trigger_teleport").count;
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        const wk_entity *trigger = wk_find_by_class(r->world, "trigger_teleport").items[i];
        const wk_vec3 exit = rig_find(r, trigger->target)->origin;
        int yaw = 0;
        while (yaw < 360 && !stand_before(r, player, trigger, (float)yaw, 48))
            yaw += 90;
        assert_true(yaw < 360);
        const uint8_t serial = wk_sim_player(r->world, player)->view_serial;
        for (int tick = 0; tick < 40 && wk_sim_player(r->world, player)->view_serial == serial; tick++)
            rig_play(r, player, (float)yaw, 1, 0, RIG_STEP);
        assert_near(wk_distance(wk_get(r->world, player)->origin, exit), 0, 32);
    }
    rig_close(r);
}

static void assert_level_runs(const char *path) {
    rig *r = rig_open(nullptr, nullptr);
    assert_ok(wk_sim_load_map(r->world, path, &r->err), &r->err);
    const wk_id player = rig_join(r);
    WK_FOR (entity, wk_find_by_class(r->world, nullptr))
        wk_use_entity(entity, (wk_use){.activator = wk_get(r->world, player)});
    for (int second = 0; second < 20; second++)
        rig_play(r, player, 77 * (float)second, 1, second % 3 ? 0 : WK_BUTTON_JUMP | WK_BUTTON_USE, 1);
    assert_null(strstr(wk_buffer_text(&r->warnings), "broke a"));
    rig_close(r);
}

static int run_levels_in(const char *folder) {
    int count = 0;
    wk_names names = wk_list_folder(folder);
    WK_EACH (name, names) {
        char *path = wk_format("%s/%s", folder, *name);
        if (wk_ends_with(path, ".map"))
            assert_level_runs(path);
        count += wk_ends_with(path, ".map") + (wk_is_folder(path) ? run_levels_in(path) : 0);
        free(path);
    }
    wk_names_free(&names);
    return count;
}

TEST(every_level_loads_and_survives_having_everything_fired) {
    char *folder = wk_corpus_path("maps");
    assert_true(run_levels_in(folder) > 0);
    free(folder);
}

RUN_TESTS(cmocka_unit_test(a_player_walks_through_a_door), cmocka_unit_test(a_player_takes_each_teleporter),
          cmocka_unit_test(every_level_loads_and_survives_having_everything_fired))
