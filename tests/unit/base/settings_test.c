#include "base/console.h"
#include "base/files.h"
#include "base/ini.h"
#include "base/text.h"
#include "support/test.h"

static const wk_setting_def defs[] = {
    {"sv_name", WK_SETTING_TEXT, "Welkin", "Name"},
    {"sv_tickrate", WK_SETTING_INTEGER, "20", "Ticks", 1, 250},
    {"r_filter", WK_SETTING_CHOICE, "bilinear", "Filter", .choices = "bilinear|nearest"},
    {"password", WK_SETTING_TEXT, "", "Password", .secret = true},
};

/// Loads the text before declaring, as the programs do.
static wk_settings *load(const char *text, wk_error *err) {
    char *folder = wk_make_scratch(), *path = wk_write_scratch(folder, "a.ini", text);
    wk_settings *settings = wk_settings_create();
    const bool loaded = wk_settings_load(settings, path, err);
    wk_settings_declare(settings, defs, WK_COUNT(defs));
    free(path);
    wk_remove_scratch(folder);
    if (loaded && wk_settings_check(settings, nullptr, err))
        return settings;
    wk_settings_destroy(settings);
    return nullptr;
}

TEST(files_read_the_same_however_they_were_saved) {
    const char *const forms[] = {
        "sv_name = My game\nsv_tickrate = 60\nr_filter = nearest\n",
        "\xef\xbb\xbf[Server]\r\n\r\nSV_NAME=My game\r\n   sv_tickrate : 60 ; fast\r\n\tr_filter = NEAREST",
        "sv_name\xc2\xa0=\xc2\xa0My game\n\xc2\xa0sv_tickrate = 60\nr_filter = nearest\n",
        "# mine\rsv_name = \"My game\"\rsv_tickrate = 60.0\rr_filter = nearest\r",
    };
    for (size_t i = 0; i < WK_COUNT(forms); i++) {
        wk_error err;
        wk_settings *settings = load(forms[i], &err);
        assert_ok(settings != nullptr, &err);
        assert_string_equal(wk_settings_text(settings, "sv_name"), "My game");
        assert_int_equal(wk_settings_integer(settings, "sv_tickrate"), 60);
        assert_string_equal(wk_settings_text(settings, "r_filter"), "nearest");
        wk_settings_destroy(settings);
    }
}

TEST(errors_give_the_line_and_cause) {
    char *long_line = wk_format("; %0300d\nsv_name = %0188d\n", 0, 0);
    const char *const cases[][2] = {
        {"\nsv_tickrate = 20,5\n", "a.ini:2: sv_tickrate: expected a whole number from 1 to 250, got \"20,5\""},
        {"\n\nsv_name Welkin\n", "a.ini:3: expected `name = value`"},
        {"password = \"a ;b\"\n", "a.ini:1: password: no closing quote"},
        {"sv_name = Fort # mine\n", "a.ini:1: sv_name: start a comment after a value with ;"},
        {long_line, "a.ini:2: the line has 198 bytes, and the limit is 197"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        wk_error err;
        assert_null(load(cases[i][0], &err));
        assert_contains(err.text, cases[i][1]);
    }
    free(long_line);
}

TEST(saving_changes_nothing_but_the_value) {
    char *folder = wk_make_scratch();
    char *path = wk_write_scratch(folder, "a.ini", "; mine\r\n[video]\r\n R_Filter=bilinear  ; smooth\r\nother = 1");
    wk_error err;
    assert_ok(wk_ini_write(path, "r_filter", "nearest", &err), &err);
    assert_ok(wk_ini_write(path, "sv_name", " padded", &err), &err);
    assert_false(wk_ini_write(path, "sv_name", "a\nrcon_password = b", &err));
    wk_buffer text = {};
    assert_ok(wk_read_file(path, 200, &text, &err), &err);
    assert_string_equal(wk_buffer_text(&text),
                        "; mine\r\n[video]\r\n R_Filter= nearest  ; smooth\r\nother = 1\r\nsv_name = \" padded\"\r\n");
    wk_buffer_free(&text);
    free(path);
    wk_remove_scratch(folder);
}

TEST(the_console_changes_settings_and_hides_secrets) {
    wk_error err;
    wk_settings *settings = load("", &err);
    wk_console *console = wk_console_create(settings);
    wk_buffer answer = {};
    assert_ok(wk_console_run(console, " set password \"open  sesame\"\r", &answer, &err), &err);
    assert_string_equal(wk_settings_text(settings, "password"), "open  sesame");
    assert_ok(wk_console_run(console, "settings", &answer, &err), &err);
    assert_null(strstr(wk_buffer_text(&answer), "sesame"));
    assert_false(wk_console_run(console, "sv_tickrate 0", &answer, &err));
    assert_int_equal(wk_settings_integer(settings, "sv_tickrate"), 20);
    assert_false(wk_console_run(console, "sv_tikrate 5", &answer, &err));
    assert_contains(err.text, "try sv_tickrate");
    wk_buffer_free(&answer);
    wk_console_destroy(console);
    wk_settings_destroy(settings);
}

TEST(the_console_takes_assignments_as_files_write_them) {
    static const char *const cases[][2] = {
        {"password=a=b", "a=b"},     {"password\t= two words", "two words"},
        {"password=\" x \"", " x "}, {"password =", ""},
        {"set password = c", "c"},   {"set password=d", "d"},
        {"password \"= e\"", "= e"}, {"password", "= e"},
    };
    wk_error err;
    wk_settings *settings = load("", &err);
    wk_console *console = wk_console_create(settings);
    wk_buffer answer = {};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_ok(wk_console_run(console, cases[i][0], &answer, &err), &err);
        assert_string_equal(wk_settings_text(settings, "password"), cases[i][1]);
    }
    assert_false(wk_console_run(console, "set pasword=sesame", &answer, &err));
    assert_null(strstr(err.text, "sesame"));
    assert_false(wk_console_run(console, "=", &answer, &err));
    wk_buffer_free(&answer);
    wk_console_destroy(console);
    wk_settings_destroy(settings);
}

RUN_TESTS(cmocka_unit_test(the_console_takes_assignments_as_files_write_them),
          cmocka_unit_test(files_read_the_same_however_they_were_saved),
          cmocka_unit_test(errors_give_the_line_and_cause), cmocka_unit_test(saving_changes_nothing_but_the_value),
          cmocka_unit_test(the_console_changes_settings_and_hides_secrets))
