// The globals that a script starts with.
#include "script/guards.h"

#include <lualib.h>

void wk_lua_guard(lua_State *lua, const char *name, lua_CFunction guard) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, guard, 1);
    lua_setfield(lua, -2, name);
}

/// A direct call keeps the function's name and the caller's line in its complaints about arguments.
int wk_lua_call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int print_to_log(lua_State *lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, ' ');
        luaL_tolstring(lua, i, nullptr);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    wk_lua_log(lua, WK_INFO, lua_tostring(lua, -1));
    return 0;
}

/// Lua runs finalizers with hooks off. It marks an object for one only here, so adding __gc later has no effect.
static int set_metatable(lua_State *lua) {
    lua_settop(lua, 2);
    lua_pushliteral(lua, "__gc");
    luaL_argcheck(lua, !lua_istable(lua, 2) || lua_rawget(lua, 2) == LUA_TNIL, 2, "__gc is not allowed");
    return wk_lua_call_original(lua);
}

/// The handler of an error that the hook raised would run with hooks off, so it is skipped for that error.
static int handle_unless_interrupted(lua_State *lua) {
    if (wk_lua_over_budget(lua))
        return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

static int protected_call(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_interrupted, 1);
    lua_replace(lua, 2);
    return wk_lua_call_original(lua);
}

static int collect_garbage(lua_State *lua) {
    luaL_checkoption(lua, 1, "collect", (const char *const[]){"collect", "count", nullptr});
    return wk_lua_call_original(lua);
}

static void remove_field(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

static void guard_globals(lua_State *lua) {
    const char *const unsafe[] = {"dofile", "load", "loadfile", "warn"};
    for (size_t i = 0; i < WK_COUNT(unsafe); i++)
        remove_field(lua, unsafe[i]);
    wk_lua_guard(lua, "print", print_to_log);
    wk_lua_guard(lua, "setmetatable", set_metatable);
    wk_lua_guard(lua, "xpcall", protected_call);
    wk_lua_guard(lua, "collectgarbage", collect_garbage);
}

/// Procedural art must come out the same on every machine.
static void seed_random(lua_State *lua) {
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
}

void wk_lua_open_library(lua_State *lua) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*adjust)(lua_State *lua);
    } libraries[] = {
        {LUA_GNAME, luaopen_base, guard_globals},
        {LUA_STRLIBNAME, luaopen_string, wk_lua_guard_strings},
        {LUA_TABLIBNAME, luaopen_table, wk_lua_guard_tables},
        {LUA_COLIBNAME, luaopen_coroutine, wk_lua_guard_coroutines},
        {LUA_MATHLIBNAME, luaopen_math, seed_random},
        {LUA_UTF8LIBNAME, luaopen_utf8, nullptr},
    };
    for (size_t i = 0; i < WK_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].open, true);
        if (libraries[i].adjust)
            libraries[i].adjust(lua);
        lua_pop(lua, 1);
    }
}
