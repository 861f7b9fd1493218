// Hooks belong to one coroutine each, so the sandbox has to follow every switch.
#include "script/guards.h"

static int finish_body(lua_State *lua, int status, lua_KContext) {
    return status == LUA_OK || status == LUA_YIELD ? lua_gettop(lua) : lua_error(lua);
}

/// A coroutine killed from the hook would keep its hooks off, and closing it runs __close. A pcall turns them on.
static int run_body(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return finish_body(lua, lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_body), 0);
}

static int create(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_settop(lua, 1);
    lua_pushcclosure(lua, run_body, 1);
    lua_newthread(lua);
    lua_insert(lua, 1);
    lua_xmove(lua, lua_tothread(lua, 1), 1);
    return 1;
}

/// Guards resume and close, which both run code in the coroutine that is their first argument.
static int enter(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_rotate(lua, 2, 2); // The coroutine stays at index 1, so it outlives its time as the running one.
    wk_lua_set_running(lua_tothread(lua, 1));
    const int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0);
    wk_lua_set_running(lua);
    return status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

/// Upvalues: the original resume, and the coroutine.
static int resume_wrapped(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    const int results = enter(lua);
    return lua_toboolean(lua, 2) ? results - 1 : lua_error(lua);
}

static int wrap(lua_State *lua) {
    create(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, -2);
    lua_pushcclosure(lua, resume_wrapped, 2);
    return 1;
}

void wk_lua_guard_coroutines(lua_State *lua) {
    lua_getfield(lua, -1, "resume");
    lua_pushcclosure(lua, wrap, 1);
    lua_setfield(lua, -2, "wrap");
    wk_lua_guard(lua, "create", create);
    wk_lua_guard(lua, "resume", enter);
    wk_lua_guard(lua, "close", enter);
}
