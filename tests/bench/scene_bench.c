// Times building a frame's scene from the entity list, with nothing drawn.
#include "base/clock.h"
#include "base/files.h"
#include "base/random.h"
#include "game/stock.h"
#include "scene/scenery.h"
#include "sim/sim.h"

#include <stdio.h>

enum { FRAMES = 120, SPREAD = 4000 };

typedef struct {
    const char *what, *world_keys, *entity_keys, *models;
} trial;

static wk_world *crowd(const trial *kind, int count) {
    wk_buffer map = {};
    wk_rng rng = {1};
    wk_print(&map, "{\n\"classname\" \"worldspawn\"\n%s}\n", kind->world_keys);
    for (int i = 0; i < count; i++) {
        const float x = wk_rng_between(&rng, -SPREAD, SPREAD), y = wk_rng_between(&rng, -SPREAD, SPREAD);
        wk_print(&map,
                 "{\n\"classname\" \"unit\"\n\"origin\" \"%.0f %.0f 0\"\n\"angle\" \"%d\"\n\"team\" \"%d\"\n"
                 "\"model\" \"models/outpost/trooper.lua\"\n%s}\n",
                 x, y, i % 360, 1 + i % 2, kind->entity_keys);
    }
    wk_error err;
    char *stock = wk_stock_path("maps");
    const wk_mod *game = &wk_stock_game;
    wk_world *world =
        wk_sim_create(&(wk_sim_options){.mods = &game, .mod_count = 1, .folders = {.stock = stock}}, &err);
    if (!world || !wk_sim_load_text(world, "crowd.map", wk_buffer_text(&map), &err)) {
        wk_note_error(nullptr, WK_ERROR, &err);
        exit(EXIT_FAILURE);
    }
    free(stock);
    wk_buffer_free(&map);
    return world;
}

// From the middle of the crowd, so a quarter of it is in view. The first pass makes the sprites that the second needs.
static double frame_milliseconds(wk_scenery *scenery, wk_shot shot) {
    int64_t start = 0;
    wk_scenery_wait(scenery, &shot, WK_WAIT_LIGHT, INT64_MAX);
    for (int frame = -FRAMES; frame < FRAMES; frame++) {
        start = frame == 0 ? wk_now() : start;
        shot.time = (frame + FRAMES) % FRAMES / 60.0;
        if (frame < 0)
            wk_scenery_wait(scenery, &shot, WK_WAIT_LIGHT, INT64_MAX);
        else
            wk_scenery_build(scenery, &shot);
    }
    return wk_milliseconds(wk_now() - start) / FRAMES;
}

static void measure(const trial *kind, int count) {
    wk_settings *settings = wk_settings_create();
    wk_scenery_declare_settings(settings);
    wk_settings_set(settings, "r_models", kind->models, WK_NOWHERE, nullptr);
    wk_world *world = crowd(kind, count);
    wk_scenery *scenery = wk_scenery_create(settings);
    wk_scenery_set_level(scenery, wk_sim_level(world), wk_sim_search(world));
    wk_shot shot = {.camera = {.origin = {0, 0, 200}}, .width = 1920, .height = 1080};
    shot.entities = wk_sim_entities(world, &shot.entity_count);
    printf("%s\t%d entities, a quarter in view\t%.3f\tms\n", kind->what, count, frame_milliseconds(scenery, shot));
    wk_scenery_destroy(scenery);
    wk_sim_destroy(world);
    wk_settings_destroy(settings);
}

int main(void) {
    static const char sun[] = "\"_sunlight\" \"200\"\n", walk[] = "\"sequence\" \"walk\"\n";
    static const trial trials[] = {{"scene of still models", "", "", "all"},
                                   {"scene of animated, lit models", sun, walk, "all"},
                                   {"scene of animated, lit sprites", sun, walk, "sprites"}};
    for (size_t i = 0; i < WK_COUNT(trials); i++) {
        measure(&trials[i], 1600);
        measure(&trials[i], 16000);
    }
    return EXIT_SUCCESS;
}
