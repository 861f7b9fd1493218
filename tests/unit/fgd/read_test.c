#include "fgd/fgd.h"

#include "base/files.h"
#include "base/text.h"
#include "support/test.h"

static void append_line(void *context, wk_severity, wk_where, const char *line) {
    wk_print(context, "%s\n", line);
}

TEST(every_dialect_is_read) {
    wk_error err;
    wk_fgd *fgd = wk_fgd_read("tests/fuzz/cases/fgd/dialects.fgd", nullptr, &err);
    assert_ok(fgd, &err);
    assert_int_equal(fgd->classes.count, 3);
    wk_table keys = wk_fgd_keys(fgd, wk_table_get(&fgd->classes, "LAMP"));
    assert_int_equal(keys.count, 7);
    assert_null(wk_table_get(&keys, "Toggle"));
    assert_string_equal(((const wk_fgd_key *)wk_table_get(&keys, "wait"))->init, "-1.5");
    assert_string_equal(((const wk_fgd_key *)wk_table_get(&keys, "input"))->type, "string");
    const wk_fgd_key *style = wk_table_get(&keys, "style");
    assert_string_equal(style->choices[1], "0.5");
    assert_string_equal(style->choices[2], "a b");
    assert_null(style->choices[3]);
    wk_table_free(&keys);
    wk_fgd_free(fgd);
}

TEST(slips_that_shipped_in_games_are_forgiven) {
    wk_error err;
    wk_fgd *fgd =
        wk_fgd_parse("x.fgd", "@PointClass = bare : \"No keys\"\n@PointClass = b []\n//@PointClass = c\n[ k(string) ]",
                     nullptr, &err);
    assert_ok(fgd, &err);
    assert_int_equal(fgd->classes.count, 2);
    wk_fgd_free(fgd);
}

TEST(errors_name_their_line) {
    static const char *const cases[][2] = {
        {"\n@PointClass = a [\n b(string", "x.fgd:3: expected ')' after the key's type, but the file ends"},
        {"@PointClass = a : \"text\r\n[]", "x.fgd:1: this string has no closing quote"},
        {"\r\n\r\n@PointClass model({ = a []", "x.fgd:3: this '(' is never closed"},
        {"@Point = a []", "x.fgd:1: expected a kind of class"},
        {"{ \"classname\" \"worldspawn\" }", "x.fgd:1: expected '@'"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        wk_error err;
        assert_null(wk_fgd_parse("x.fgd", cases[i][0], nullptr, &err));
        assert_contains(err.text, cases[i][1]);
    }
}

TEST(includes_stay_inside_the_folder_and_may_loop) {
    char *folder = wk_make_scratch();
    free(wk_write_scratch(folder, "outside.fgd", "@PointClass = secret []"));
    free(wk_write_scratch(folder, "game/Parts/Base.fgd", "@include \"../main.fgd\" @PointClass = inner []"));
    char *path = wk_write_scratch(folder, "game/main.fgd",
                                  "@include \"parts\\base.FGD\"\n@include \"../outside.fgd\"\n@include \"gone.fgd\"");
    wk_buffer warnings = {};
    wk_error err;
    wk_fgd *fgd = wk_fgd_read(path, &(wk_report){append_line, &warnings}, &err);
    assert_ok(fgd, &err);
    assert_int_equal(fgd->classes.count, 1);
    assert_non_null(wk_table_get(&fgd->classes, "inner"));
    assert_contains(wk_buffer_text(&warnings), "main.fgd:2: warning: skipped \"../outside.fgd\"");
    assert_contains(wk_buffer_text(&warnings), "main.fgd:3: warning: cannot find");
    wk_fgd_free(fgd);
    wk_buffer_free(&warnings);
    free(path);
    wk_remove_scratch(folder);
}

TEST(depth_costs_no_stack) {
    enum { DEPTH = 100000 };
    wk_buffer text = {};
    for (int i = 0; i < DEPTH; i++)
        wk_print(&text, "@PointClass base(c%d, c%d) = c%d [ k%d(string) ]\n", i + 1, (i + 2) % DEPTH, i, i);
    wk_print(&text, "@PointClass model");
    memset(wk_buffer_extend(&text, DEPTH), '(', DEPTH);
    memset(wk_buffer_extend(&text, DEPTH), ')', DEPTH);
    wk_print(&text, " = nested []");
    wk_error err;
    wk_fgd *fgd = wk_fgd_parse("x.fgd", wk_buffer_text(&text), nullptr, &err);
    assert_ok(fgd, &err);
    wk_table keys = wk_fgd_keys(fgd, wk_table_get(&fgd->classes, "c0"));
    assert_int_equal(keys.count, DEPTH);
    wk_table_free(&keys);
    wk_fgd_free(fgd);
    wk_buffer_free(&text);
}

TEST(a_chain_of_includes_is_cut_off) {
    char *folder = wk_make_scratch(), *path = nullptr;
    for (int i = WK_FGD_MAX_FILES + 1; i >= 0; i--) {
        char *name = wk_format("%d.fgd", i), *text = wk_format("@include \"%d.fgd\"", i + 1);
        free(path);
        path = wk_write_scratch(folder, name, text);
        free(name);
        free(text);
    }
    wk_error err;
    assert_null(wk_fgd_read(path, nullptr, &err));
    assert_contains(err.text, "in 256 files");
    free(path);
    wk_remove_scratch(folder);
}

RUN_TESTS(cmocka_unit_test(slips_that_shipped_in_games_are_forgiven), cmocka_unit_test(every_dialect_is_read),
          cmocka_unit_test(errors_name_their_line), cmocka_unit_test(includes_stay_inside_the_folder_and_may_loop),
          cmocka_unit_test(depth_costs_no_stack), cmocka_unit_test(a_chain_of_includes_is_cut_off))
