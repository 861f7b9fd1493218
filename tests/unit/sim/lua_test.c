// Lua classes in a real world.
#include "rig.h"

#include "base/clock.h"
#include "game/stock.h"
#include "server_mod/server_mod.h"

typedef struct {
    char *folder;
    wk_server_mod *mod;
    rig *r;
    int64_t now;
} scripted;

static void save(const scripted *s, const char *name, const char *text) {
    free(wk_write_scratch(s->folder, name, text));
}

static scripted write_mod(const char *script) {
    scripted s = {.folder = wk_make_scratch()};
    save(&s, "mod.ini", "\xef\xbb\xbf[Mod]\r\nName = trial\r\n");
    save(&s, "server/main.lua", script);
    return s;
}

static scripted start(const char *script, const char *entities) {
    scripted s = write_mod(script);
    wk_error err;
    s.mod = wk_server_mod_open(s.folder, &wk_stock_game, &err);
    assert_ok(s.mod, &err);
    size_t count = 0;
    const wk_mod *const *list = wk_server_mod_list(s.mod, &count);
    s.r = rig_open(list[count - 1], entities);
    wk_server_mod_attach(s.mod, s.r->world, s.r->console);
    return s;
}

static void finish(scripted *s, int errors) {
    char *expected = wk_format("\"errors\": %d}", errors);
    assert_contains(rig_command(s->r, "mod"), expected);
    free(expected);
    rig_close(s->r);
    wk_server_mod_close(s->mod);
    wk_remove_scratch(s->folder);
}

static bool reload(scripted *s, const char *script) {
    save(s, "server/main.lua", script);
    bool reloaded = false;
    for (int i = 0; i < 3; i++)
        reloaded |= wk_server_mod_poll(s->mod, s->now += WK_SECOND);
    return reloaded;
}

static double number(const scripted *s, const char *name, const char *field) {
    return wk_get_number(rig_find(s->r, name), field);
}

TEST(the_api_behaves_as_documented) {
    wk_buffer script = {};
    wk_error err;
    assert_ok(wk_read_text("tests/unit/sim/api_trial.lua", 1 << 20, &script, &err), &err);
    scripted s = start(wk_buffer_text(&script), ENTITY(trial, KEY(targetname, "subject") KEY(count, "7")));
    rig_join(s.r);
    assert_string_equal(rig_command(s.r, "trial_run some words"), "passed with some words\n");
    rig_run(s.r, 1);
    assert_string_equal(rig_command(s.r, "trial_later"), "passed\n");
    assert_contains(wk_buffer_text(&s.r->heard), "news hello 3");
    wk_buffer_free(&script);
    finish(&s, 0);
}

TEST(a_class_extends_a_stock_one) {
    scripted s = start("local sky = wk.class('env_skybox', { extends = 'env_skybox', wk.int { 'uses' } })\n"
                       "function sky:use(use) self.uses = self.uses + 1; self:base_use(use) end",
                       ENTITY(env_skybox, KEY(targetname, "sky")));
    rig_command(s.r, "fire sky");
    rig_tick(s.r);
    assert_near(number(&s, "sky", "uses"), 1, 0);
    assert_near(number(&s, "sky", "on"), 0, 0);
    finish(&s, 0);
}

TEST(client_messages_are_checked_before_a_script_sees_them) {
    scripted s = start("wk.class('dial', { wk.int { 'value' }, wk.entity { 'by' },\n"
                       "  wk.message('turn', { flags = wk.TO_SERVER, wk.int { 'to', min = 1, max = 9 } }) })\n"
                       "wk.on('turn', function(dial, data, sender) dial.value, dial.by = data.to, sender end)",
                       ENTITY(dial, KEY(targetname, "dial")));
    const wk_id player = rig_join(s.r), dial = rig_find(s.r, "dial")->id;
    rig_tick(s.r);
    assert_true(rig_send(s.r, player, "turn", &dial, 1, "to=4"));
    assert_near(number(&s, "dial", "value"), 4, 0);
    assert_int_equal(wk_get_id(rig_find(s.r, "dial"), "by").bits, player.bits);
    finish(&s, 0);
}

