// wk.float { "speed", key = true } and its like, which make rows of a field table.
#include "binding/options.h"

#include <stdlib.h>

enum { MOST_CHOICES = 256 };

typedef struct {
    const char *name;
    wk_type type;
    wk_kind kind;
    unsigned flags;
} declarer;

static const declarer declarers[] = {
    {"bool", WK_TYPE_BOOL},
    {"int", WK_TYPE_INT},
    {"float", WK_TYPE_FLOAT},
    {"moment", WK_TYPE_TIME},
    {"string", WK_TYPE_STRING},
    {"vec3", WK_TYPE_VEC3},
    {"angles", WK_TYPE_ANGLES},
    {"color", WK_TYPE_COLOR},
    {"entity", WK_TYPE_ENTITY},
    {"target", WK_TYPE_STRING, WK_KIND_TARGET},
    {"model", WK_TYPE_STRING, WK_KIND_MODEL},
    {"sprite", WK_TYPE_STRING, WK_KIND_SPRITE},
    {"image", WK_TYPE_STRING, WK_KIND_IMAGE},
    {"sky", WK_TYPE_STRING, WK_KIND_SKY},
    {"sound", WK_TYPE_STRING, WK_KIND_SOUND},
    {"map", WK_TYPE_STRING, WK_KIND_MAP},
    {"inherit", .flags = WK_OVERRIDE},
};

static unsigned read_flags(lua_State *lua) {
    static const wk_choice options[] = {
        {WK_KEY, "key"}, {WK_NET, "net"}, {WK_TO_OWNER, "to_owner"}, {WK_TO_TEAM, "to_team"}, {WK_SETTING, "setting"}};
    unsigned flags = 0;
    for (size_t i = 0; i < WK_COUNT(options); i++) {
        bool set = false;
        wk_lua_option(lua, 1, options[i].label, &wk_lua_bool, &set);
        flags |= set ? options[i].value : 0;
    }
    return flags;
}

/// The default as a map would write it.
static const char *read_default(lua_State *lua, const wk_field *field) {
    const int type = lua_getfield(lua, 1, "init"), index = lua_gettop(lua);
    if (type == LUA_TNIL)
        return nullptr;
    if (type == LUA_TBOOLEAN) {
        lua_pushinteger(lua, lua_toboolean(lua, index));
    } else if (type == LUA_TTABLE) {
        const bool is_color = field->type == WK_TYPE_COLOR;
        const wk_lua_type *as = is_color                        ? &wk_lua_color
                                : field->type == WK_TYPE_ANGLES ? &wk_lua_angles
                                                                : &wk_lua_vec3;
        wk_vec3 value; // The largest of the three.
        wk_lua_read(lua, index, as, "init", &value);
        wk_lua_push(lua, as, &value);
    }
    luaL_tolstring(lua, -1, nullptr);
    return wk_lua_keep_text(lua, -1, "init");
}

static int by_value(const void *a, const void *b) {
    const int first = ((const wk_choice *)a)->value, second = ((const wk_choice *)b)->value;
    return (first > second) - (first < second);
}

static const wk_choice *read_choices(lua_State *lua, const char *option) {
    const int type = lua_getfield(lua, 1, option), table = lua_gettop(lua);
    if (type == LUA_TNIL)
        return nullptr;
    static const char usage[] = "%s: expected labels by value, such as { [0] = \"Off\", [1] = \"On\" }";
    if (type != LUA_TTABLE)
        luaL_error(lua, usage, option);
    wk_choice *choices = wk_lua_keep(lua, MOST_CHOICES + 1, sizeof(wk_choice));
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (count == MOST_CHOICES)
            luaL_error(lua, "%s: there may be at most %d", option, MOST_CHOICES);
        if (lua_type(lua, table + 1) != LUA_TNUMBER || lua_type(lua, -1) != LUA_TSTRING)
            luaL_error(lua, usage, option);
        wk_lua_read(lua, table + 1, &wk_lua_int, option, &choices[count].value);
        choices[count++].label = wk_lua_keep_text(lua, -1, option);
    }
    qsort(choices, count, sizeof(wk_choice), by_value);
    return choices;
}

static int declare_field(lua_State *lua) {
    static const char *const known[] = {"key", "net", "to_owner",  "to_team", "setting", "init", "help",
                                        "min", "max", "precision", "choices", "bits",    nullptr};
    const declarer *as = lua_touserdata(lua, lua_upvalueindex(1));
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_rawgeti(lua, 1, 1);
    wk_field field = {.name = wk_lua_keep_name(lua, -1, "the field's name"), .type = as->type, .kind = as->kind};
    wk_lua_check_options(lua, 1, field.name, known);
    field.flags = as->flags | read_flags(lua);
    field.init = read_default(lua, &field);
    field.choices = read_choices(lua, "choices");
    field.bits = read_choices(lua, "bits");
    wk_lua_option(lua, 1, "help", &wk_lua_string, &field.help);
    wk_lua_option(lua, 1, "precision", &wk_lua_float, &field.precision);
    wk_lua_option(lua, 1, "min", &wk_lua_double, &field.min);
    wk_lua_option(lua, 1, "max", &wk_lua_double, &field.max);
    const bool has_limit = lua_getfield(lua, 1, "min") != LUA_TNIL || lua_getfield(lua, 1, "max") != LUA_TNIL;
    if (has_limit && field.min >= field.max)
        luaL_error(lua, "%s: give a range whose min is below its max; one that is left out is 0", field.name);
    *(wk_field *)wk_lua_new(lua, sizeof field, declarers) = field;
    return 1;
}

const wk_field *wk_lua_to_field(lua_State *lua, int index) {
    return wk_lua_test(lua, index, declarers);
}

void wk_lua_open_fields(lua_State *lua) {
    wk_lua_new_metatable(lua, declarers, "a field");
    lua_pop(lua, 1);
    for (size_t i = 0; i < WK_COUNT(declarers); i++) {
        lua_pushlightuserdata(lua, (void *)&declarers[i]);
        lua_pushcclosure(lua, declare_field, 1);
        lua_setfield(lua, -2, declarers[i].name);
    }
}
