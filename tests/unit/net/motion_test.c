#include "base/random.h"
#include "net/motion.h"
#include "support/test.h"

TEST(golomb_codes_read_back) {
    const uint32_t values[] = {0, 1, 2, 7, 8, 1000, 1u << 31, UINT32_MAX};
    wk_bit_writer writer = {};
    for (unsigned order = 0; order < 14; order++)
        for (size_t i = 0; i < WK_COUNT(values); i++)
            wk_put_golomb(&writer, values[i], order);
    wk_bit_reader reader = {writer.data, wk_bits_bytes(&writer), 0};
    for (unsigned order = 0; order < 14; order++)
        for (size_t i = 0; i < WK_COUNT(values); i++)
            assert_int_equal(wk_take_golomb(&reader, order), values[i]);
    assert_int_equal(reader.position, writer.count);
    wk_take_bits(&reader, 8);
    assert_true(wk_bits_overrun(&reader));
    free(writer.data);
}

TEST(quantising_keeps_an_eighth_of_a_unit_and_ten_bits) {
    wk_rng rng = {1};
    for (int i = 0; i < 10000; i++) {
        const wk_vec3 origin = {wk_rng_between(&rng, -262144, 262144), wk_rng_between(&rng, -99, 99), 0};
        const wk_angles angles = {wk_rng_between(&rng, -90, 90), wk_rng_between(&rng, -720, 720), 0};
        const wk_motion motion = wk_motion_of(origin, angles);
        assert_true(fabsf(wk_motion_origin(&motion).x - origin.x) <= 0.0625f);
        assert_true(fabsf(wk_motion_origin(&motion).y - origin.y) <= 0.0625f);
        assert_true(fabsf(wk_motion_angles(&motion).pitch - angles.pitch) <= 0.176f);
        assert_true(fabsf(wk_turn(wk_motion_angles(&motion).yaw, angles.yaw)) <= 0.176f);
    }
    const wk_motion wild = wk_motion_of(wk_vec(NAN, INFINITY, -1e30f), (wk_angles){NAN, INFINITY, 0});
    assert_true(isfinite(wk_length(wk_motion_origin(&wild))));
}

TEST(every_table_is_a_complete_code) {
    for (int context = 0; context < WK_MOTION_CONTEXTS; context++) {
        int patterns = 0;
        for (int symbol = 0; symbol < WK_MOTION_SYMBOLS; symbol++) {
            const int length = wk_motion_lengths[context][symbol] - 'a' + 1;
            assert_in_range(length, 1, WK_MOTION_MAX_LENGTH);
            patterns += 1 << (WK_MOTION_MAX_LENGTH - length);
        }
        assert_int_equal(patterns, 1 << WK_MOTION_MAX_LENGTH);
    }
}

static wk_motion near(wk_rng *rng, wk_motion from, int bits) {
    for (int axis = 0; axis < 3; axis++)
        from.position[axis] += (int32_t)wk_rng_below(rng, 1u << bits) - (1 << bits) / 2;
    from.angles = (from.angles + wk_rng_below(rng, 1u << bits)) & ((1u << 30) - 1);
    return from;
}

TEST(any_motion_decodes_exactly_from_any_baselines) {
    wk_motion_coder *coder = wk_motion_coder_create();
    wk_bit_writer writer = {};
    wk_rng rng = {2};
    int coded = 0;
    for (int i = 0; i < 100000; i++) {
        wk_motion states[4] = {near(&rng, (wk_motion){.angles = 0}, 24)};
        for (int s = 1; s < 4; s++)
            states[s] = near(&rng, states[s - 1], i % 25);
        const uint32_t known = (uint32_t)wk_rng_next(&rng) << (1 + wk_rng_below(&rng, 31)) | 1u << 31;
        const wk_baselines from = {wk_ages_of(known), {&states[2], &states[1], &states[0]}};
        uint64_t code;
        const unsigned length = wk_motion_encode(coder, &from, &states[3], &code);
        writer.count = 0;
        if (length)
            wk_put_bits(&writer, code, length);
        else
            wk_put_motion(&writer, &states[3]);
        wk_bit_reader reader = {writer.data, wk_bits_bytes(&writer), 0};
        const wk_motion decoded = length ? wk_motion_decode(coder, &from, &reader) : wk_take_motion(&reader);
        assert_memory_equal(&decoded, &states[3], sizeof decoded);
        assert_int_equal(reader.position, writer.count);
        coded += length > 0;
    }
    assert_in_range(coded, 20000, 80000);
    free(writer.data);
    free(coder);
}

RUN_TESTS(cmocka_unit_test(golomb_codes_read_back), cmocka_unit_test(quantising_keeps_an_eighth_of_a_unit_and_ten_bits),
          cmocka_unit_test(every_table_is_a_complete_code),
          cmocka_unit_test(any_motion_decodes_exactly_from_any_baselines))
