#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/demo.h"
#include "support/test.h"

#define DAY (86400 * WK_SECOND)

TEST(a_recording_ends_before_its_clock_would_wrap) {
    char *folder = wk_make_scratch(), *path = wk_format("%s/long.demo", folder);
    wk_demo demo;
    wk_error err;
    assert_ok(wk_demo_create(&demo, path, 100 * DAY, &err), &err);
    for (int day = 149; day <= 150; day++) {
        wk_demo_write(&demo, day * DAY, &(wk_buffer){(uint8_t[]){1}, 1}, nullptr);
        wk_demo_flush(&demo);
    }
    assert_null(demo.file);
    assert_ok(wk_demo_open(&demo, path, &err), &err);
    wk_buffer packet = {};
    int64_t time;
    assert_true(wk_demo_read(&demo, &time, &packet) && time == 49 * DAY);
    assert_false(wk_demo_read(&demo, &time, &packet));
    wk_buffer_free(&packet);
    wk_demo_close(&demo);
    free(path);
    wk_remove_scratch(folder);
}

RUN_TESTS(cmocka_unit_test(a_recording_ends_before_its_clock_would_wrap))
