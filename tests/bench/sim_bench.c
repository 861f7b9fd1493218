// The cost of a tick, of the server API's calls, and of loading and reloading entities.
#include "base/clock.h"
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "game/stock.h"
#include "sim/sim.h"

#include <stdio.h>

enum { TICKS = 100, CALLS = 20000, SPACING = 48 };

typedef struct {
    float speed;
} fan;

static void fan_tick(wk_entity *self, float dt) {
    const fan *f = self->data;
    self->angles.yaw += f->speed * dt;
}

// Searches hand out lists that last until their callback returns, so each is made from a callback of its own.
static void fan_use(wk_entity *self, const wk_use *use) {
    if (use->mode == WK_USE_ON)
        self->frame = (int)wk_find_near(self->world, self->origin, 256, "unit").count;
    else if (use->mode == WK_USE_OFF)
        self->frame =
            wk_cast(self->world, (wk_ray){self->origin, wk_add(self->origin, wk_vec(1500, 900, 0)), .hitboxes = true})
                .hit;
}

static const wk_class fan_class = {.name = "prop_fan",
                                   .size = sizeof(fan),
                                   .tick = fan_tick,
                                   .use = fan_use,
                                   .fields = WK_FIELDS(WK_FIELD(fan, speed, WK_KEY, .init = "90"))};
WK_MOD(&fan_class)

static const wk_mod *const mods[] = {&wk_stock_game, &wk_mod_entry};

typedef struct {
    wk_world *world;
    int count, side;
    char *path;
    double time;
} scene;

static void require(bool ok, const wk_error *err) {
    if (ok)
        return;
    wk_note_error(nullptr, WK_ERROR, err);
    exit(1);
}

static void print_figure(const char *what, const scene *s, double number, const char *unit) {
    printf("%s\t%d entities\t%.3f\t%s\n", what, s->count, number, unit);
}

static scene open_scene(const char *classname, const char *keys, int count) {
    scene s = {.count = count, .side = (int)sqrt(count), .path = wk_user_path(WK_USER_CACHE, "bench/crowd.map")};
    wk_buffer text = {};
    wk_print(&text, "{\n\"classname\" \"worldspawn\"\n}\n");
    for (int i = 0; i < count; i++)
        wk_print(&text, "{\n\"classname\" \"%s\"\n\"targetname\" \"n%d\"\n\"origin\" \"%d %d 0\"\n%s}\n", classname, i,
                 i % s.side * SPACING, i / s.side * SPACING, keys);
    wk_error err;
    require(wk_write_file(s.path, text.data, text.size, 0, &err), &err);
    wk_buffer_free(&text);
    s.world = wk_sim_create(&(wk_sim_options){mods, WK_COUNT(mods)}, &err);
    require(s.world && wk_sim_load_map(s.world, s.path, &err), &err);
    wk_sim_join(s.world, "watcher"); // With a player, the history for lag compensation is kept.
    return s;
}

static void close_scene(scene *s) {
    wk_sim_destroy(s->world);
    remove(s->path);
    free(s->path);
}

static void run_ticks(scene *s, int count) {
    while (count--)
        wk_sim_tick(s->world, s->time += 0.05, 0.05f);
}

static void time_ticks(const char *what, const char *classname, const char *keys, int count) {
    scene s = open_scene(classname, keys, count);
    run_ticks(&s, 20);
    const int64_t start = wk_thread_time();
    run_ticks(&s, TICKS);
    print_figure(what, &s, wk_milliseconds(wk_thread_time() - start) / TICKS, "ms");
    close_scene(&s);
}

static void time_uses(const char *what, scene *s, wk_use_mode mode) {
    wk_entity *probe = wk_spawn(s->world, "prop_fan", (wk_vec3){});
    probe->targetname = "probe";
    const float extent = (float)(s->side * SPACING);
    wk_rng rng = {1};
    const int64_t start = wk_thread_time();
    for (int i = 0; i < CALLS; i++) {
        probe->origin = wk_vec(wk_rng_between(&rng, 0, extent), wk_rng_between(&rng, 0, extent), 32);
        wk_fire(s->world, "probe", (wk_use){.mode = mode}, 0);
    }
    print_figure(what, s, 1000 * wk_milliseconds(wk_thread_time() - start) / CALLS, "us");
    wk_remove(probe);
    run_ticks(s, 1);
}

static void time_calls(int count) {
    scene s = open_scene("unit", "\"wander\" \"300\"\n", count);
    run_ticks(&s, 20);
    time_uses("C API: fire by name", &s, WK_USE_TOGGLE);
    time_uses("C API: find within 256 units", &s, WK_USE_ON);
    time_uses("C API: ray through a crowd", &s, WK_USE_OFF);
    int64_t start = wk_thread_time();
    for (int i = 0; i < CALLS; i++)
        wk_remove(wk_spawn(s.world, "prop_fan", wk_vec((float)i, 0, 0)));
    print_figure("C API: spawn and remove", &s, 1000 * wk_milliseconds(wk_thread_time() - start) / CALLS, "us");
    run_ticks(&s, 1);

    wk_error err;
    start = wk_thread_time();
    require(wk_sim_reload_map(s.world, &err), &err);
    print_figure("Reload the map on the server", &s, wk_milliseconds(wk_thread_time() - start), "ms");
    start = wk_thread_time();
    require(wk_sim_set_mods(s.world, mods, WK_COUNT(mods), &err), &err);
    print_figure("Move entities to new code", &s, wk_milliseconds(wk_thread_time() - start), "ms");
    start = wk_thread_time();
    require(wk_sim_load_map(s.world, s.path, &err), &err);
    print_figure("Change map on the server", &s, wk_milliseconds(wk_thread_time() - start), "ms");
    close_scene(&s);
}

int main(void) {
    for (int scale = 1; scale <= 10; scale *= 10) {
        time_ticks("Tick: C entities that turn", "prop_fan", "", 10000 * scale);
        time_ticks("Tick: sleeping entities", "prop_model", "", 10000 * scale);
        time_ticks("Tick: units that wander", "unit", "\"wander\" \"300\"\n", 1600 * scale);
        time_calls(1600 * scale);
    }
    return 0;
}
