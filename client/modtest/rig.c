#include "modtest/rig.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>

enum { MOST_CLIENTS = 64, LARGEST_SIDE = 8192 };

static wk_rig *rig_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static wk_rig *running_rig(lua_State *lua) {
    if (!rig_of(lua)->server)
        luaL_error(lua, "the test that this server belonged to has ended");
    return rig_of(lua);
}

static wk_rig_client *client_argument(lua_State *lua) {
    wk_rig *rig = running_rig(lua);
    const lua_Integer number = luaL_checkinteger(lua, 1);
    if (number < 1 || number > (lua_Integer)rig->clients.count || !rig->clients.items[number - 1].client)
        luaL_error(lua, "that client has left");
    return &rig->clients.items[number - 1];
}

static void require_ok(lua_State *lua, bool ok, const wk_error *err) {
    if (!ok)
        luaL_error(lua, "%s", err->text);
}

/// Applies --set, then the table of strings that is the first argument.
static void apply_settings(lua_State *lua, wk_settings *settings) {
    wk_error err;
    const char *assignment = nullptr;
    for (int i = 0; (assignment = wk_option_nth(rig_of(lua)->arguments, "set", i)); i++)
        require_ok(lua, wk_settings_assign(settings, assignment, &err), &err);
    luaL_checktype(lua, 1, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 3)) {
        const char *value = luaL_tolstring(lua, -1, nullptr), *name = luaL_tolstring(lua, -3, nullptr);
        require_ok(lua, wk_settings_set(settings, name, value, WK_NOWHERE, &err), &err);
    }
}

static int start(lua_State *lua) {
    wk_rig *rig = rig_of(lua);
    wk_rig_stop(rig);
    rig->settings = wk_settings_create();
    apply_settings(lua, rig->settings);
    const wk_server_options options = {.map = luaL_optstring(lua, 2, *rig->folder->map ? rig->folder->map : "empty"),
                                       .mod = rig->folder->path,
                                       .game = wk_option_value(rig->arguments, "game"),
                                       .settings = rig->settings,
                                       .address = "127.0.0.1"};
    wk_error err;
    rig->server = wk_server_create(&options, &err);
    require_ok(lua, rig->server && wk_settings_check(rig->settings, nullptr, &err), &err);
    rig->now = wk_now();
    rig->next_tick = wk_server_poll(rig->server, rig->now);
    lua_pushinteger(lua, wk_settings_integer(rig->settings, "sv_tickrate"));
    return 1;
}

static int connect_client(lua_State *lua) {
    wk_rig *rig = running_rig(lua);
    const lua_Integer width = luaL_checkinteger(lua, 2), height = luaL_checkinteger(lua, 3);
    if (WK_MIN(width, height) < 1 || WK_MAX(width, height) > LARGEST_SIDE || rig->clients.count == MOST_CLIENTS)
        luaL_error(lua, "a test may have %d clients, of 1 to %d pixels a side", MOST_CLIENTS, LARGEST_SIDE);
    WK_PUSH(rig->clients, (wk_rig_client){.settings = wk_settings_create()});
    wk_rig_client *joining = &rig->clients.items[rig->clients.count - 1];
    apply_settings(lua, joining->settings);
    const wk_client_options options = {
        .settings = joining->settings,
        .folders = {.game = wk_option_value(rig->arguments, "game"), .mod = rig->folder->path},
        .width = (int)width,
        .height = (int)height,
        .headless = true};
    wk_error err;
    const char *address = lua_pushfstring(lua, "127.0.0.1:%d", wk_server_port(rig->server));
    joining->client = wk_client_create(&options, &err);
    require_ok(lua, joining->client && wk_client_connect(joining->client, address, nullptr, &err), &err);
    lua_pushinteger(lua, (lua_Integer)rig->clients.count);
    return 1;
}

static int leave(lua_State *lua) {
    wk_rig_client *leaving = client_argument(lua);
    wk_client_destroy(leaving->client);
    leaving->client = nullptr;
    return 0;
}

static int is_playing(lua_State *lua) {
    const wk_client_status status = wk_client_state(client_argument(lua)->client);
    if (status.phase == WK_CLIENT_DROPPED)
        luaL_error(lua, "the client was dropped: %s", status.reason);
    lua_pushboolean(lua, status.phase == WK_CLIENT_PLAYING);
    return 1;
}

