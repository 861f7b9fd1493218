#include "app/bindings.h"
#include "app/resolution.h"
#include "support/test.h"

#include <stdio.h>

static int set_up(void **state) {
    wk_bindings *bindings = WK_NEW(wk_bindings, 1);
    bindings->settings = wk_settings_create();
    *state = bindings;
    return 0;
}

static int tear_down(void **state) {
    wk_bindings *bindings = *state;
    wk_bindings_free(bindings);
    wk_settings_destroy(bindings->settings);
    free(bindings);
    return 0;
}

static void add(wk_bindings *bindings, const char *name, const char *keys) {
    wk_error err;
    assert_ok(wk_bindings_add(bindings, name, name, keys, "", &err), &err);
}

static bool starts(const wk_bindings *bindings, const char *pressed, const char *action) {
    wk_chord chord;
    assert_true(wk_chord_parse(pressed, &chord));
    return wk_bindings_start(bindings, wk_bindings_find(bindings, action), &chord);
}

TEST(the_chord_with_most_modifiers_wins) {
    add(*state, "build", "b");
    add(*state, "smooth", "alt+b");
    assert_true(starts(*state, "b", "build"));
    assert_true(starts(*state, "shift+b", "build"));
    assert_false(starts(*state, "b", "smooth"));
    assert_true(starts(*state, "alt+shift+b", "smooth"));
    assert_false(starts(*state, "alt+b", "build"));
}

TEST(the_players_setting_overrides_the_default_before_and_after_it_is_declared) {
    wk_bindings *bindings = *state;
    assert_true(wk_settings_set(bindings->settings, "key_jump", "MOUSE2, nonsense Ctrl+J", WK_NOWHERE, nullptr));
    add(bindings, "jump", "space");
    assert_false(starts(bindings, "space", "jump"));
    assert_true(starts(bindings, "mouse2", "jump") && starts(bindings, "ctrl+j", "jump"));
    assert_true(wk_settings_set(bindings->settings, "key_jump", "", WK_NOWHERE, nullptr));
    wk_bindings_refresh(bindings);
    assert_false(starts(bindings, "mouse2", "jump"));
}

TEST(names_and_counts_are_limited) {
    wk_error err;
    assert_false(wk_bindings_add(*state, nullptr, "a = b\n", "x", "", &err));
    assert_contains(err.text, "lower-case letters");
    for (int i = 0; i <= WK_MAX_ACTIONS; i++) {
        char name[16];
        snprintf(name, sizeof name, "action%d", i);
        assert_int_equal(wk_bindings_add(*state, nullptr, name, "", "", &err), i < WK_MAX_ACTIONS);
    }
    assert_contains(err.text, "already 256");
    wk_bindings_remove(*state, nullptr);
    assert_null(wk_bindings_find(*state, "action0"));
}

TEST(chords_read_back_and_have_labels) {
    wk_chord chord;
    char text[WK_CHORD_TEXT_SIZE];
    assert_true(wk_chord_parse("Shift+Ctrl+Wheel_Up", &chord));
    wk_chord_text(&chord, text);
    assert_string_equal(text, "ctrl+shift+wheel_up");
    wk_chord_label(&chord, text);
    assert_string_equal(text, "Ctrl+Shift+Wheel up");
    assert_false(wk_chord_parse("ctrl+", &chord));
}

TEST(resolutions_are_sizes_or_shares) {
    const wk_size window = {1000, 500};
    wk_size size;
    assert_true(wk_resolution_parse("640 X 480", window, &size) && size.width == 640 && size.height == 480);
    assert_true(wk_resolution_parse("50%", window, &size) && size.width == 500 && size.height == 250);
    const char *const wrong[] = {"", "auto", "640", "640x", "0x10", "9000x10", "5%", "-1x-1", "1x1x1", "1e9x2"};
    for (size_t i = 0; i < WK_COUNT(wrong); i++)
        assert_false(wk_resolution_parse(wrong[i], window, &size));
}

#define WITH_BINDINGS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
RUN_TESTS(WITH_BINDINGS(the_chord_with_most_modifiers_wins),
          WITH_BINDINGS(the_players_setting_overrides_the_default_before_and_after_it_is_declared),
          WITH_BINDINGS(names_and_counts_are_limited), cmocka_unit_test(chords_read_back_and_have_labels),
          cmocka_unit_test(resolutions_are_sizes_or_shares))
