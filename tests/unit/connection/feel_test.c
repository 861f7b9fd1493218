// A real server and connection on a stepped clock, with a relay between them that delays and loses datagrams.
#include "base/clock.h"
#include "base/random.h"
#include "base/text.h"
#include "connection/connection.h"
#include "host/server.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <unistd.h>
#include <welkin/server.h>

#define STEP (4 * WK_MILLISECOND)
#define BOX(low_x, low_y, low_z, high_x, high_y, high_z)                        \
    "{\n( " #low_x " 0 0 ) ( " #low_x " 1 0 ) ( " #low_x " 0 1 ) t 0 0 0 1 1\n" \
    "( " #high_x " 0 0 ) ( " #high_x " 0 1 ) ( " #high_x " 1 0 ) t 0 0 0 1 1\n" \
    "( 0 " #low_y " 0 ) ( 0 " #low_y " 1 ) ( 1 " #low_y " 0 ) t 0 0 0 1 1\n"    \
    "( 0 " #high_y " 0 ) ( 1 " #high_y " 0 ) ( 0 " #high_y " 1 ) t 0 0 0 1 1\n" \
    "( 0 0 " #low_z " ) ( 1 0 " #low_z " ) ( 0 1 " #low_z " ) t 0 0 0 1 1\n"    \
    "( 0 0 " #high_z " ) ( 0 1 " #high_z " ) ( 1 0 " #high_z " ) t 0 0 0 1 1\n}\n"

// clang-format off
static const char map[] =
    "{\n\"classname\" \"worldspawn\"\n" BOX(-9000, -9000, -16, 9000, 9000, 0) "}\n"
    "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 48\"\n}\n"
    "{\n\"classname\" \"func_door\"\n\"targetname\" \"lift\"\n\"angle\" \"%d\"\n\"lip\" \"-992\"\n\"speed\" \"100\"\n"
    "\"wait\" \"1\"\n" BOX(-64, -64, 0, 64, 64, 8) "}\n";

// A thin target that runs to and fro, and counts in its health the shots that hit it.
static const char target_mod[] =
    "local target = wk.class('target', { flags = wk.CLASS_AUTO })\n"
    "function target:spawn()\n"
    "  self.scope, self.solid, self.mins, self.maxs = wk.SCOPE_GLOBAL, wk.SOLID_HITBOX, wk.vec(-3, -3, 0), wk.vec(3, 3, 200)\n"
    "end\n"
    "function target:tick() self.origin = wk.vec(500, 300 * math.sin(wk.time()), 0) end\n"
    "function target:player_input(player, input)\n"
    "  if input.pressed & wk.BUTTON_ATTACK == 0 then return end\n"
    "  local from = wk.eyes(player)\n"
    "  local ray = { from = from, to = from + wk.axes_of(input.view).forward * 999, ignore = player, hitboxes = true, seen_by = player }\n"
    "  if wk.cast(ray).entity == self then self.health = self.health + 1 end\n"
    "end\n";
// clang-format on

typedef struct {
    int64_t due;
    struct sockaddr_in to;
    size_t size;
    uint8_t bytes[1500];
} datagram;

typedef struct {
    char *folder;
    wk_settings *settings;
    wk_server *server;
    wk_connection *client;
    int relay;
    struct sockaddr_in server_address, client_address;
    WK_ARRAY(datagram) held;
    wk_rng rng;
    int64_t now, client_now, delay, jitter;
    int client_pace;
    float loss;
} bench;

static void relay(bench *b) {
    datagram next = {};
    struct sockaddr_in from = {};
    socklen_t size = sizeof from;
    for (ssize_t got;
         (got = recvfrom(b->relay, next.bytes, sizeof next.bytes, MSG_DONTWAIT, (void *)&from, &size)) > 0;) {
        const bool from_server = from.sin_port == b->server_address.sin_port;
        b->client_address = from_server ? b->client_address : from;
        next.to = from_server ? b->client_address : b->server_address;
        next.size = (size_t)got;
        next.due = b->now + b->delay + wk_rng_below(&b->rng, (uint32_t)b->jitter + 1);
        if (wk_rng_between(&b->rng, 0, 1) >= b->loss)
            WK_PUSH(b->held, next);
    }
    size_t kept = 0;
    WK_EACH (each, b->held)
        if (each->due > b->now)
            b->held.items[kept++] = *each;
        else
            sendto(b->relay, each->bytes, each->size, 0, (void *)&each->to, sizeof each->to);
    b->held.count = kept;
}

static const wk_world_view *step(bench *b) {
    b->now += STEP;
    b->client_now += STEP * b->client_pace;
    wk_server_poll(b->server, b->now);
    relay(b);
    wk_connection_poll(b->client, b->client_now);
    relay(b);
    return wk_connection_view(b->client, b->client_now);
}

