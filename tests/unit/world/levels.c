#include "levels.h"

#include "base/random.h"
#include "world/level.h"

static void write_sides(wk_buffer *text, wk_vec3 low, wk_vec3 high, const char *texture) {
    for (int side = 0; side < 6; side++) {
        const wk_vec3 corner = side < 3 ? low : high;
        for (int i = 0; i < 3; i++) {
            const int axis = i == 0 ? -1 : (side + (side < 3 ? i : 3 - i)) % 3;
            wk_print(text, "( %.9g %.9g %.9g ) ", corner.x + (axis == 0), corner.y + (axis == 1),
                     corner.z + (axis == 2));
        }
        wk_print(text, "%s 0 0 0 1 1\n", texture);
    }
}

void wk_write_box(wk_buffer *text, wk_vec3 low, wk_vec3 high, const char *texture) {
    wk_print(text, "{\n");
    write_sides(text, low, high, texture);
    wk_print(text, "}\n");
}

void wk_write_ramp(wk_buffer *text, wk_vec3 low, wk_vec3 high) {
    wk_print(text, "{\n");
    write_sides(text, low, high, "ramp");
    wk_print(text, "( %g 0 %g ) ( %g 1 %g ) ( %g 0 %g ) ramp 0 0 0 1 1\n}\n", low.x, low.z, low.x, low.z, high.x,
             high.z);
}

void wk_write_entity(wk_buffer *text, const char *classname, const char *keys) {
    wk_print(text, "}\n{\n\"classname\" \"%s\"\n%s", classname, keys);
}

wk_buffer wk_write_floor(void) {
    wk_buffer text = {};
    wk_print(&text, WORLDSPAWN);
    wk_write_box(&text, wk_vec(-2048, -2048, -16), wk_vec(2048, 2048, 0), "floor");
    return text;
}

wk_level *wk_finish_level(wk_buffer *text) {
    wk_print(text, "}\n");
    wk_error err;
    wk_level *level = wk_level_load("test.map", text->data, text->size, nullptr, &err);
    assert_ok(level != nullptr, &err);
    wk_buffer_free(text);
    return level;
}

enum { HILL_SIDE = 65 };

static bool read_hills(void *context, const char *name, wk_heightmap *heightmap, wk_error *err) {
    uint16_t *samples = context;
    wk_rng rng = {7};
    for (int y = 0; y < HILL_SIDE; y++)
        for (int x = 0; x < HILL_SIDE; x++)
            samples[y * HILL_SIDE + x] = (uint16_t)(20000 + 8000 * (sin(x * 0.2) + sin(y * 0.15)) +
                                                    wk_rng_below(&rng, 800) + 20000 * (x % 30 > 24 && y % 20 > 8));
    *heightmap = (wk_heightmap){HILL_SIDE, HILL_SIDE, samples};
    return strcmp(name, "hills") == 0 || wk_fail(err, WK_IN_FILE(name), "not found");
}

void wk_add_hills(wk_level *level) {
    uint16_t samples[HILL_SIDE * HILL_SIDE];
    wk_level_load_terrain(level, read_hills, samples, nullptr);
}

static void append_line(void *lines, wk_severity, wk_where, const char *line) {
    wk_print(lines, "%s\n", line);
}

wk_report wk_report_into(wk_buffer *lines) {
    return (wk_report){append_line, lines};
}
