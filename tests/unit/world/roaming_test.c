// Players who press buttons at random, at random frame rates, are never inside anything and never pass through it.
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "levels.h"
#include "world/player.h"

static wk_move_command random_command(wk_rng *rng) {
    const uint64_t bits = wk_rng_next(rng);
    return (wk_move_command){.pitch = (int16_t)((int16_t)bits / 8),
                             .yaw = (int16_t)(bits >> 16),
                             .forward = bits >> 32 & 7 ? 127 : -127,
                             .left = (int8_t)(bits >> 35 & 1 ? bits >> 36 : 0),
                             .buttons = (uint16_t)(bits >> 50 & bits >> 52 & 3)};
}

static bool can_get_away(const wk_space *space, const wk_player_state *player) {
    for (int way = 0; way < 16; way++) {
        wk_player_state copy = *player;
        for (int i = 0; i < 20; i++) {
            const wk_move_command command = {0, (int16_t)(way * 8192), 127, 0, way >= 8 && i % 2 ? WK_MOVE_JUMP : 0};
            wk_player_move(space, &copy, &command, 0.02f);
            if (wk_distance(copy.origin, player->origin) > 4)
                return true;
        }
    }
    return false;
}

static void check_move(const wk_space *space, wk_player_state *player, const wk_move_command *command, float seconds) {
    wk_player_words before = {*player}, again = before;
    wk_player_move(space, player, command, seconds);
    wk_player_move(space, &again.state, command, seconds);
    assert_memory_equal(again.words, (wk_player_words){*player}.words, sizeof again.words);
    const wk_vec3 at = player->origin, was = before.state.origin, middle = {0, 0, 30};
    if (wk_sweep(space, at, at, wk_player_box(space->level, player), WK_STOPS_WALKERS).stuck)
        fail_msg("%s: inside something at %g %g %g", space->level->map->name, at.x, at.y, at.z);
    // A longer move may have turned a corner.
    if (wk_distance(was, at) < 12 &&
        wk_sweep(space, wk_add(was, middle), wk_add(at, middle), (wk_box){}, WK_STOPS_WALKERS).fraction < 1)
        fail_msg("%s: passed through something at %g %g %g", space->level->map->name, at.x, at.y, at.z);
}

static void roam(const wk_level *level, wk_vec3 start, wk_rng *rng, int commands) {
    static const float frames[] = {0.001f, 0.004f, 1.0f / 60, 1.0f / 60, 0.05f, 0.25f};
    const wk_space space = {level};
    wk_player_state player = wk_player_start(&space, start);
    for (int i = 0; i < commands && player.origin.z > start.z - 5000; i++) {
        const wk_move_command command = random_command(rng);
        const float seconds = frames[wk_rng_below(rng, WK_COUNT(frames))];
        for (uint32_t repeats = wk_rng_below(rng, 40); repeats > 0; repeats--)
            check_move(&space, &player, &command, seconds);
        if (!can_get_away(&space, &player))
            fail_msg("%s: trapped at %g %g %g", level->map->name, player.origin.x, player.origin.y, player.origin.z);
    }
}

TEST(on_rough_terrain_near_and_far_from_the_origin) {
    wk_rng rng = {1};
    for (int corner = 0; corner < 200000; corner += 130000) {
        wk_buffer text = {};
        wk_print(&text,
                 WORLDSPAWN "}\n{ \"classname\" \"env_terrain\" \"heightmap\" \"hills\" \"origin\" \"%d %d 0\"\n",
                 corner, corner);
        wk_level *level = wk_finish_level(&text);
        wk_add_hills(level);
        for (int i = 0; i < 30; i++)
            roam(level, wk_vec((float)(corner + 400 + i * 40), (float)(corner + 1000), 0), &rng, 30);
        wk_level_free(level);
    }
}

static wk_level *load_from_corpus(const char *name) {
    char *path = wk_corpus_path(name);
    wk_buffer text = {};
    wk_error err;
    assert_ok(wk_read_file(path, WK_MAP_MAX_BYTES, &text, &err), &err);
    wk_level *level = wk_level_load(name, text.data, text.size, nullptr, &err);
    assert_ok(level != nullptr, &err);
    wk_buffer_free(&text);
    free(path);
    return level;
}

TEST(on_real_levels) {
    static const char *const names[] = {
        "maps/librequake/lq1/maps/src/dm/lqdm1.map",
        "maps/librequake/lq1/maps/src/dm/lqdm2.map",
        "maps/librequake/lq1/maps/src/dm/lqdm11.map",
        "maps/librequake/lq1/maps/src/dm/lqdm13.map",
        "maps/librequake/lq1/maps/src/e0/lq_e0m1.map",
        "maps/librequake/lq1/maps/src/e1/lq_e1m1.map",
        "maps/ericw-tools/hl_currents.map",
        "maps/halflife-unified/hlu_technology_demonstration.map",
    };
    wk_rng rng = {2};
    for (size_t i = 0; i < WK_COUNT(names); i++) {
        wk_level *level = load_from_corpus(names[i]);
        int starts = 0;
        for (const wk_map_entity *e = level->map->entities; e < level->map->entities + level->map->entity_count; e++) {
            double at[3];
            if (wk_starts_with(e->classname, "info_player_") && wk_parse_numbers(wk_map_value(e, "origin"), at, 3)) {
                roam(level, wk_vec((float)at[0], (float)at[1], (float)at[2]), &rng, 60);
                starts++;
            }
        }
        assert_true(starts > 0);
        wk_level_free(level);
    }
}

RUN_TESTS(cmocka_unit_test(on_rough_terrain_near_and_far_from_the_origin), cmocka_unit_test(on_real_levels))
