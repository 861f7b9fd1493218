#include "binding/options.h"

#include "base/text.h"
#include "binding/binding.h"

enum { LONGEST_NAME = 63 };

static void keep_top(lua_State *lua) {
    if (wk_binding_of(lua)->declared.finished)
        luaL_error(lua, "declare this while the script loads, not in a callback");
    luaL_ref(lua, LUA_REGISTRYINDEX);
}

void *wk_lua_keep(lua_State *lua, size_t count, size_t size) {
    void *block = memset(lua_newuserdatauv(lua, count * size, 0), 0, count * size);
    keep_top(lua);
    return block;
}

const char *wk_lua_keep_text(lua_State *lua, int index, const char *what) {
    const char *text = nullptr;
    lua_pushvalue(lua, index);
    wk_lua_read(lua, lua_gettop(lua), &wk_lua_string, what, &text);
    keep_top(lua);
    return text;
}

const char *wk_lua_keep_name(lua_State *lua, int index, const char *what) {
    const char *name = wk_lua_keep_text(lua, index, what);
    if (!wk_is_mod_name(name) || strchr(name, '-') || strlen(name) > LONGEST_NAME)
        luaL_error(lua, "%s: expected up to %d letters, digits and '_', got \"%s\"", what, LONGEST_NAME, name);
    return name;
}

static void check_option(lua_State *lua, const char *what, const char *key, const char *const *known) {
    wk_near_miss search = {.wanted = key};
    for (; *known; known++) {
        if (strcmp(*known, key) == 0)
            return;
        wk_near_miss_offer(&search, *known);
    }
    const char *hint = search.best ? lua_pushfstring(lua, "; did you mean '%s'?", search.best) : "";
    luaL_error(lua, "%s: unknown option '%s'%s", what, key, hint);
}

void wk_lua_check_options(lua_State *lua, int table, const char *what, const char *const *known) {
    luaL_checktype(lua, table, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            check_option(lua, what, lua_tostring(lua, -2), known);
}

void wk_lua_option(lua_State *lua, int table, const char *name, const wk_lua_type *type, void *value) {
    const int top = lua_gettop(lua);
    if (lua_getfield(lua, table, name) != LUA_TNIL && type == &wk_lua_string)
        *(const char **)value = wk_lua_keep_text(lua, top + 1, name);
    else
        wk_lua_read_optional(lua, top + 1, type, name, value);
    lua_settop(lua, top);
}