static void run(bench *b, int64_t duration) {
    for (const int64_t end = b->now + duration; b->now < end;)
        step(b);
}

static void join(bench *b, int port) {
    wk_error err;
    char *address = wk_format("127.0.0.1:%d", port);
    b->client = wk_connection_open(&(wk_connection_options){address, b->settings}, &err);
    free(address);
    assert_ok(b->client, &err);
    while (wk_connection_state(b->client).phase < WK_PLAYING)
        step(b);
    assert_string_equal(wk_connection_state(b->client).reason, "");
    wk_angles view;
    assert_true(wk_connection_turned(b->client, &view));
    run(b, WK_SECOND);
}

typedef struct {
    int days; // For which the server seems to have run.
    bool sideways, target;
} setup;

static bench *start(setup with) {
    bench *b = WK_NEW(bench, 1);
    *b = (bench){.folder = wk_make_scratch(), .settings = wk_settings_create(), .client_pace = 1};
    b->now = with.days * INT64_C(86400) * WK_SECOND;
    setenv("XDG_DATA_HOME", b->folder, 1);
    setenv("XDG_CACHE_HOME", b->folder, 1);
    char *text = wk_format(map, with.sideways ? 0 : -1), *path = wk_write_scratch(b->folder, "lift.map", text);
    free(text);
    free(wk_write_scratch(b->folder, "mod.ini", "name = range\n"));
    free(wk_write_scratch(b->folder, "server/target.lua", with.target ? target_mod : ""));
    wk_error err;
    b->server = wk_server_create(
        &(wk_server_options){path, b->folder, .settings = b->settings, .address = "127.0.0.1", .uptime = b->now}, &err);
    free(path);
    assert_ok(b->server, &err);

    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    b->server_address = own;
    b->server_address.sin_port = htons((uint16_t)wk_server_port(b->server));
    b->relay = socket(AF_INET, SOCK_DGRAM, 0);
    assert_true(b->relay >= 0 && bind(b->relay, (void *)&own, sizeof own) == 0 &&
                getsockname(b->relay, (void *)&own, &(socklen_t){sizeof own}) == 0);
    join(b, ntohs(own.sin_port));
    return b;
}

static void finish(bench *b) {
    assert_int_equal(wk_connection_measure(b->client).undecodable, 0);
    wk_connection_close(b->client);
    wk_server_destroy(b->server);
    wk_settings_destroy(b->settings);
    close(b->relay);
    WK_RELEASE(b->held);
    wk_remove_scratch(b->folder);
    free(b);
}

static void spoil_link(bench *b) {
    b->delay = 75 * WK_MILLISECOND;
    b->jitter = 10 * WK_MILLISECOND;
    b->loss = 0.05f;
    run(b, 4 * WK_SECOND);
}

static const wk_entity *find(const wk_entity *const *entities, const char *classname) {
    while (!wk_is(*entities, classname))
        entities++;
    return *entities;
}

static const wk_entity *true_entity(bench *b, const char *classname) {
    return find(wk_server_entities(b->server, &(size_t){}), classname);
}

static wk_vec3 true_origin(bench *b) {
    return true_entity(b, "player")->origin;
}

static void command(bench *b, const char *line) {
    wk_buffer answer = {};
    assert_true(wk_console_run(wk_server_console(b->server), line, &answer, nullptr));
    wk_buffer_free(&answer);
}

TEST(walking_at_150_ms_with_loss_needs_no_correction) {
    bench *b = start((setup){});
    spoil_link(b);
    const uint64_t corrections = wk_connection_measure(b->client).corrections;
    wk_move_command controls = {.forward = 127};
    wk_connection_control(b->client, &controls);
    run(b, 70 * WK_MILLISECOND);
    assert_true(step(b)->eye.x > 1 && true_origin(b).x == 0);
    wk_vec3 eye = step(b)->eye;
    for (int i = 0; i < 5000; i++) {
        controls.yaw = (int16_t)(controls.yaw + 20);
        controls.buttons = i % 400 == 0 ? WK_MOVE_JUMP : 0;
        controls.left = (int8_t)(i / 100 % 3 * 127 - 127);
        wk_connection_control(b->client, &controls);
        const wk_vec3 next = step(b)->eye;
        assert_true(wk_distance(next, eye) < 700 * wk_seconds(STEP));
        eye = next;
    }
    wk_connection_control(b->client, &(wk_move_command){});
    run(b, 2 * WK_SECOND);
    assert_int_equal(wk_connection_measure(b->client).corrections, corrections);
    assert_true(wk_distance(step(b)->movement.origin, true_origin(b)) < 0.001f);
    finish(b);
}

