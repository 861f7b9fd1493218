#include "levels.h"

#define POINTS "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) "

static wk_map *parse(const char *text) {
    wk_error err;
    wk_map *map = wk_map_parse("a.map", text, strlen(text), nullptr, &err);
    assert_ok(map != nullptr, &err);
    return map;
}

static void assert_refused(const char *text, const char *message) {
    wk_error err;
    assert_null(wk_map_parse("a.map", text, strlen(text), nullptr, &err));
    assert_contains(err.text, message);
}

TEST(pairs_keep_their_lines_and_the_last_repeat_wins) {
    wk_map *map =
        parse("\xef\xbb\xbf// Game\r\n{\r\n\"classname\" \"worldspawn\" ; note\r\n\"a\" \"1\"\r\n\"A\" \"2.5\"\r\n}");
    assert_int_equal(map->entities[0].line, 2);
    assert_int_equal(map->entities[0].pair_count, 3);
    assert_int_equal(wk_map_find(map->entities, "a")->line, 5);
    assert_float_equal(wk_map_number(map->entities, "a", 0), 2.5, 0);
    assert_float_equal(wk_map_number(map->entities, "classname", 7), 7, 0);
    assert_string_equal(wk_map_value(map->entities, "absent"), "");
    wk_map_free(map);
}

TEST(only_quotes_are_escaped) {
    wk_map *map = parse(WORLDSPAWN "\"wad\" \"\\valve\\new.wad\"\n\"dir\" \"c:\\maps\\\"\r\n"
                                   "\"say\" \"a \\\"b\\\" // c\"\n\"long\" \"one\r\ntwo\"\n\"last\" \"d\\\"}");
    assert_string_equal(wk_map_value(map->entities, "wad"), "\\valve\\new.wad");
    assert_string_equal(wk_map_value(map->entities, "dir"), "c:\\maps\\");
    assert_string_equal(wk_map_value(map->entities, "say"), "a \"b\" // c");
    assert_string_equal(wk_map_value(map->entities, "long"), "one\ntwo");
    assert_string_equal(wk_map_value(map->entities, "last"), "d\\");
    wk_map_free(map);
}

TEST(each_face_has_its_own_form) {
    wk_map *map =
        parse(WORLDSPAWN "{\n" POINTS "{fence 1 -0 90 .5 1e-16\n" POINTS
                         "*lava [ 0 1 0 8 ] [ 0 0 -1 4 ] 0 2 3 32 9 100\n" POINTS "\"a b\" 0 0 0 1 1 -1 }\n}");
    const wk_map_side *sides = map->entities[0].brushes[0].sides;
    assert_string_equal(sides[0].texture, "{fence");
    assert_true(!sides[0].has_axes && sides[0].rotation == 90 && sides[0].scale[0] == 0.5);
    assert_true(sides[1].has_axes && sides[1].axes[1][2] == -1 && sides[1].offset[1] == 4 && sides[1].scale[1] == 3);
    assert_true(sides[1].contents == 32 && sides[1].flags == 9);
    assert_string_equal(sides[2].texture, "a b");
    assert_int_equal(sides[2].contents, 0);
    wk_map_free(map);
}

TEST(patches_are_reported_and_skipped) {
    const char *text = WORLDSPAWN "{\npatchDef2\n{\n{grate\n( 3 3 0 0 0 )\n}\n}\n\"after\" \"yes\"\n}";
    wk_buffer lines = {};
    const wk_report report = wk_report_into(&lines);
    wk_map *map = wk_map_parse("a.map", text, strlen(text), &report, nullptr);
    assert_contains(wk_buffer_text(&lines), "a.map:4: warning: patchDef2");
    assert_string_equal(wk_map_value(map->entities, "after"), "yes");
    assert_int_equal(map->brush_count, 0);
    wk_map_free(map);
    wk_buffer_free(&lines);
}

TEST(errors_name_line_and_cause) {
    assert_refused("", "a.map:1: the map is empty");
    assert_refused("{ \"classname\" \"light\" }", "a.map:1: the first entity is not worldspawn");
    assert_refused(WORLDSPAWN "\"a\" \"b\n\"c\" \"d\"\n}", "a.map:3: a closing quote is missing");
    assert_refused(WORLDSPAWN "\"a\"\n\"c\" \"d\"\n}", "a.map:3: the key \"a\" has no value");
    assert_refused(WORLDSPAWN "{\n( 0 0,5 0 )", "a.map:4: expected a number, got \"0,5\"");
    assert_refused(WORLDSPAWN "{\n( 0 nan 0 )", "a.map:4: expected a number");
    assert_refused(WORLDSPAWN "{\n" POINTS "a 0 0 0 1\n" POINTS, "a.map:4: a number is missing");
    assert_refused(WORLDSPAWN "}\n}", "a.map:4: expected \"{\"");
}

TEST(a_file_cut_anywhere_in_an_entity_is_refused) {
    wk_buffer text = wk_write_floor();
    for (size_t size = 0; size <= text.size; size++)
        assert_null(wk_map_parse("a.map", text.data, size, nullptr, nullptr));
    wk_buffer_free(&text);
}

static void assert_limited(const char *start, const char *repeated, int limit) {
    wk_buffer text = {};
    wk_print(&text, "%s", start);
    for (int i = 0; i <= limit; i++)
        wk_print(&text, "%s", repeated);
    assert_refused(wk_buffer_text(&text), "the limit of");
    wk_buffer_free(&text);
}

TEST(limits_are_refused_by_name) {
    assert_limited("", "{}", WK_MAP_MAX_ENTITIES);
    assert_limited(WORLDSPAWN, "{}", WK_MAP_MAX_BRUSHES);
    assert_limited(WORLDSPAWN, "\"a\" \"b\"\n", WK_MAP_MAX_PAIRS);
    assert_limited(WORLDSPAWN "{", POINTS "a 0 0 0 1 1\n", WK_MAP_MAX_SIDES);
    assert_limited(WORLDSPAWN "\"", "a", WK_MAP_MAX_TEXT);
}

RUN_TESTS(cmocka_unit_test(pairs_keep_their_lines_and_the_last_repeat_wins), cmocka_unit_test(only_quotes_are_escaped),
          cmocka_unit_test(each_face_has_its_own_form), cmocka_unit_test(patches_are_reported_and_skipped),
          cmocka_unit_test(errors_name_line_and_cause), cmocka_unit_test(a_file_cut_anywhere_in_an_entity_is_refused),
          cmocka_unit_test(limits_are_refused_by_name))
