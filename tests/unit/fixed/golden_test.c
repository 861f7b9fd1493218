/// The frames are the same bit for bit wherever they are drawn. An end-to-end test builds this with other compilers.
#include "stress.h"
#include "support/test.h"

#include <stdint.h>

// A change that is meant to alter the picture replaces these with the values that the failure shows.
#define USUAL_FRAMES UINT64_C(0x9f2d8fcafcceb4b2)
#define WILD_FRAMES UINT64_C(0x49cc1b1174f670d6)

static uint64_t hash_frames(int wild) {
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 48; seed++)
        hash = hash * 31 + draw_seeded_scene(seed, wild);
    return hash;
}

TEST(usual_frames_are_golden) {
    assert_int_equal(hash_frames(false), USUAL_FRAMES);
}

TEST(frames_at_the_limits_are_golden) {
    assert_int_equal(hash_frames(true), WILD_FRAMES);
}

RUN_TESTS(cmocka_unit_test(usual_frames_are_golden), cmocka_unit_test(frames_at_the_limits_are_golden))