#define COUNTERS ENTITY(counter, KEY(targetname, "a")) ENTITY(counter, KEY(targetname, "b") KEY(step, "10"))
#define COUNTER(fields, tick) "local c = wk.class('counter', {" fields "})\nfunction c:tick() " tick " end"

TEST(one_entitys_error_spares_the_others) {
    scripted s = start(COUNTER("wk.int { 'n' }", "assert(self.targetname ~= 'a'); self.n = self.n + 1"), COUNTERS);
    rig_tick(s.r);
    rig_tick(s.r);
    assert_near(number(&s, "b", "n"), 2, 0);
    finish(&s, 2);
}

TEST(a_runaway_callback_is_switched_off) {
    scripted s =
        start(COUNTER("wk.int { 'n' }", "while true do pcall(wk.fire, 'b') end") "\nfunction c:think() self.n = 5 end",
              COUNTERS);
    wk_think_in(rig_find(s.r, "a"), 0.5f);
    rig_run(s.r, 1);
    assert_near(number(&s, "a", "n"), 5, 0);
    finish(&s, 1);
}

TEST(reloading_keeps_values_by_name_and_survives_broken_edits) {
    scripted s = start(COUNTER("wk.string { 'old' }, wk.int { 'n' }", "self.n = self.n + 1"), COUNTERS);
    rig_tick(s.r);
    assert_true(reload(&s, COUNTER("wk.int { 'step', key = true, init = 2 }, wk.vec3 { 'v' }, wk.float { 'n' }",
                                   "self.n = self.n + self.step")));
    rig_tick(s.r);
    assert_near(number(&s, "a", "n"), 3, 0);
    assert_near(number(&s, "b", "n"), 11, 0);

    assert_false(reload(&s, "this is not Lua"));
    assert_false(reload(&s, "while true do end"));
    assert_false(reload(&s, "wk.class('counter', { extends = 'nothing' })"));
    rig_tick(s.r);
    assert_near(number(&s, "a", "n"), 5, 0);
    finish(&s, 0);
}

TEST(mistakes_in_declarations_name_their_line) {
    static const char *const cases[][2] = {
        {"\nwk.clas('a')", "server/main.lua:2: there is no wk.clas on the server; did you mean wk.class?"},
        {"wk.float { 'a', nett = true }", ":1: a: unknown option 'nett'; did you mean 'net'?"},
        {"wk.float { 'a b' }", ":1: the field's name: expected"},
        {"wk.float { 'a', min = 5 }", ":1: a: give a range"},
        {"wk.class('a', { 'speed' })", ":1: a: item 1 is string"},
        {"wk.class('a', { scope = 99 })", ":1: scope: expected wk.Scope, got 99"},
        {"wk.class('a') wk.class('A')", ":1: class A is declared twice"},
        {"wk.class('a').tick = 5", "a.tick must be a function"},
        {"wk.spawn('a', { 0, 0, 0 })", ":1: there is no game yet"},
        {"require 'server.main'", ":1: server/main.lua requires itself"},
        {"require '../mod.ini'", ":1: the server has no script"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        const scripted s = write_mod(cases[i][0]);
        wk_error err;
        assert_null(wk_server_mod_open(s.folder, &wk_stock_game, &err));
        assert_contains(err.text, cases[i][1]);
        wk_remove_scratch(s.folder);
    }
}

RUN_TESTS(cmocka_unit_test(the_api_behaves_as_documented), cmocka_unit_test(a_class_extends_a_stock_one),
          cmocka_unit_test(client_messages_are_checked_before_a_script_sees_them),
          cmocka_unit_test(one_entitys_error_spares_the_others), cmocka_unit_test(a_runaway_callback_is_switched_off),
          cmocka_unit_test(reloading_keeps_values_by_name_and_survives_broken_edits),
          cmocka_unit_test(mistakes_in_declarations_name_their_line))