TEST(sending_commands_faster_does_not_make_a_player_faster) {
    bench *b = start((setup){});
    b->client_pace = 4;
    wk_connection_control(b->client, &(wk_move_command){.forward = 127});
    run(b, WK_SECOND);
    const float before = true_origin(b).x;
    run(b, 10 * WK_SECOND);
    assert_float_equal(true_origin(b).x - before, 10 * WK_PLAYER_SPEED, WK_PLAYER_SPEED / 10.0);
    finish(b);
}

// For six seconds the lift moves at this velocity.
static void ride(bench *b, wk_vec3 velocity) {
    wk_vec3 eye = step(b)->eye;
    int uneven = 0;
    for (int i = 0; i < 1500; i++) {
        const wk_world_view *view = step(b);
        const wk_entity *lift = wk_connection_entity(b->client, (wk_id){view->movement.ground});
        assert_non_null(lift);
        assert_true(wk_distance(view->movement.origin, wk_add(lift->origin, wk_vec(0, 0, 8))) < 0.25f);
        uneven += wk_distance(wk_scale(wk_sub(view->eye, eye), 1 / (float)wk_seconds(STEP)), velocity) > 25;
        eye = view->eye;
    }
    assert_in_range(uneven, 0, 15);
}

static void ride_there_and_back(setup with) {
    bench *b = start(with);
    spoil_link(b);
    command(b, "fire lift");
    const wk_vec3 velocity = with.sideways ? wk_vec(100, 0, 0) : wk_vec(0, 0, 100);
    run(b, WK_SECOND);
    ride(b, velocity);
    run(b, 7 * WK_SECOND);
    ride(b, wk_scale(velocity, -1));
    assert_true(step(b)->time > with.days * 86400.0);
    finish(b);
}

TEST(a_lift_carries_the_view_smoothly) {
    ride_there_and_back((setup){});
    ride_there_and_back((setup){.sideways = true});
}

TEST(motion_is_as_smooth_after_sixty_days) {
    ride_there_and_back((setup){.days = 60});
}

TEST(a_shot_hits_what_the_shooter_saw) {
    bench *b = start((setup){.days = 60, .target = true});
    spoil_link(b);
    enum { SHOTS = 200, STEPS_A_SHOT = 31 };
    for (int i = 0; i < SHOTS * STEPS_A_SHOT; i++) {
        const wk_world_view *view = step(b);
        const wk_angles aim = wk_angles_of(wk_sub(find(view->entities, "target")->origin, view->eye));
        wk_connection_control(b->client, &(wk_move_command){.yaw = wk_move_angle(aim.yaw),
                                                            .buttons = i % STEPS_A_SHOT ? 0 : WK_BUTTON_ATTACK});
    }
    run(b, WK_SECOND);
    assert_int_equal((int)true_entity(b, "target")->health, SHOTS);
    finish(b);
}

TEST(the_buffer_follows_the_jitter) {
    bench *b = start((setup){});
    const float calm = wk_connection_measure(b->client).delay_ms;
    b->jitter = 60 * WK_MILLISECOND;
    run(b, 4 * WK_SECOND);
    assert_true(calm < 60 && wk_connection_measure(b->client).delay_ms > calm + 25);
    b->jitter = 0;
    run(b, 40 * WK_SECOND);
    assert_true(wk_connection_measure(b->client).delay_ms < calm + 5);
    finish(b);
}

static wk_connection_phase after_silence(bench *b, int seconds) {
    for (int i = 0; i < 2 * seconds; i++) {
        relay(b);
        wk_connection_poll(b->client, b->client_now += WK_SECOND / 2);
    }
    return wk_connection_state(b->client).phase;
}

TEST(a_client_waits_out_a_slow_map_change_but_no_other_silence) {
    bench *b = start((setup){});
    command(b, "nextmap");
    assert_int_equal(after_silence(b, 100), WK_PLAYING);
    run(b, 2 * WK_SECOND);
    assert_int_equal(after_silence(b, 9), WK_PLAYING);
    assert_int_equal(after_silence(b, 3), WK_CLOSED);
    finish(b);
}

RUN_TESTS(cmocka_unit_test(a_client_waits_out_a_slow_map_change_but_no_other_silence),
          cmocka_unit_test(walking_at_150_ms_with_loss_needs_no_correction),
          cmocka_unit_test(sending_commands_faster_does_not_make_a_player_faster),
          cmocka_unit_test(a_lift_carries_the_view_smoothly), cmocka_unit_test(motion_is_as_smooth_after_sixty_days),
          cmocka_unit_test(a_shot_hits_what_the_shooter_saw), cmocka_unit_test(the_buffer_follows_the_jitter))
