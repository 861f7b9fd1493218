#include "assets/search.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

typedef struct {
    char *folder;
    wk_search *named, *sent; // For a map that the user named, and for one that a server sent.
    char path[WK_ASSET_PATH_SIZE];
} folders;

static folders make_folders(void) {
    static const char *const files[] = {
        "secret.png",
        "gfx/palette.lmp",
        "wads/Far.wad",
        "base/maps/a.map",
        "base/maps/one.png",
        "base/one.png",
        "base/Models/Tank.OBJ",
        "game/one.png",
        "game/two.png",
        "game/gfx/env/day_rt.tga",
        "game/gfx/env/dayup.png",
        "game/halflife.wad",
    };
    folders made = {.folder = wk_make_scratch()};
    for (size_t i = 0; i < WK_COUNT(files); i++)
        free(wk_write_scratch(made.folder, files[i], ""));
    char *map = wk_format("%s/base/maps/a.map", made.folder), *game = wk_format("%s/game", made.folder);
    made.named = wk_search_new(&(wk_search_folders){.map = map, .game = game});
    made.sent = wk_search_new(&(wk_search_folders){.game = game});
    free(map);
    free(game);
    return made;
}

static void remove_folders(folders *made) {
    wk_search_free(made->named);
    wk_search_free(made->sent);
    wk_remove_scratch(made->folder);
}

TEST(names_are_tidied) {
    static const char *const cases[][2] = {{"a\\b.png", "a/b.png"}, {"./a//b/../c", "a/c"}, {"/a", "a"},
                                           {"a/../../b", "../b"},   {"../../b", "../../b"}, {"a../../b", "b"}};
    char tidy[WK_ASSET_NAME_SIZE];
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_true(wk_asset_name_tidy(cases[i][0], tidy));
        assert_string_equal(tidy, cases[i][1]);
    }
    assert_false(wk_asset_name_tidy("a/..", tidy));
    char *long_name = wk_format("%0300d", 1);
    assert_false(wk_asset_name_tidy(long_name, tidy));
    free(long_name);
}

TEST(folders_are_searched_in_order_ignoring_case) {
    folders f = make_folders();
    assert_true(wk_search_find(f.named, "one.png", f.path));
    assert_contains(f.path, "base/maps/one.png");
    assert_true(wk_search_find(f.named, "TWO.png", f.path));
    assert_contains(f.path, "game/two.png");
    assert_true(wk_search_find(f.named, "..\\models\\tank.obj", f.path));
    assert_contains(f.path, "base/Models/Tank.OBJ");
    assert_false(wk_search_find(f.named, "models", f.path));
    assert_true(wk_search_find_sky_face(f.sent, "Day", "rt", f.path));
    assert_true(wk_search_find_sky_face(f.sent, "day", "up", f.path));
    assert_false(wk_search_find_sky_face(f.sent, "day", "dn", f.path));
    remove_folders(&f);
}

TEST(names_stay_inside_the_folders) {
    folders f = make_folders();
    char *absolute = wk_format("%s/secret.png", f.folder);
    const char *const names[] = {"../secret.png", "../../secret.png", "gfx/../../secret.png", absolute, ".."};
    for (size_t i = 0; i < WK_COUNT(names); i++) {
        assert_false(wk_search_find(f.named, names[i], f.path));
        assert_false(wk_search_find(f.sent, names[i], f.path));
    }
    free(absolute);
    remove_folders(&f);
}

TEST(only_a_named_map_reaches_outside_for_wads_and_the_palette) {
    folders f = make_folders();
    assert_true(wk_search_find_wad(f.named, "../../wads/far.wad", f.path));
    assert_false(wk_search_find_wad(f.sent, "../wads/far.wad", f.path));
    assert_true(wk_search_find_palette(f.named, f.path));
    assert_false(wk_search_find_palette(f.sent, f.path));
    assert_true(wk_search_find_wad(f.sent, "C:\\Program Files\\valve\\HALFLIFE.WAD", f.path));
    remove_folders(&f);
}

TEST(downloads_come_first) {
    folders f = make_folders();
    wk_search_add_download(f.sent, "Two.png", "/store/abc");
    wk_search_add_download(f.sent, "../../wads/far.wad", "/store/def");
    assert_true(wk_search_find(f.sent, "./two.png", f.path));
    assert_string_equal(f.path, "/store/abc");
    assert_true(wk_search_find_wad(f.sent, "..\\..\\wads\\far.wad", f.path));
    assert_string_equal(f.path, "/store/def");
    remove_folders(&f);
}

RUN_TESTS(cmocka_unit_test(names_are_tidied), cmocka_unit_test(folders_are_searched_in_order_ignoring_case),
          cmocka_unit_test(names_stay_inside_the_folders),
          cmocka_unit_test(only_a_named_map_reaches_outside_for_wads_and_the_palette),
          cmocka_unit_test(downloads_come_first))
