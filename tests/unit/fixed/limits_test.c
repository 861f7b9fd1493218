/// Properties of the integer renderer. Under UBSan they also show that nothing overflows.
#include "base/random.h"
#include "fixed/clip.h"
#include "stress.h"
#include "support/test.h"

#include <math.h>

static int32_t any_size(wk_rng *rng) {
    const int32_t value = (int32_t)wk_rng_next(rng);
    return value >> wk_rng_below(rng, 32);
}

TEST(arithmetic_is_within_a_step_of_exact) {
    wk_rng rng = {1};
    for (int i = 0; i < 100000; i++) {
        const int32_t a = any_size(&rng), b = any_size(&rng), share = (int32_t)wk_rng_below(&rng, WK_FINE_ONE + 1);
        assert_true(fabs(wk_fx_lerp(a, b, share) - (a + ((double)b - a) * share / WK_FINE_ONE)) <= 1);
        const uint64_t size = (uint64_t)wk_fx_abs(a) + 1;
        const double short_by = log2((double)size) * WK_LOG_ONE - wk_fx_log2(size);
        assert_true(short_by >= 0 && short_by < 2.4);
    }
}

TEST(clipped_corners_land_on_the_screen) {
    wk_rng rng = {2};
    const wk_fx_scene scene = {8192, 8192, .zoom_x = WK_FX_ONE, .zoom_y = 64 * WK_FX_ONE};
    int seen = 0;
    for (int i = 0; i < 50000; i++) {
        wk_fx_corner corners[WK_FX_MAX_CLIPPED] = {};
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = (wk_fx_corner){{any_size(&rng), any_size(&rng), any_size(&rng)}, {any_size(&rng)}};
        const int count = wk_fx_clip(&scene, corners, 3, true);
        seen += count > 0;
        for (int corner = 0; corner < count; corner++) {
            assert_in_range(corners[corner].at.x, 0, scene.width * WK_FX_ONE);
            assert_in_range(corners[corner].at.y, 0, scene.height * WK_FX_ONE);
            assert_in_range(corners[corner].at.z, 1, WK_FX_NEAREST);
        }
    }
    assert_true(seen > 1000);
}

TEST(scenes_at_the_limits_draw_the_same_twice) {
    for (uint64_t seed = 0; seed < 1500; seed++)
        assert_int_equal(draw_seeded_scene(seed, true), draw_seeded_scene(seed, true));
}

RUN_TESTS(cmocka_unit_test(arithmetic_is_within_a_step_of_exact), cmocka_unit_test(clipped_corners_land_on_the_screen),
          cmocka_unit_test(scenes_at_the_limits_draw_the_same_twice))
