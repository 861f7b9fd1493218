// Times the server's ticks while armies cross the demo map, wander over it and fight on it.
#include "base/clock.h"
#include "base/files.h"
#include "game/stock.h"
#include "sim/sim.h"

#include <stdio.h>
#include <welkin/path.h>

static constexpr float STEP = 0.05f;

typedef struct {
    wk_world *world;
    wk_id player;
    int ticks;
    WK_ARRAY(wk_id) army;
} match;

static void require(bool ok, const wk_error *err) {
    if (!ok) {
        wk_note_error(nullptr, WK_ERROR, err);
        exit(EXIT_FAILURE);
    }
}

// With the map's own units and buildings taken away, so that only those that are asked for count.
static match open_match(void) {
    const wk_mod *const mods[] = {&wk_stock_game};
    wk_error err;
    match m = {wk_sim_create(&(wk_sim_options){mods, 1}, &err)};
    char *path = wk_stock_path("maps/outpost.map");
    require(m.world && wk_sim_load_map(m.world, path, &err), &err);
    free(path);
    static const char *const cleared[] = {"unit", "outpost_game", "outpost_turret", "outpost_hq", "outpost_barracks"};
    for (size_t i = 0; i < WK_COUNT(cleared); i++)
        WK_FOR (entity, wk_find_by_class(m.world, cleared[i]))
            wk_remove(entity);
    m.player = wk_sim_join(m.world, "general");
    return m;
}

static wk_entity *place(match *m, const char *classname, int team, wk_vec3 center, float reach) {
    const float x = wk_random(m->world, -reach, reach), y = wk_random(m->world, -reach, reach);
    wk_entity *unit = wk_spawn(m->world, classname, wk_path_nearest(m->world, wk_add(center, wk_vec(x, y, 0))));
    unit->team = team;
    if (team == 1)
        WK_PUSH(m->army, unit->id);
    return unit;
}

static void order(match *m, const char *name, const char *goal) {
    const wk_message_info *info = wk_message_find(wk_sim_classes(m->world), name);
    void *data = wk_copy(info->defaults, info->message.size);
    wk_field_parse(data, wk_field_find(info->message.fields, "goal"), goal, nullptr);
    wk_buffer bytes = {};
    wk_error err;
    require(wk_letter_write(&(wk_letter){info, m->army.items, m->army.count, data}, &bytes, &err) &&
                wk_sim_receive(m->world, m->player, bytes.data, bytes.size, &err),
            &err);
    wk_buffer_free(&bytes);
    free(data);
}

// `start` is when the first tick's work began, which includes giving the order.
static void run(match *m, const char *what, int count, int ticks, int64_t start) {
    int64_t worst = 0, last = start;
    for (int tick = 1; tick <= ticks; tick++) {
        wk_sim_tick(m->world, tick * (double)STEP, STEP);
        const int64_t now = wk_thread_time();
        worst = WK_MAX(worst, now - last);
        last = now;
    }
    printf("%s, mean tick\t%d units\t%.3f\tms\n", what, count, wk_milliseconds(last - start) / ticks);
    printf("%s, worst tick\t%d units\t%.3f\tms\n", what, count, wk_milliseconds(worst));
    wk_sim_destroy(m->world);
    WK_RELEASE(m->army);
}

int main(void) {
    for (int count = 200; count <= 2000; count *= 10) {
        match m = open_match();
        for (int i = 0; i < count; i++)
            place(&m, "outpost_trooper", 1, wk_vec(-1400, -1400, 128), 900);
        const int64_t start = wk_thread_time();
        order(&m, "order", "2700 2700 128");
        run(&m, "march across the map", count, 1600, start);
    }
    for (int count = 300; count <= 3000; count *= 10) {
        match m = open_match();
        for (int i = 0; i < count; i++)
            place(&m, i % 5 ? "outpost_trooper" : "outpost_tank", 1 + i % 2,
                  i % 2 ? wk_vec(2300, 2300, 128) : wk_vec(-1300, -1300, 128), 900);
        const int64_t start = wk_thread_time();
        order(&m, "outpost_assault", "2700 2700 128");
        run(&m, "battle", count, 1000, start);
    }
    for (int count = 1600; count <= 16000; count *= 10) {
        match m = open_match();
        for (int i = 0; i < count; i++)
            wk_set_number(place(&m, "unit", 0, wk_vec(512, 512, 0), 3000), "wander", 600);
        run(&m, "wandering", count, 400, wk_thread_time());
    }
    return 0;
}
