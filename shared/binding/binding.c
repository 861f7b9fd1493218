// Making a binding: the `wk` table, `require`, and running the scripts.
#include "binding/binding.h"

#include "base/text.h"

typedef struct {
    wk_binding *binding;
    const wk_script_files *files;
    wk_buffer text; // Lives here because a Lua error would leak it.
} loading;

wk_binding *wk_binding_of(lua_State *lua) {
    return wk_lua_owner(lua);
}

void *wk_lua_host(lua_State *lua) {
    void *host = wk_binding_of(lua)->host;
    if (!host)
        luaL_error(lua, "there is no game yet; call this from a callback, not while the script loads");
    return host;
}

const wk_lua_type *wk_lua_find_type(lua_State *lua, const char *name) {
    const wk_lua_type *const *type = wk_binding_of(lua)->side->api->types;
    while (*type && strcmp((*type)->name, name) != 0)
        type++;
    if (!*type)
        luaL_error(lua, "the API has no type %s", name);
    return *type;
}

static const char *side_name(lua_State *lua) {
    return wk_binding_of(lua)->side->api->side == WK_SIDE_SERVER ? "server" : "client";
}

static int refuse_unknown_name(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    wk_near_miss search = {.wanted = luaL_checkstring(lua, 2)};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        wk_lua_check_time(lua);
        if (lua_type(lua, -2) == LUA_TSTRING)
            wk_near_miss_offer(&search, lua_tostring(lua, -2));
    }
    const char *hint = search.best ? lua_pushfstring(lua, "; did you mean wk.%s?", search.best) : "";
    return luaL_error(lua, "there is no wk.%s on the %s%s", search.wanted, side_name(lua), hint);
}

static int warn(lua_State *lua) {
    const char *text = luaL_checkstring(lua, 1);
    luaL_where(lua, 1);
    wk_lua_log(lua, WK_WARNING, lua_pushfstring(lua, "%s%s", lua_tostring(lua, -1), text));
    return 0;
}

static void add_function(lua_State *lua, const wk_lua_function *function) {
    lua_pushcfunction(lua, function->call);
    lua_setfield(lua, -2, function->name);
    if (!function->method_of)
        return;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, function->method_of);
    lua_pushcfunction(lua, function->call);
    lua_setfield(lua, -2, function->name);
    lua_pop(lua, 1);
}

static void open_api(lua_State *lua, const wk_lua_side *side) {
    wk_lua_open_values(lua);
    wk_lua_open_entities(lua);
    lua_newtable(lua);
    for (const wk_lua_function *function = side->api->functions; function->name; function++)
        add_function(lua, function);
    for (const wk_lua_type *const *type = side->api->types; *type; type++) {
        for (const wk_lua_constant *constant = (*type)->constants; constant && constant->name; constant++) {
            lua_pushinteger(lua, constant->value);
            lua_setfield(lua, -2, constant->name);
        }
    }
    luaL_setfuncs(lua, side->functions, 0);
    wk_lua_open_declarations(lua);
    lua_pushcfunction(lua, warn);
    lua_setfield(lua, -2, "warn");
    lua_pushstring(lua, side_name(lua));
    lua_setfield(lua, -2, "side");

    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_unknown_name);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "wk");
}

/// Upvalues: the scripts that have not started, and the results of those that have ended, both by file name.
static int require_script(lua_State *lua) {
    const char *module = luaL_checkstring(lua, 1);
    const char *name =
        wk_ends_with(module, ".lua") ? module : lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, module, ".", "/"));
    if (lua_getfield(lua, lua_upvalueindex(2), name) != LUA_TNIL)
        return 1;
    if (lua_getfield(lua, lua_upvalueindex(1), name) == LUA_TBOOLEAN)
        luaL_error(lua, "%s requires itself, or failed earlier", name);
    if (lua_isnil(lua, -1))
        luaL_error(lua, "the %s has no script %s", side_name(lua), name);
    lua_pushboolean(lua, false);
    lua_setfield(lua, lua_upvalueindex(1), name);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(2), name);
    return 1;
}

static int load_scripts(lua_State *lua) {
    loading *job = lua_touserdata(lua, 1);
    open_api(lua, job->binding->side);
    lua_newtable(lua);
    WK_EACH (file, *job->files) {
        wk_error err;
        if (!wk_read_text(file->path, WK_SCRIPT_MAX_BYTES, &job->text, &err))
            luaL_error(lua, "%s", err.text);
        wk_lua_load(lua, file->name, job->text.data, job->text.size);
        lua_setfield(lua, -2, file->name);
        wk_lua_check_time(lua);
    }
    lua_newtable(lua);
    lua_pushcclosure(lua, require_script, 2);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "require");
    WK_EACH (file, *job->files) {
        lua_pushvalue(lua, -1);
        lua_pushstring(lua, file->name);
        lua_call(lua, 1, 0);
    }
    wk_lua_finish_declarations(lua);
    return 0;
}

wk_binding *wk_binding_create(const wk_lua_side *side, const wk_script_files *files, wk_error *err) {
    if (files->count > WK_MOD_MAX_SCRIPTS) {
        wk_fail(err, WK_NOWHERE, "a mod may have at most %d scripts on each side", WK_MOD_MAX_SCRIPTS);
        return nullptr;
    }
    wk_binding *binding = WK_NEW(wk_binding, 1);
    binding->side = side;
    binding->sandbox = wk_sandbox_create(side->limits);
    wk_sandbox_set_owner(binding->sandbox, binding);
    loading job = {binding, files};
    const bool ok = wk_sandbox_call(binding->sandbox, load_scripts, &job, err);
    wk_buffer_free(&job.text);
    wk_sandbox_renew(binding->sandbox);
    if (ok)
        return binding;
    wk_binding_destroy(binding);
    return nullptr;
}

void wk_binding_destroy(wk_binding *binding) {
    if (!binding)
        return;
    wk_sandbox_destroy(binding->sandbox);
    wk_declarations_free(&binding->declared);
    wk_table_free(&binding->logged);
    free(binding);
}
