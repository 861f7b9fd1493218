// What a mod's entities and messages cost the server, in C and in Lua, and how long a reload takes.
#include "base/clock.h"
#include "base/text.h"
#include "game/stock.h"
#include "server_mod/server_mod.h"
#include "sim/sim.h"
#include "support/test.h"

#include <stdio.h>

enum { TICKS = 100, MESSAGES_A_TICK = 1000 };
static constexpr float STEP = 0.05f;

typedef struct {
    float speed;
    bool on;
} fan;

typedef struct {
    int count;
    wk_vec3 place;
    const char *text;
} note;

static void fan_tick(wk_entity *self, float dt) {
    const fan *f = self->data;
    if (f->on)
        self->angles.yaw += f->speed * dt;
}

static void talker_tick(wk_entity *self, float) {
    for (int i = 0; i < MESSAGES_A_TICK; i++)
        wk_send(self->world, "c_note", (wk_audience){}, self, &(note){i, self->origin, "hello"});
}

static const wk_class fan_class = {
    .name = "c_fan",
    .size = sizeof(fan),
    .tick = fan_tick,
    .fields = WK_FIELDS(WK_FIELD(fan, speed, WK_KEY, .init = "90"), WK_FIELD(fan, on, WK_KEY | WK_NET, .init = "1")),
};
static const wk_message note_message = {
    .name = "c_note",
    .size = sizeof(note),
    .fields = WK_FIELDS(WK_FIELD(note, count, 0), WK_FIELD(note, place, 0), WK_FIELD(note, text, 0)),
};
static void on_reply(const wk_delivery *delivery) {
    delivery->sender->health = (float)((const note *)delivery->data)->count;
}

static const wk_message reply_message = {
    .name = "c_reply",
    .size = sizeof(note),
    .flags = WK_TO_SERVER,
    .rate = 1e9f,
    .receive = on_reply,
    .fields = WK_FIELDS(WK_FIELD(note, count, 0), WK_FIELD(note, place, 0), WK_FIELD(note, text, 0)),
};
static const wk_class talker_class = {
    .name = "c_talker", .tick = talker_tick, .messages = WK_MESSAGES(&note_message, &reply_message)};
static const wk_mod c_mod = {.abi = WK_ABI_VERSION,
                             .classes = (const wk_class *const[]){&fan_class, &talker_class, nullptr}};

static const char script[] =
    "local fan = wk.class('lua_fan', {\n"
    "  wk.float { 'speed', key = true, init = 90 }, wk.bool { 'on', key = true, net = true, init = true } })\n"
    "function fan:tick(dt) if self.on then self.yaw = self.yaw + self.speed * dt end end\n"
    "wk.on('lua_reply', function(_, data, sender) sender.health = data.count end)\n"
    "local talker = wk.class('lua_talker', {\n"
    "  wk.message('lua_reply', { flags = wk.TO_SERVER, rate = 1e9,\n"
    "    wk.int { 'count', init = 1 }, wk.vec3 { 'place' }, wk.string { 'text' } }),\n"
    "  wk.message('lua_note', { wk.int { 'count' }, wk.vec3 { 'place' }, wk.string { 'text' } }) })\n"
    "function talker:tick()\n"
    "  for i = 1, 1000 do wk.send('lua_note', nil, self, { count = i, place = self.origin, text = 'hello' }) end\n"
    "end\n";

typedef struct {
    wk_server_mod *mod;
    wk_world *world;
} game;

static game populate(const char *folder, const char *classname, int count, bool awake) {
    wk_error err;
    game g = {wk_server_mod_open(folder, &wk_stock_game, &err)};
    size_t mods = 0;
    if (g.mod) {
        const wk_mod *const list[] = {&wk_stock_game,
                                      wk_starts_with(classname, "c_") ? &c_mod : wk_server_mod_list(g.mod, &mods)[1]};
        g.world = wk_sim_create(&(wk_sim_options){.mods = list, .mod_count = WK_COUNT(list)}, &err);
    }
    if (!g.world || !wk_sim_load_text(g.world, "bench.map", "{ \"classname\" \"worldspawn\" }", &err)) {
        wk_note_error(nullptr, WK_ERROR, &err);
        exit(EXIT_FAILURE);
    }
    if (wk_starts_with(classname, "lua_"))
        wk_server_mod_attach(g.mod, g.world, nullptr);
    for (int i = 0; i < count; i++)
        wk_set_ticking(wk_spawn(g.world, classname, wk_vec(i % 256 * 64, (i >> 8) * 64, 0)), awake);
    wk_sim_tick(g.world, 0, STEP);
    return g;
}

