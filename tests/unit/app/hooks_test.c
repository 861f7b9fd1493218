// The client API, through hooks of the test's own on a real server and client.
#include "app/client.h"
#include "base/clock.h"
#include "base/text.h"
#include "host/server.h"
#include "support/test.h"

#include <stdio.h>

#define STEP (10 * WK_MILLISECOND)
#define MAP                                                                                                   \
    "{\"classname\" \"worldspawn\" {\n"                                                                       \
    "(-512 0 0) (-512 1 0) (-512 0 1) concrete 0 0 0 1 1\n(512 0 0) (512 0 1) (512 1 0) concrete 0 0 0 1 1\n" \
    "(0 -512 0) (0 -512 1) (1 -512 0) concrete 0 0 0 1 1\n(0 512 0) (1 512 0) (0 512 1) concrete 0 0 0 1 1\n" \
    "(0 0 -16) (1 0 -16) (0 1 -16) concrete 0 0 0 1 1\n(0 0 0) (0 1 0) (1 0 0) concrete 0 0 0 1 1\n}}\n"      \
    "{\"classname\" \"info_player_start\" \"origin\" \"0 0 36\"}\n"                                           \
    "{\"classname\" \"env_skybox\" \"targetname\" \"sky\" \"skyset\" \"day\" \"starton\" \"0\"}\n"

enum { WIDTH = 320, HEIGHT = 240 };

typedef struct rig {
    char *folder;
    wk_settings *settings;
    wk_server *server;
    wk_client *client;
    int64_t now;
    wk_client_hooks hooks;

    void (*draw)(wk_client *client);
    wk_buffer heard;
} rig;

static void step(rig *test) {
    test->now += STEP;
    wk_server_poll(test->server, test->now);
    wk_client_step(test->client, test->now);
}

#define STEP_UNTIL(test, condition)                                  \
    for (const int64_t since = wk_now(); !(condition); step(test)) { \
        assert_true(wk_now() - since < 120 * WK_SECOND);             \
        wk_sleep(WK_MILLISECOND);                                    \
    }
#define STEP_UNTIL_HEARD(test, part) STEP_UNTIL(test, strstr(wk_buffer_text(&(test)->heard), part))

static void run(wk_console *console, const char *line) {
    wk_buffer answer = {};
    wk_error err;
    assert_ok(wk_console_run(console, line, &answer, &err), &err);
    wk_buffer_free(&answer);
}

// Fewer fields than the server's message, in another order, and one that it lacks.
typedef struct {
    const char *absent, *text;
} speech;

static const wk_message chat = {"chat", .size = sizeof(speech),
                                .fields = WK_FIELDS(WK_FIELD(speech, absent, 0), WK_FIELD(speech, text, 0))};

static void on_chat(wk_client *client, void *state, const wk_entity *entity, const void *data) {
    const speech *said = data;
    assert_true(wk_local_player(client) && !entity);
    wk_print(&((rig *)state)->heard, "[chat %s%s]", said->absent, said->text);
}

static void on_start(wk_client *client, void *state) {
    wk_bind(client, "wave", "k space", "Wave");
    wk_watch_field(client, "env_skybox", "on");
    wk_print(&((rig *)state)->heard, "[start]");
}

static void on_stop(wk_client *, void *state) {
    wk_print(&((rig *)state)->heard, "[stop]");
}

static void on_changed(wk_client *client, void *state, const wk_entity *entity, const char *field) {
    wk_print(&((rig *)state)->heard, "[%s.%s=%s]", entity->targetname, field, wk_field_text(client, entity, field));
}

static bool on_action(wk_client *client, void *state, const char *action, bool down) {
    if (down)
        wk_print(&((rig *)state)->heard, "[%s]", action);
    if (down && wk_same(action, "use"))
        wk_prompt(client, "Name");
    return wk_same(action, "wave");
}

