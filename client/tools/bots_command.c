// `welkin bots`: many real clients in one process, to load a server.
#include "base/clock.h"
#include "base/command.h"
#include "base/json.h"
#include "base/random.h"
#include "base/text.h"
#include "connection/connection.h"

#include <sys/resource.h>

enum { MAX_BOTS = 1024, JOINS_A_ROUND = 4, SPARE_FILES = 64 };
#define ROUND (8 * WK_MILLISECOND)
#define JOIN_PATIENCE (120 * WK_SECOND)
static constexpr float LEASH = 500.0f; // How far a bot strays from where it appeared.

typedef struct {
    wk_connection *connection;
    bool joined, failed, has_home;
    wk_vec3 home, last_place;
    float yaw, turn_rate;
    bool jumping;
    int64_t next_decision;
} bot;

typedef struct {
    const char *address;
    wk_settings *settings;
    bot *bots;
    int count, opened, joined, failed;
    wk_rng rng;
} flock;

static void fail_bot(flock *f, bot *b, const char *cause) {
    wk_log(WK_ERROR, "bot%td %s: %s", b - f->bots + 1, b->joined ? "failed" : "could not join", cause);
    b->failed = true;
    f->failed++;
}

static void open_bot(flock *f) {
    bot *b = &f->bots[f->opened++];
    wk_error err;
    b->connection = wk_connection_open(&(wk_connection_options){f->address, f->settings, .bot = true}, &err);
    if (!b->connection)
        fail_bot(f, b, err.text);
}

// The bots share their settings, and a connection reads its name when it introduces itself.
static void lend_name(const flock *f, const bot *b) {
    char *name = wk_format("bot%td", b - f->bots + 1);
    wk_settings_set(f->settings, "name", name, WK_NOWHERE, nullptr);
    free(name);
}

// It runs in curves, jumps and turns when it is stuck, and heads back when it has strayed.
static void decide(flock *f, bot *b, int64_t now) {
    const wk_entity *player = wk_connection_view(b->connection, now)->player;
    b->next_decision = now + (int64_t)(wk_rng_between(&f->rng, 0.5f, 1.5f) * WK_SECOND);
    if (!player)
        return;
    if (!b->has_home)
        b->home = player->origin;
    b->has_home = true;
    const bool stuck = wk_distance(player->origin, b->last_place) < 32;
    b->last_place = player->origin;
    b->jumping = stuck || wk_rng_below(&f->rng, 8) == 0;
    b->turn_rate = wk_rng_between(&f->rng, -120, 120);
    if (stuck)
        b->yaw = wk_rng_between(&f->rng, 0, 360);
    else if (wk_distance(player->origin, b->home) > LEASH)
        b->yaw = wk_angles_of(wk_sub(b->home, player->origin)).yaw;
}

static void steer(flock *f, bot *b, int64_t now, float seconds) {
    wk_angles view;
    if (wk_connection_turned(b->connection, &view)) {
        b->yaw = view.yaw;
        b->has_home = false;
    }
    if (now >= b->next_decision)
        decide(f, b, now);
    b->yaw = fmodf(b->yaw + b->turn_rate * seconds, 360);
    wk_connection_control(
        b->connection,
        &(wk_move_command){.yaw = wk_move_angle(b->yaw), .forward = 127, .buttons = b->jumping ? WK_MOVE_JUMP : 0});
}

static void run_bot(flock *f, bot *b, float seconds) {
    const int64_t now = wk_now();
    if (!b->joined)
        lend_name(f, b);
    wk_connection_poll(b->connection, now);
    const wk_connection_status status = wk_connection_state(b->connection);
    if (status.phase == WK_CLOSED) {
        fail_bot(f, b, status.reason);
    } else if (wk_connection_measure(b->connection).undecodable) {
        fail_bot(f, b, "a packet could not be decoded");
    } else if (status.phase == WK_PLAYING) {
        f->joined += !b->joined;
        b->joined = true;
        steer(f, b, now, seconds);
    }
}

static bool any_joining(const flock *f) {
    for (int i = 0; i < f->count; i++)
        if (!f->bots[i].joined && !f->bots[i].failed)
            return true;
    return false;
}

static void run_until(flock *f, int64_t end, bool while_joining) {
    int64_t last = wk_now();
    for (int64_t now = last; now < end && f->failed < f->count && !wk_stop_requested(); last = now, now = wk_now()) {
        if (while_joining && !any_joining(f))
            return;
        for (int i = 0; i < JOINS_A_ROUND && f->opened < f->count; i++)
            open_bot(f);
        for (int i = 0; i < f->opened; i++)
            if (!f->bots[i].failed)
                run_bot(f, &f->bots[i], (float)wk_seconds(now - last));
        wk_sleep(WK_MAX(0, now + ROUND - wk_now()));
    }
}

static void report(const flock *f) {
    double entities = 0, bytes = 0, ping = 0, loss = 0;
    json_int_t snapshots = 0;
    for (int i = 0; i < f->opened; i++) {
        if (!f->bots[i].joined)
            continue;
        const wk_connection_statistics measured = wk_connection_measure(f->bots[i].connection);
        entities += (double)measured.entities / f->joined;
        bytes += measured.bytes_in_per_second / (double)f->joined;
        ping += measured.ping_ms / (double)f->joined;
        loss += measured.loss / (double)f->joined;
        snapshots += (json_int_t)measured.snapshots;
    }
    wk_answer_json(json_pack("{si si si sI so so so so}", "bots", f->count, "joined", f->joined, "failed", f->failed,
                             "snapshots", snapshots, "entities_mean", wk_json_float((float)entities),
                             "bytes_in_per_second_mean", wk_json_float((float)bytes), "ping_ms_mean",
                             wk_json_float((float)ping), "loss_mean", wk_json_float((float)loss)));
}

// Each bot has a socket, and the usual soft limit is 1,024 files.
static void allow_files(rlim_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < count)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){WK_MIN(count, limit.rlim_max), limit.rlim_max});
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    flock f = {.address = wk_operand(arguments, 0), .settings = settings, .count = 8, .rng = {1}};
    double seconds = 10;
    wk_error err;
    wk_connection_declare_settings(settings);
    if (!wk_option_integer(arguments, "count", 1, MAX_BOTS, &f.count, &err) ||
        !wk_option_number(arguments, "seconds", 0, 1e8, &seconds, &err) || !wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    wk_catch_stop_signals();
    allow_files((rlim_t)f.count + SPARE_FILES);
    f.bots = WK_NEW(bot, f.count);
    run_until(&f, wk_now() + JOIN_PATIENCE, true);
    for (int i = 0; i < f.count; i++)
        if (!f.bots[i].joined && !f.bots[i].failed)
            fail_bot(&f, &f.bots[i], wk_stop_requested() ? "stopped first" : "it took too long");
    f.opened = f.count;
    run_until(&f, wk_now() + (int64_t)(seconds * WK_SECOND), false);
    report(&f);
    for (int i = 0; i < f.count; i++)
        if (f.bots[i].connection)
            wk_connection_close(f.bots[i].connection);
    free(f.bots);
    return f.failed ? WK_EXIT_FAILURE : WK_EXIT_OK;
}

const wk_command wk_bots_command = {
    .name = "bots",
    .usage = "HOST[:PORT]",
    .help = "Join a server with many clients that move and decode; fail if any is refused, dropped or cannot decode",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS({"count", "N", "How many; 8 by default"},
                          {"seconds", "S", "How long they play once all have joined; 10 by default"}),
    .run = run,
};
