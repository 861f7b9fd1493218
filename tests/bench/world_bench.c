// Times loading, sweeps, shadow rays and movement, on generated levels or on the maps that are named.
#include "base/clock.h"
#include "base/files.h"
#include "base/random.h"
#include "world/player.h"
#include "world/shadow.h"

#include <stdio.h>

enum { QUERIES = 100000, HILL_SIDE = 257 };

static void print_box(wk_buffer *text, wk_vec3 low, wk_vec3 size) {
    const wk_vec3 high = wk_add(low, size);
    wk_print(text, "{\n");
    for (int side = 0; side < 6; side++) {
        const wk_vec3 corner = side < 3 ? low : high;
        for (int i = 0; i < 3; i++) {
            const int axis = i == 0 ? -1 : (side + (side < 3 ? i : 3 - i)) % 3;
            wk_print(text, "( %g %g %g ) ", corner.x + (axis == 0), corner.y + (axis == 1), corner.z + (axis == 2));
        }
        wk_print(text, "wall 0 0 0 1 1\n");
    }
    wk_print(text, "}\n");
}

// Ten brushes to a room, many of them overlapping.
static void print_rooms(wk_buffer *text, int side) {
    wk_rng rng = {1};
    wk_print(text, "{\n\"classname\" \"worldspawn\"\n");
    for (int room = 0; room < side * side; room++) {
        const int row = room / side;
        const wk_vec3 corner = {(float)(room % side) * 512, (float)row * 512, 0};
        print_box(text, corner, wk_vec(512, 512, 16));
        print_box(text, corner, wk_vec(320, 16, 256));
        print_box(text, corner, wk_vec(16, 320, 256));
        for (int i = 0; i < 7; i++)
            print_box(text,
                      wk_add(corner, wk_vec((float)wk_rng_below(&rng, 28) * 16, (float)wk_rng_below(&rng, 28) * 16, 0)),
                      wk_vec(64, 64, (float)(2 + wk_rng_below(&rng, 8)) * 16));
    }
    wk_print(text, "}\n");
}

static bool make_hills(void *samples, const char *, wk_heightmap *heightmap, wk_error *) {
    for (int y = 0; y < HILL_SIDE; y++)
        for (int x = 0; x < HILL_SIDE; x++)
            ((uint16_t *)samples)[y * HILL_SIDE + x] = (uint16_t)(30000 + 15000 * (sin(x * 0.1) + sin(y * 0.13)));
    *heightmap = (wk_heightmap){HILL_SIDE, HILL_SIDE, samples};
    return true;
}

static wk_vec3 point_in(wk_rng *rng, const wk_level *level) {
    if (level->terrain_count > 0) {
        const float x = wk_rng_between(rng, 0, 8192), y = wk_rng_between(rng, 0, 8192);
        return wk_vec(x, y, wk_terrain_height(level->terrains, x, y) + 40);
    }
    const wk_face *face = &level->models[0].faces[wk_rng_below(rng, (uint32_t)level->models[0].face_count)];
    return wk_along(wk_mix(face->points[0], face->points[face->point_count / 2], 0.5f), face->normal, 40);
}

static void time_queries(const char *name, const wk_level *level) {
    static const char *const kinds[] = {"trace of 4,096 units", "light ray", "sun ray", "player move"};
    const wk_space space = {.level = level};
    wk_rng rng = {2};
    wk_vec3 points[1000];
    for (size_t i = 0; i < WK_COUNT(points); i++)
        points[i] = point_in(&rng, level);
    for (int kind = 0; kind < (int)WK_COUNT(kinds); kind++) {
        wk_player_state player = {};
        const int64_t start = wk_thread_time();
        for (int i = 0; i < QUERIES; i++) {
            const wk_vec3 from = points[i / 100];
            const wk_vec3 way = {wk_rng_between(&rng, -1, 1), wk_rng_between(&rng, -1, 1),
                                 wk_rng_between(&rng, -0.2f, 0.2f)};
            if (kind == 0)
                wk_sweep(&space, from, wk_along(from, way, 4096), (wk_box){}, WK_STOPS_SHOTS);
            else if (kind == 1)
                wk_light_reaches(level, from, wk_along(from, way, 300));
            else if (kind == 2)
                wk_next_sky_reaches(level, from, wk_normalize(wk_along(wk_vec(-1, -1, 1), way, 0.1f)), &(int){-1});
            else if (i % 100 == 0)
                player = wk_player_start(&space, from);
            else
                wk_player_move(&space, &player, &(wk_move_command){.yaw = (int16_t)(i * 50), .forward = 127},
                               1.0f / 60);
        }
        printf("%s\t%s\t%.3f\tus\n", kinds[kind], name, (double)(wk_thread_time() - start) / QUERIES / 1000);
    }
}

static bool time_level(const char *name, const wk_buffer *text) {
    wk_error err;
    const int64_t start = wk_thread_time();
    wk_level *level = wk_level_load(name, text->data, text->size, nullptr, &err);
    const int64_t taken = wk_thread_time() - start;
    if (!level) {
        wk_note_error(nullptr, WK_ERROR, &err);
        return false;
    }
    uint16_t *samples = WK_NEW(uint16_t, (HILL_SIDE * HILL_SIDE));
    wk_level_load_terrain(level, make_hills, samples, nullptr);
    free(samples);
    if (level->map->brush_count > 0)
        printf("level load\t%s\t%.1f\tms\n", name, wk_milliseconds(taken));
    if (level->models[0].face_count > 0 || level->terrain_count > 0)
        time_queries(name, level);
    wk_level_free(level);
    return true;
}

int main(int argc, char **argv) {
    wk_buffer text = {};
    bool ok = true;
    for (int i = 1; i < argc; i++)
        ok &= wk_read_file(argv[i], WK_MAP_MAX_BYTES, &text, nullptr) && time_level(wk_path_name(argv[i]), &text);
    for (int side = 10; argc == 1 && side <= 32; side += 22) {
        print_rooms(&text, side);
        ok &= time_level(side == 10 ? "1,000 brushes" : "10,240 brushes", &text);
        wk_buffer_truncate(&text, 0);
    }
    if (argc == 1) {
        wk_print(&text,
                 "{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"env_terrain\" \"heightmap\" \"hills\" }\n");
        ok &= time_level("257x257 terrain", &text);
    }
    wk_buffer_free(&text);
    return !ok;
}