static void end(game g) {
    wk_sim_destroy(g.world);
    wk_server_mod_close(g.mod);
}

static double tick_milliseconds(game g) {
    const int64_t start = wk_now();
    for (int tick = 1; tick <= TICKS; tick++)
        wk_sim_tick(g.world, tick * STEP, STEP);
    const double mean = wk_milliseconds(wk_now() - start) / TICKS;
    end(g);
    return mean;
}

static double receive_nanoseconds(game g, const char *message) {
    enum { COUNT = 50000 };
    const wk_id player = wk_sim_join(g.world, "bench");
    wk_sim_tick(g.world, 1, STEP);
    wk_buffer bytes = {};
    wk_letter_write(&(wk_letter){wk_message_find(wk_sim_classes(g.world), message), .data = &(note){1, {}, "hello"}},
                    &bytes, nullptr);
    const int64_t start = wk_now();
    for (int i = 0; i < COUNT; i++)
        if (!wk_sim_receive(g.world, player, bytes.data, bytes.size, nullptr))
            exit(EXIT_FAILURE);
    const double mean = (double)(wk_now() - start) / COUNT;
    wk_buffer_free(&bytes);
    end(g);
    return mean;
}

/// Without the 0.1 to 0.2 seconds for which the watch lets a saved file settle.
static double reload_milliseconds(const char *folder, game g) {
    free(wk_write_scratch(folder, "server/bench.lua", script));
    wk_server_mod_poll(g.mod, WK_SECOND);
    const int64_t start = wk_now();
    if (!wk_server_mod_poll(g.mod, 2 * WK_SECOND))
        exit(EXIT_FAILURE);
    const double taken = wk_milliseconds(wk_now() - start);
    end(g);
    return taken;
}

int main(void) {
    char *folder = wk_make_scratch();
    free(wk_write_scratch(folder, "mod.ini", "name = bench\n"));
    free(wk_write_scratch(folder, "server/bench.lua", script));
    for (int count = 10000; count <= 100000; count *= 10) {
        printf("tick, C\t%d entities\t%.3f\tms\n", count, tick_milliseconds(populate(folder, "c_fan", count, true)));
        printf("tick, Lua\t%d entities\t%.3f\tms\n", count,
               tick_milliseconds(populate(folder, "lua_fan", count, true)));
        printf("tick, Lua, asleep\t%d entities\t%.4f\tms\n", count,
               tick_milliseconds(populate(folder, "lua_fan", count, false)));
        printf("reload Lua\t%d entities\t%.1f\tms\n", count,
               reload_milliseconds(folder, populate(folder, "lua_fan", count, true)));
    }
    for (int talkers = 1; talkers <= 10; talkers *= 10) {
        const int count = talkers * MESSAGES_A_TICK;
        printf("send a message, C\t%d a tick\t%.0f\tns\n", count,
               1e6 / count * tick_milliseconds(populate(folder, "c_talker", talkers, true)));
        printf("send a message, Lua\t%d a tick\t%.0f\tns\n", count,
               1e6 / count * tick_milliseconds(populate(folder, "lua_talker", talkers, true)));
    }
    printf("receive a message, C\t3 fields\t%.0f\tns\n",
           receive_nanoseconds(populate(folder, "c_talker", 1, false), "c_reply"));
    printf("receive a message, Lua\t3 fields\t%.0f\tns\n",
           receive_nanoseconds(populate(folder, "lua_talker", 1, false), "lua_reply"));
    wk_remove_scratch(folder);
    return 0;
}
