#include "base/random.h"
#include "levels.h"
#include "world/shadow.h"
#include "world/sweep.h"

enum { RAYS = 20000 };

static wk_vec3 random_point(wk_rng *rng, wk_box box) {
    const float x = wk_rng_between(rng, box.min.x, box.max.x), y = wk_rng_between(rng, box.min.y, box.max.y);
    return wk_vec(x, y, wk_rng_between(rng, box.min.z, box.max.z));
}

// Sweeps keep a small gap, so only they may be stopped by a graze.
TEST(shadow_rays_agree_with_sweeps_over_terrain) {
    wk_buffer text = {};
    wk_print(&text, WORLDSPAWN);
    wk_write_entity(&text, "env_terrain", "\"heightmap\" \"hills\"\n\"origin\" \"-700 300 -50\"\n");
    wk_level *level = wk_finish_level(&text);
    wk_add_hills(level);
    const wk_box around = wk_box_grow(level->terrains[0].bounds, 200);
    wk_rng rng = {3};
    int blocked = 0, grazes = 0;
    for (int i = 0; i < RAYS; i++) {
        const wk_vec3 from = random_point(&rng, around);
        wk_vec3 to = random_point(&rng, around);
        to = wk_vec(i % 5 == 0 ? from.x : to.x, i % 7 == 0 ? from.y : to.y, i % 11 == 0 ? from.z : to.z);
        const wk_sweep_hit hit = wk_sweep(&(wk_space){.level = level}, from, to, (wk_box){}, WK_FILL_SOLID);
        const bool swept = hit.fraction == 1 && !hit.stuck, reaches = wk_light_reaches(level, from, to);
        assert_true(reaches || !swept);
        blocked += !reaches;
        grazes += reaches && !swept;
    }
    assert_in_range(blocked, RAYS / 4, RAYS * 3 / 4);
    assert_in_range(grazes, 0, RAYS / 1000);
    wk_level_free(level);
}

RUN_TESTS(cmocka_unit_test(shadow_rays_agree_with_sweeps_over_terrain))
