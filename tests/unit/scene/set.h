/// A scratch game folder, a world of stock entities in it, and a scenery that shows them from the origin, facing east.
#pragma once

#include "scene/scenery.h"
#include "sim/sim.h"
#include "support/test.h"

#define KEY(key, value) "\"" #key "\" \"" value "\"\n"
#define ENTITY(name, keys) "{\n" KEY(classname, #name) keys "}\n"
#define AHEAD KEY(origin, "300 0 0")
#define EMPTY_WORLD ENTITY(worldspawn, "")

typedef struct {
    char *folder;
    wk_settings *settings;
    wk_world *world;
    wk_scenery *scenery;
    wk_shot shot;
} film_set;

/// The folder has box.obj, which is 2 wide, 4 long and 6 tall, and dot.png.
film_set *set_open(void);
void set_close(film_set *set);
/// Writes a PNG of one colour.
void set_image(const film_set *set, const char *name, int width, int height, uint8_t red);
void set_sky(const film_set *set, const char *name, uint8_t red);
void set_load(film_set *set, const char *map);
void set_option(film_set *set, const char *assignment);
/// Sets a field of the entity with that targetname, from text that lasts.
void set_field(film_set *set, const char *targetname, const char *field, const char *text);

/// The scene at that time, with everything loaded.
const wk_scene *set_scene(film_set *set, double time);

static inline int red_of(const wk_texture *texture) {
    return texture->levels[0].pixels[0].r;
}