static void on_answer(wk_client *client, void *, const char *text) {
    wk_message say = chat;
    say.name = "say";
    assert_true(wk_send_to_server(client, &say, nullptr, 0, &(speech){"", text}));
    assert_false(wk_send_to_server(client, &chat, nullptr, 0, nullptr));
}

static void on_draw(wk_client *client, void *state) {
    const rig *test = state;
    if (test->draw)
        test->draw(client);
}

static void install(rig *test) {
    wk_client_set_mods(test->client, (const wk_client_hooks *[]){&test->hooks}, 1);
    step(test);
}

static int set_up(void **state) {
    static const wk_handler handlers[] = {{&chat, on_chat}, {}};
    rig *test = *state = WK_NEW(rig, 1);
    test->folder = wk_make_scratch();
    test->settings = wk_settings_create();
    char *map = wk_write_scratch(test->folder, "floor.map", MAP), address[32];
    wk_error err;
    test->server =
        wk_server_create(&(wk_server_options){map, .settings = test->settings, .address = "127.0.0.1"}, &err);
    assert_ok(test->server, &err);
    test->client = wk_client_create(
        &(wk_client_options){test->settings, .width = WIDTH, .height = HEIGHT, .headless = true}, &err);
    snprintf(address, sizeof address, "127.0.0.1:%d", wk_server_port(test->server));
    assert_ok(test->client && wk_client_connect(test->client, address, nullptr, &err), &err);
    STEP_UNTIL(test, wk_client_state(test->client).phase == WK_CLIENT_PLAYING);
    test->hooks = (wk_client_hooks){"crosshair",         .user = test,          .handlers = handlers,
                                    .start = on_start,   .stop = on_stop,       .draw = on_draw,
                                    .action = on_action, .changed = on_changed, .answer = on_answer};
    install(test);
    free(map);
    return 0;
}

static int tear_down(void **state) {
    rig *test = *state;
    wk_client_destroy(test->client);
    wk_server_destroy(test->server);
    wk_settings_destroy(test->settings);
    wk_remove_scratch(test->folder);
    wk_buffer_free(&test->heard);
    free(test);
    return 0;
}

TEST(a_watched_field_is_reported_at_once_and_when_it_changes) {
    rig *test = *state;
    run(wk_server_console(test->server), "fire sky");
    STEP_UNTIL_HEARD(test, "[sky.on=1]");
    assert_string_equal(wk_buffer_text(&test->heard), "[start][sky.on=0][sky.on=1]");
}

TEST(a_prompts_answer_goes_round_as_messages_matched_by_field_name) {
    rig *test = *state;
    wk_console *console = wk_client_console(test->client);
    run(console, "key e");
    run(console, "key k");
    run(console, "type gr\u00fc\u00df");
    run(console, "key enter");
    STEP_UNTIL_HEARD(test, "[chat gr\u00fc\u00df]");
    assert_null(strstr(wk_buffer_text(&test->heard), "[wave]"));
}

TEST(a_press_that_is_taken_goes_no_further) {
    rig *test = *state;
    run(wk_client_console(test->client), "key space down");
    assert_true(wk_held(test->client, "wave"));
    assert_false(wk_held(test->client, "jump"));
    wk_client_event(test->client, &(wk_event){WK_EVENT_FOCUS_LOST});
    assert_false(wk_held(test->client, "wave"));
}

TEST(a_part_runs_only_while_its_class_is_there_and_takes_its_keys_with_it) {
    rig *test = *state;
    wk_client_set_mods(test->client, nullptr, 0);
    assert_null(wk_bindings_find(wk_client_bindings(test->client), "wave"));
    test->hooks.requires = "unit";
    install(test);
    assert_true(wk_ends_with(wk_buffer_text(&test->heard), "[stop]"));
    test->hooks.requires = "env_skybox";
    install(test);
    assert_contains(wk_buffer_text(&test->heard), "[stop][start]");
}

static wk_color drawn_at(rig *test, void (*draw)(wk_client *client), int x, int y) {
    test->draw = draw;
    const wk_frame *frame = wk_client_draw_settled(test->client);
    return frame->pixels[y * frame->stride + x];
}

