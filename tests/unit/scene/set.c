#include "set.h"

#include "base/files.h"
#include "base/text.h"
#include "game/stock.h"
#include "scene/scenery.h"
#include "sim/sim.h"

static const char BOX[] = "v -1 0 -2\nv 1 0 -2\nv 1 0 2\nv -1 0 2\nv -1 6 -2\nv 1 6 -2\nv 1 6 2\nv -1 6 2\n"
                          "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

film_set *set_open(void) {
    film_set *set = WK_NEW(film_set, 1);
    set->folder = wk_make_scratch();
    setenv("XDG_CACHE_HOME", set->folder, true);
    free(wk_write_scratch(set->folder, "box.obj", BOX));
    set_image(set, "dot.png", 8, 16, 200);
    set->settings = wk_settings_create();
    wk_scenery_declare_settings(set->settings);
    set->scenery = wk_scenery_create(set->settings);
    set->shot = (wk_shot){.width = 320, .height = 240};
    return set;
}

void set_close(film_set *set) {
    wk_scenery_destroy(set->scenery);
    wk_sim_destroy(set->world);
    wk_settings_destroy(set->settings);
    wk_remove_scratch(set->folder);
    free(set);
}

void set_image(const film_set *set, const char *name, int width, int height, uint8_t red) {
    uint32_t *pixels = WK_NEW(uint32_t, width *height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = wk_rgba(red, 0, 0, 255);
    char *path = wk_format("%s/%s", set->folder, name);
    wk_error err;
    assert_ok(wk_png_write(path, pixels, width, height, width, WK_PIXELS_RGBA, &err), &err);
    free(path);
    free(pixels);
}

void set_sky(const film_set *set, const char *name, uint8_t red) {
    for (const char *face = "rtlfbkftupdn"; *face; face += 2) {
        char *file = wk_format("gfx/env/%s%.2s.png", name, face);
        set_image(set, file, 4, 4, red);
        free(file);
    }
}

void set_load(film_set *set, const char *map) {
    wk_error err;
    char *stock = wk_stock_path("maps"), *path = wk_format("%s/set.map", set->folder);
    const wk_mod *game = &wk_stock_game;
    wk_world *world =
        wk_sim_create(&(wk_sim_options){.mods = &game, .mod_count = 1, .folders = {.stock = stock}}, &err);
    assert_ok(world && wk_sim_load_text(world, path, map, &err), &err);
    wk_scenery_set_level(set->scenery, wk_sim_level(world), wk_sim_search(world));
    if (set->world)
        wk_sim_destroy(set->world);
    set->world = world;
    set->shot.entities = wk_sim_entities(world, &set->shot.entity_count);
    free(path);
    free(stock);
}

void set_option(film_set *set, const char *assignment) {
    wk_error err;
    assert_ok(wk_settings_assign(set->settings, assignment, &err), &err);
}

void set_field(film_set *set, const char *targetname, const char *field, const char *text) {
    wk_entity *entity = wk_find(set->world, targetname);
    assert_non_null(entity);
    const wk_field *row = wk_field_find(entity->cls->fields, field);
    assert_non_null(row);
    if (row->type == WK_TYPE_STRING)
        wk_field_set(entity, row, (wk_value){.string = text});
    else
        assert_true(wk_field_parse(entity, row, text, nullptr));
}

const wk_scene *set_scene(film_set *set, double time) {
    set->shot.time = time;
    assert_true(wk_scenery_wait(set->scenery, &set->shot, WK_WAIT_LIGHT, INT64_MAX));
    return wk_scenery_build(set->scenery, &set->shot);
}
