#include "base/clock.h"
#include "base/text.h"
#include "support/test.h"
#include "transfer/offer.h"

static const char MAP[] =
    "{ \"classname\" \"worldspawn\" \"skyname\" \"dawn\"\n{\n"
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) +0fan 0 0 0 1 1\n( 8 0 0 ) ( 8 0 1 ) ( 8 1 0 ) wall 0 0 0 1 1\n"
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall 0 0 0 1 1\n( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 ) wall 0 0 0 1 1\n"
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1\n( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) wall 0 0 0 1 1\n} }";

#define TEXTURE "return { 1, 1, 1, 0 }"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n"

static const char *const FILES[][2] = {
    {"mod.ini", "name = sample\n"},
    {"server.key", "secret"},
    {"server/rules.lua", "-- 'sounds/horn.wav' 'server/table.lua' 'server.key'"},
    {"server/table.lua", TEXTURE},
    {"client/hud.lua", "-- 'sprites/icon'"},
    {"shared/rules.lua", ""},
    {"sounds/horn.wav", ""},
    {"sprites/icon.png", ""},
    {"sprites/unused.png", ""},
    {"textures/wall.lua", TEXTURE},
    {"textures/+0fan.lua", TEXTURE},
    {"textures/+1fan.lua", TEXTURE},
    {"gfx/env/dawn_up.png", ""},
    {"models/tank.obj", "mtllib tank.mtl\n" TRIANGLE},
    {"models/tank.mtl", "newmtl a\nmap_Kd ../textures/hull.png\n"},
    {"textures/hull.png", ""},
    {"models/thief.obj", "mtllib ../server.key\nmtllib thief.mtl\n" TRIANGLE},
    {"models/thief.mtl", "newmtl a\nmap_Kd ../mod.ini\nmap_Ke ../server/table.lua\n"},
};

typedef struct {
    char *folder;
    wk_offer_sources sources;
    wk_offer *offer;
    size_t checked; // Files of the manifest.
} server;

static server open_server(void) {
    server s = {.folder = wk_make_scratch()};
    setenv("XDG_CACHE_HOME", s.folder, 1);
    for (size_t i = 0; i < WK_COUNT(FILES); i++)
        free(wk_write_scratch(s.folder, FILES[i][0], FILES[i][1]));
    s.sources.search = wk_search_new(&(wk_search_folders){.mod = s.folder});
    s.sources.loader = wk_loader_new(s.sources.search);
    s.sources.level = wk_level_load("a.map", MAP, strlen(MAP), nullptr, nullptr);
    wk_script_files scripts = wk_mod_scripts(&(wk_mod_folder){.path = s.folder}, WK_SIDE_CLIENT);
    s.offer = wk_offer_create(&(wk_offer_sources){s.sources.search, s.sources.loader, s.sources.level, &scripts});
    wk_script_files_free(&scripts);
    return s;
}

static void close_server(server *s) {
    wk_offer_destroy(s->offer);
    wk_level_free((wk_level *)s->sources.level);
    wk_loader_free(s->sources.loader);
    wk_search_free((wk_search *)s->sources.search);
    wk_remove_scratch(s->folder);
}

/// Checks the names that were added since the last call, in any order. Each is followed by a space.
static void expect_added(server *s, const char *names) {
    const wk_manifest *manifest = wk_offer_manifest(s->offer);
    size_t length = 0;
    for (; s->checked < manifest->files.count; s->checked++) {
        assert_contains(names, manifest->files.items[s->checked].name);
        length += strlen(manifest->files.items[s->checked].name) + 1;
    }
    assert_int_equal(length, strlen(names));
}

static bool show_model(const server *s, const char *model) {
    return wk_offer_add_fields(s->offer, wk_builtin_fields, &(wk_entity){.model = model});
}

TEST(the_map_the_mod_and_the_entities_decide_what_is_offered) {
    server s = open_server();
    expect_added(&s, "shared/rules.lua client/hud.lua sprites/icon.png sounds/horn.wav "
                     "textures/+0fan.lua textures/+1fan.lua textures/wall.lua gfx/env/dawn_up.png ");
    assert_true(show_model(&s, "models\\tank.obj"));
    expect_added(&s, "models/tank.obj models/tank.mtl textures/hull.png ");
    assert_false(show_model(&s, "Models/Tank.obj"));
    close_server(&s);
}

TEST(no_name_leads_to_settings_keys_or_the_servers_code) {
    server s = open_server();
    s.checked = wk_offer_manifest(s.offer)->files.count;
    const char *const names[] = {"mod.ini", "server.key", "server/table.lua", "SERVER/../server/table.lua",
                                 "server/table"};
    for (size_t i = 0; i < WK_COUNT(names); i++)
        assert_false(show_model(&s, names[i]));
    show_model(&s, "models/thief.obj");
    expect_added(&s, "models/thief.obj models/thief.mtl ");
    close_server(&s);
}

TEST(saving_a_file_makes_the_offer_stale) {
    server s = open_server();
    show_model(&s, "models/tank.obj");
    assert_false(wk_offer_is_stale(s.offer, WK_SECOND));
    free(wk_write_scratch(s.folder, "models/tank.mtl", "newmtl a\n"));
    wk_offer_is_stale(s.offer, 2 * WK_SECOND);
    assert_true(wk_offer_is_stale(s.offer, 3 * WK_SECOND));
    close_server(&s);
}

RUN_TESTS(cmocka_unit_test(the_map_the_mod_and_the_entities_decide_what_is_offered),
          cmocka_unit_test(no_name_leads_to_settings_keys_or_the_servers_code),
          cmocka_unit_test(saving_a_file_makes_the_offer_stale))