/// Runs one tick. With a true argument it takes as long as a real one, for what waits on threads or on ENet's clock.
static int step(lua_State *lua) {
    wk_rig *rig = running_rig(lua);
    const int64_t tick = WK_SECOND / wk_settings_integer(rig->settings, "sv_tickrate");
    if (lua_toboolean(lua, 1))
        wk_sleep(tick);
    rig->now = WK_CLAMP(rig->next_tick, rig->now + 1, rig->now + tick + 1);
    rig->next_tick = wk_server_poll(rig->server, rig->now);
    WK_EACH (each, rig->clients) {
        each->frame = nullptr;
        if (each->client)
            wk_client_step(each->client, rig->now);
    }
    return 0;
}

static void push_json(lua_State *lua, json_t *value) {
    luaL_checkstack(lua, 3, nullptr);
    const char *key = nullptr;
    size_t index = 0;
    json_t *item = nullptr;
    if (json_is_array(value) || json_is_object(value))
        lua_newtable(lua);
    else if (json_is_string(value))
        lua_pushstring(lua, json_string_value(value));
    else if (json_is_integer(value))
        lua_pushinteger(lua, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(lua, json_real_value(value));
    else if (json_is_boolean(value))
        lua_pushboolean(lua, json_is_true(value));
    else
        lua_pushnil(lua);
    json_array_foreach (value, index, item) {
        push_json(lua, item);
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
    json_object_foreach (value, key, item) {
        push_json(lua, item);
        lua_setfield(lua, -2, key);
    }
}

/// The first argument is a client's number, or nil for the server.
static int run_command(lua_State *lua) {
    wk_rig *rig = running_rig(lua);
    wk_rig_client *asked = lua_isnil(lua, 1) ? nullptr : client_argument(lua);
    wk_console *console = asked ? wk_client_console(asked->client) : wk_server_console(rig->server);
    if (asked)
        asked->frame = nullptr;
    wk_error err;
    wk_buffer_truncate(&rig->answer, 0);
    require_ok(lua, wk_console_run(console, luaL_checkstring(lua, 2), &rig->answer, &err), &err);
    json_decref(rig->parsed);
    rig->parsed = json_loads(wk_buffer_text(&rig->answer), JSON_DECODE_ANY, nullptr);
    if (rig->parsed)
        push_json(lua, rig->parsed);
    else
        lua_pushstring(lua, rig->answer.size ? wk_trim((char *)rig->answer.data) : "");
    return 1;
}

static int read_pixel(lua_State *lua) {
    wk_rig_client *asked = client_argument(lua);
    const lua_Number x = luaL_checknumber(lua, 2), y = luaL_checknumber(lua, 3);
    if (!asked->frame)
        asked->frame = wk_client_draw_settled(asked->client);
    const wk_frame *frame = asked->frame;
    if (!(x >= 0 && x < frame->width && y >= 0 && y < frame->height))
        luaL_error(lua, "that pixel is outside the picture, which is %dx%d", frame->width, frame->height);
    const uint8_t *color = (const uint8_t *)&frame->pixels[(size_t)y * frame->stride + (size_t)x];
    for (int channel = 0; channel < 3; channel++)
        lua_pushinteger(lua, color[channel]);
    return 3;
}

void wk_lua_push_rig(lua_State *lua, wk_rig *rig) {
    static const luaL_Reg functions[] = {
        {"start", start}, {"connect", connect_client}, {"leave", leave},      {"is_playing", is_playing},
        {"step", step},   {"run", run_command},        {"pixel", read_pixel}, {nullptr, nullptr}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, rig);
    luaL_setfuncs(lua, functions, 1);
}

void wk_rig_stop(wk_rig *rig) {
    WK_EACH (each, rig->clients) {
        if (each->client)
            wk_client_destroy(each->client);
        wk_settings_destroy(each->settings);
    }
    WK_RELEASE(rig->clients);
    if (rig->server)
        wk_server_destroy(rig->server);
    if (rig->settings)
        wk_settings_destroy(rig->settings);
    wk_buffer_free(&rig->answer);
    json_decref(rig->parsed);
    *rig = (wk_rig){.folder = rig->folder, .arguments = rig->arguments};
}