// It faces the player, and reaches down through the floor.
static void draw_wall(wk_client *client, wk_tri_style style, wk_color color) {
    const wk_vec3 corners[] = {{300, 100, -100}, {300, -100, -100}, {300, -100, 150}, {300, 100, 150}};
    const bool strip = style.primitive == WK_TRIANGLE_STRIP;
    wk_tri_begin(client, style);
    wk_tri_color(client, color);
    for (int i = 0; i < 4; i++)
        wk_tri_vertex(client, corners[strip && i > 1 ? 5 - i : i], 0, 0);
    wk_tri_end(client);
}

static void draw_solid(wk_client *client) {
    wk_set_camera(client, wk_vec(100, 0, 64), (wk_angles){}, 90);
    draw_wall(client, (wk_tri_style){.primitive = WK_TRIANGLE_STRIP, .cull = WK_CULL_BACK}, (wk_color){200, 0, 0, 255});
}

static void draw_culled(wk_client *client) {
    draw_wall(client, (wk_tri_style){.primitive = WK_QUADS, .cull = WK_CULL_FRONT}, (wk_color){200, 0, 0, 255});
}

static void draw_added(wk_client *client) {
    draw_wall(client, (wk_tri_style){.primitive = WK_TRIANGLE_FAN, .blend = WK_BLEND_ADD}, (wk_color){0, 200, 0, 128});
}

static bool is_wall(wk_color color) {
    return color.r > 190 && color.g < 10;
}

TEST(triangles_are_culled_blended_and_hidden_by_the_world) {
    rig *test = *state;
    assert_true(is_wall(drawn_at(test, draw_solid, WIDTH / 2 - 70, HEIGHT / 2 - 60)));
    assert_true(is_wall(drawn_at(test, draw_solid, WIDTH / 2 + 70, HEIGHT / 2 + 40)));
    assert_false(is_wall(drawn_at(test, draw_solid, WIDTH / 2, HEIGHT / 2 + 70)));
    const wk_color behind = drawn_at(test, draw_culled, WIDTH / 2, HEIGHT / 2 - 20);
    assert_false(is_wall(behind));
    const wk_color added = drawn_at(test, draw_added, WIDTH / 2, HEIGHT / 2 - 20);
    assert_int_equal(added.r, behind.r);
    assert_in_range(added.g, WK_MIN(behind.g + 96, 255), behind.g + 104);
}

static void draw_corner(wk_client *client) {
    const wk_point size = wk_hud_size(client);
    wk_hud_rect(client, (wk_rect){size.x / 2, size.y / 2, size.x / 2, size.y / 2}, 0, (wk_color){200, 0, 0, 255});
}

TEST(the_hud_scales_with_the_picture_and_projection_agrees_with_picking) {
    rig *test = *state;
    for (int scale = 1; scale <= 4; scale += 3) {
        wk_client_resize(test->client, WIDTH * scale, HEIGHT * scale);
        assert_true(is_wall(drawn_at(test, draw_corner, WIDTH * scale / 2, HEIGHT * scale / 2)));
        assert_false(is_wall(drawn_at(test, draw_corner, WIDTH * scale / 2 - 1, HEIGHT * scale / 2)));
        const wk_vec3 spot = {150, 40, 0};
        const wk_picked picked = wk_pick(test->client, wk_project(test->client, spot).at);
        assert_true(picked.hit && !picked.entity && wk_distance(picked.position, spot) < 3);
    }
}

TEST(a_box_is_clear_above_the_floor_and_not_in_it) {
    const rig *test = *state;
    assert_true(wk_client_is_clear(test->client, wk_vec(100, 100, 1), wk_vec(200, 200, 50)));
    assert_false(wk_client_is_clear(test->client, wk_vec(100, 100, -1), wk_vec(200, 200, 50)));
}

static void draw_nothing(wk_client *client) {
    wk_set_camera(client, wk_vec(100, 0, 64), (wk_angles){}, 90);
}

