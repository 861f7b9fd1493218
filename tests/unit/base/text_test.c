#include "base/json.h"
#include "base/random.h"
#include "base/text.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

TEST(numbers_are_whole_and_finite) {
    double values[2];
    assert_true(wk_parse_numbers(" -1.5e1\t2\r", values, 2));
    assert_true(values[0] == -15 && values[1] == 2);
    const char *const bad[] = {"1", "1 2 3", "1,5 2", "1-2", "nan 1", "1e999 1", "0x10 1", ""};
    for (size_t i = 0; i < WK_COUNT(bad); i++)
        assert_false(wk_parse_numbers(bad[i], values, 2));
}

TEST(printed_floats_read_back) {
    wk_rng rng = {3};
    wk_buffer text = {};
    wk_print_float(&text, 0.1f);
    assert_string_equal(wk_buffer_text(&text), "0.1");
    for (int i = 0; i < 5000; i++) {
        const float value = ldexpf(wk_rng_between(&rng, -1, 1), (int)wk_rng_below(&rng, 60) - 30);
        wk_buffer_truncate(&text, 0);
        wk_print_float(&text, value);
        assert_true(strtof(wk_buffer_text(&text), nullptr) == value);
    }
    wk_buffer_free(&text);
}

TEST(text_from_users_stays_on_one_line) {
    wk_buffer text = {};
    wk_print_escaped(&text, "a\nerror: \x1b[2J\xc3\xa9\xff");
    assert_string_equal(wk_buffer_text(&text), "a\\x0aerror: \\x1b[2J\xc3\xa9\\xff");
    wk_buffer_truncate(&text, 0);
    wk_print_json(&text, wk_json_text("a\n\xff"));
    assert_string_equal(wk_buffer_text(&text), "\"a\\n\xef\xbf\xbd\"\n");
    wk_buffer_free(&text);
}

TEST(a_cut_falls_between_characters) {
    char small[4];
    wk_set_text(small, sizeof small, "ab\xc3\xa9");
    assert_string_equal(small, "ab");
}

TEST(a_near_miss_is_close) {
    wk_near_miss swapped = {.wanted = "orgiin"}, foreign = {.wanted = "health"};
    const char *const keys[] = {"angles", "origin", "model"};
    for (size_t i = 0; i < WK_COUNT(keys); i++) {
        wk_near_miss_offer(&swapped, keys[i]);
        wk_near_miss_offer(&foreign, keys[i]);
    }
    assert_string_equal(swapped.best, "origin");
    assert_null(foreign.best);
}

RUN_TESTS(cmocka_unit_test(numbers_are_whole_and_finite), cmocka_unit_test(printed_floats_read_back),
          cmocka_unit_test(text_from_users_stays_on_one_line), cmocka_unit_test(a_cut_falls_between_characters),
          cmocka_unit_test(a_near_miss_is_close))
