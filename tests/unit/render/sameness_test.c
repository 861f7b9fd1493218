// A frame must not depend on the instruction set, the thread count or what was drawn before it.
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

#define SEEDS 12

static uint64_t digest_of(wk_renderer *renderer, const fair *things, wk_render_options options) {
    wk_renderer_configure(renderer, &options);
    // Large frames sample light differently.
    const bool large = things->seed >= SEEDS - 3;
    return frame_digest(renderer, wk_renderer_draw(renderer, &things->scene, large ? 1100 : 403, large ? 610 : 230));
}

TEST(every_instruction_set_and_thread_count_draws_the_same) {
    wk_renderer *reused = wk_renderer_create(nullptr);
    for (int seed = 0; seed < SEEDS; seed++) {
        fair *things = fair_create(seed);
        const wk_filter filter = seed % 3 == 2 ? WK_FILTER_NEAREST : WK_FILTER_BILINEAR;
        wk_renderer *fresh = wk_renderer_create(nullptr);
        const uint64_t wanted =
            digest_of(fresh, things, (wk_render_options){.filter = filter, .simd = WK_SIMD_BASELINE, .threads = 1});
        for (wk_simd simd = WK_SIMD_AVX512; simd <= WK_SIMD_BASELINE; simd++)
            assert_int_equal(
                digest_of(reused, things,
                          (wk_render_options){.filter = filter, .simd = simd, .threads = 1 + (int)(seed + simd) % 5}),
                wanted);
        wk_renderer_destroy(fresh);
        fair_destroy(things);
    }
    wk_renderer_destroy(reused);
}

RUN_TESTS(cmocka_unit_test(every_instruction_set_and_thread_count_draws_the_same))