static bool puff_shows_after(rig *test, double seconds) {
    wk_client_particles(test->client,
                        &(wk_particles){{200, 0, 64}, .count = 16, .life = 2, .size = 40, .color = {200, 0, 0, 255}});
    const double added = wk_client_time(test->client);
    STEP_UNTIL(test, wk_client_time(test->client) > added + seconds);
    const wk_color middle = drawn_at(test, draw_nothing, WIDTH / 2, HEIGHT / 2);
    return middle.r > middle.g + 60;
}

TEST(an_effect_runs_its_course_though_no_frame_shows_it) {
    assert_false(puff_shows_after(*state, 3));
    assert_true(puff_shows_after(*state, 0.5));
}

static void draw_nonsense(wk_client *client) {
    const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 0, -1, 1e-40f, 50};
    for (size_t i = 0; i < WK_COUNT(odd) * WK_COUNT(odd); i++) {
        const float a = odd[i % WK_COUNT(odd)], b = odd[i / WK_COUNT(odd)];
        const wk_rect rect = {a, b, b, a};
        const wk_vec3 point = {a, b, a};
        const wk_color color = {1, 2, 3, 4};
        wk_hud_rect(client, rect, a, color);
        wk_hud_rect(client, (wk_rect){0, 0, a, a}, b, color);
        wk_hud_frame(client, rect, b, color);
        wk_hud_line(client, (wk_point){a, a}, (wk_point){b, b}, a, color);
        wk_hud_text(client, (wk_point){a, b}, "a\xff b\n", (wk_text_style){a, color, 7, 9, b, true});
        wk_hud_image(client, rect, "../../nowhere", color);
        wk_hud_terrain(client, rect, color, color);
        wk_tri_begin(client, (wk_tri_style){"", (wk_primitive)i, (wk_blend)(i % 5), (wk_cull)i});
        for (int corner = 0; corner < 4; corner++)
            wk_tri_vertex(client, wk_vec(a, b, (float)corner), a, b);
        wk_draw_prop(client, (wk_prop){"nowhere.obj", point, {a, b, a}, b});
        wk_client_sound(client, (wk_sound){"nowhere.wav", point, a, b, a});
        wk_client_particles(client, &(wk_particles){point, point, a, 9, b, a, b, a, b});
        wk_pick(client, (wk_point){a, b});
        wk_client_terrain_z(client, point);
        wk_client_is_clear(client, point, wk_vec(b, a, 1));
        wk_set_camera(client, point, (wk_angles){a, b, a}, b);
    }
    wk_reset_camera(client);
    for (int i = 0; i < 1000000; i++) {
        wk_tri_vertex(client, wk_vec(-100, 0, 0), 0, 0);
        wk_hud_rect(client, (wk_rect){0, 0, 1, 1}, 0, (wk_color){1, 1, 1, 1});
    }
}

TEST(nonsense_and_floods_from_a_mod_do_no_harm) {
    rig *test = *state;
    drawn_at(test, draw_nonsense, 0, 0);
    step(test);
    assert_true(is_wall(drawn_at(test, draw_corner, WIDTH - 1, HEIGHT - 1)));
}

#define ON_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
RUN_TESTS(ON_RIG(a_watched_field_is_reported_at_once_and_when_it_changes),
          ON_RIG(a_prompts_answer_goes_round_as_messages_matched_by_field_name),
          ON_RIG(a_press_that_is_taken_goes_no_further),
          ON_RIG(a_part_runs_only_while_its_class_is_there_and_takes_its_keys_with_it),
          ON_RIG(triangles_are_culled_blended_and_hidden_by_the_world),
          ON_RIG(the_hud_scales_with_the_picture_and_projection_agrees_with_picking),
          ON_RIG(a_box_is_clear_above_the_floor_and_not_in_it),
          ON_RIG(an_effect_runs_its_course_though_no_frame_shows_it), ON_RIG(nonsense_and_floods_from_a_mod_do_no_harm))
