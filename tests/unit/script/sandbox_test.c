#include "script/sandbox.h"

#include "support/test.h"

#include <lualib.h>
#include <string.h>

static int run_source(lua_State *lua) {
    const char *source = lua_touserdata(lua, 1);
    wk_lua_load(lua, "trial.lua", source, strlen(source));
    lua_call(lua, 0, 0);
    return 0;
}

/// The script must fail with this message, and the sandbox must work afterwards.
static void assert_stopped(const char *source, int milliseconds, const char *message) {
    wk_sandbox *sandbox = wk_sandbox_create((wk_sandbox_limits){.memory = 8 << 20, .milliseconds = milliseconds});
    wk_error err;
    if (wk_sandbox_call(sandbox, run_source, (void *)source, &err))
        fail_msg("ran to its end: %s", source);
    assert_contains(err.text, message);
    assert_ok(wk_sandbox_call(sandbox, run_source, (void *)"hoard = nil for _ = 1, 10 do end", &err), &err);
    wk_sandbox_destroy(sandbox);
}

TEST(nothing_outruns_the_time_budget) {
    static const char *const scripts[] = {
        "while true do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end) return 1",
        "xpcall(error, function() while true do end end) return 1",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() pcall(coroutine.wrap(function() while true do end end)) while true do end end)()",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
        ("local c = coroutine.create(function() local x <close> = setmetatable({}, {__close = function() "
         "while true do end end}) coroutine.yield() end) coroutine.resume(c) coroutine.close(c) return 1"),
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() while true do end end}) "
         "while true do end end)()"),
        "string.find(('a'):rep(100), ('a*'):rep(30) .. 'b')",
        "string.gsub(('a'):rep(100), ('a-'):rep(30) .. 'b', '')",
        "for _ in ('('):rep(1e6):gmatch('%b()') do end",
        "while true do string.rep('', math.maxinteger) end",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 62 end}), 1, 0)",
        "table.remove(setmetatable({}, {__len = function() return 1 << 62 end}), 1)",
        "local s, t = ('a'):rep(2e6), {} for i = 1, 1e5 do t[i] = i % 2 == 0 and s or 'a' end table.sort(t) return 1",
    };
    for (size_t i = 0; i < WK_COUNT(scripts); i++)
        assert_stopped(scripts[i], 30, "trial.lua:1: script ran for more than its 30 ms");
}

TEST(memory_is_bounded) {
    assert_stopped("hoard = {}\nwhile true do hoard[#hoard + 1] = {} end", 60000, "trial.lua:2: script holds more");
    assert_stopped("local s = 'x' while true do s = s .. s end", 60000, "8 MB of memory");
    assert_stopped("string.rep('x', 1 << 30)", 60000, "trial.lua:1: script asked for more than its 8 MB of memory");
    assert_stopped("hoard = {} while true do pcall(function() hoard = {hoard} end) end", 30, "than its");
    assert_stopped("local function f() return 1 + f() end f()", 60000, "trial.lua:1: ");
    assert_stopped("for _ = 1, 100 do local _ = ('x'):rep(1e6) end error('garbage is free')", 60000, "garbage is free");
}

TEST(scripts_cannot_reach_outside) {
    assert_stopped("error(tostring(io or os or debug or package or load or loadfile or dofile or string.dump))", 60000,
                   "trial.lua:1: nil");
    assert_stopped(LUA_SIGNATURE "T", 60000, "trial.lua: compiled Lua is not accepted");
    assert_stopped("setmetatable({}, {__gc = print})", 60000, "__gc is not allowed");
}

TEST(errors_name_their_line) {
    assert_stopped("\xef\xbb\xbf\r\n\r\nlocal x = nil + 1", 60000, "trial.lua:3: attempt to perform arithmetic");
    assert_stopped("\nerror({})", 60000, "trial.lua:2: error raised with a table value");
    assert_stopped("\nif then", 60000, "trial.lua:2: unexpected symbol");
}

static int run_for_result(lua_State *lua) {
    uint64_t *digest = lua_touserdata(lua, 1);
    if (luaL_loadfile(lua, "tests/unit/script/library_trial.lua") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 1);
    *digest = lua_tointeger(lua, -1);
    return 0;
}

TEST(the_stand_ins_agree_with_the_real_library) {
    uint64_t expected = 0, got = 0;
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    lua_pushlightuserdata(plain, &expected);
    run_for_result(plain);
    lua_close(plain);

    wk_sandbox *sandbox = wk_sandbox_create((wk_sandbox_limits){.memory = 8 << 20, .milliseconds = 60000});
    wk_error err;
    assert_ok(wk_sandbox_call(sandbox, run_for_result, &got, &err), &err);
    wk_sandbox_destroy(sandbox);
    assert_int_not_equal(expected, 0);
    assert_int_equal(got, expected);
}

RUN_TESTS(cmocka_unit_test(nothing_outruns_the_time_budget), cmocka_unit_test(memory_is_bounded),
          cmocka_unit_test(scripts_cannot_reach_outside), cmocka_unit_test(errors_name_their_line),
          cmocka_unit_test(the_stand_ins_agree_with_the_real_library))
