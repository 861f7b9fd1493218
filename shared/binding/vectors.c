// Vectors, angles and colours. They cannot be changed, because `self.origin.x = 1` would change only a copy.
#include "binding/values.h"

#include <string.h>

#define MEMBER(owner, name, type) {#name, offsetof(owner, name), &(type)}

static const wk_lua_type channel = {WK_LUA_BYTE, "a number from 0 to 255", 1};
static const wk_lua_member vec3_members[] = {
    MEMBER(wk_vec3, x, wk_lua_float), MEMBER(wk_vec3, y, wk_lua_float), MEMBER(wk_vec3, z, wk_lua_float), {}};
static const wk_lua_member angles_members[] = {MEMBER(wk_angles, pitch, wk_lua_float),
                                               MEMBER(wk_angles, yaw, wk_lua_float),
                                               MEMBER(wk_angles, roll, wk_lua_float),
                                               {}};
static const wk_lua_member color_members[] = {MEMBER(wk_color, r, channel),
                                              MEMBER(wk_color, g, channel),
                                              MEMBER(wk_color, b, channel),
                                              MEMBER(wk_color, a, channel),
                                              {}};

const wk_lua_type wk_lua_vec3 = {WK_LUA_VALUE, "a vector", sizeof(wk_vec3), vec3_members};
const wk_lua_type wk_lua_angles = {WK_LUA_VALUE, "angles", sizeof(wk_angles), angles_members};
const wk_lua_type wk_lua_color = {WK_LUA_VALUE, "a colour", sizeof(wk_color), color_members};

// Each metamethod has the type and the metatable as upvalues.
static const wk_lua_type *own_type(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int get_member(lua_State *lua) {
    const char *value = lua_touserdata(lua, 1), *key = luaL_checkstring(lua, 2);
    for (const wk_lua_member *member = own_type(lua)->members; member->name; member++) {
        if (strcmp(member->name, key) == 0) {
            wk_lua_push(lua, member->type, value + member->offset);
            return 1;
        }
    }
    if (*key == '_' || lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL)
        luaL_error(lua, "there is no '%s' in %s", key, own_type(lua)->name);
    return 1;
}

static int refuse_change(lua_State *lua) {
    return luaL_error(lua, "cannot change part of %s; assign a whole one, or an entity's x, y, z, pitch, yaw or roll",
                      own_type(lua)->name);
}

static int equal(lua_State *lua) {
    const wk_lua_type *type = own_type(lua);
    const char *a = wk_lua_test(lua, 1, type), *b = wk_lua_test(lua, 2, type);
    bool same = a && b;
    for (const wk_lua_member *member = type->members; same && member->name; member++) {
        wk_lua_push(lua, member->type, a + member->offset);
        wk_lua_push(lua, member->type, b + member->offset);
        same = lua_rawequal(lua, -1, -2);
    }
    lua_pushboolean(lua, same);
    return 1;
}

/// As a map writes it.
static int to_text(lua_State *lua) {
    const char *value = lua_touserdata(lua, 1);
    for (const wk_lua_member *member = own_type(lua)->members; member->name; member++) {
        wk_lua_push(lua, member->type, value + member->offset);
        lua_pushstring(lua, member[1].name ? " " : "");
    }
    lua_concat(lua, lua_gettop(lua) - 1);
    return 1;
}

static wk_vec3 vector_operand(lua_State *lua, int index) {
    wk_vec3 vector;
    wk_lua_read(lua, index, &wk_lua_vec3, "operand", &vector);
    return vector;
}

static int give(lua_State *lua, wk_vec3 vector) {
    if (!isfinite(vector.x) || !isfinite(vector.y) || !isfinite(vector.z))
        luaL_error(lua, "the resulting vector is not finite");
    wk_lua_push(lua, &wk_lua_vec3, &vector);
    return 1;
}

static int add(lua_State *lua) {
    return give(lua, wk_add(vector_operand(lua, 1), vector_operand(lua, 2)));
}

static int subtract(lua_State *lua) {
    return give(lua, wk_sub(vector_operand(lua, 1), vector_operand(lua, 2)));
}

static int negate(lua_State *lua) {
    return give(lua, wk_scale(vector_operand(lua, 1), -1));
}

static int multiply(lua_State *lua) {
    const int number = lua_isnumber(lua, 1) ? 1 : 2;
    return give(lua, wk_scale(vector_operand(lua, 3 - number), (float)luaL_checknumber(lua, number)));
}

static int divide(lua_State *lua) {
    return give(lua, wk_scale(vector_operand(lua, 1), (float)(1 / luaL_checknumber(lua, 2))));
}

void wk_lua_open_values(lua_State *lua) {
    static const luaL_Reg common[] = {{"__index", get_member},
                                      {"__newindex", refuse_change},
                                      {"__eq", equal},
                                      {"__tostring", to_text},
                                      {nullptr, nullptr}};
    static const luaL_Reg arithmetic[] = {{"__add", add},      {"__sub", subtract}, {"__unm", negate},
                                          {"__mul", multiply}, {"__div", divide},   {nullptr, nullptr}};
    const wk_lua_type *const types[] = {&wk_lua_vec3, &wk_lua_angles, &wk_lua_color};
    for (size_t i = 0; i < WK_COUNT(types); i++) {
        wk_lua_new_metatable(lua, types[i], types[i]->name);
        lua_pushlightuserdata(lua, (void *)types[i]);
        lua_pushvalue(lua, -2);
        luaL_setfuncs(lua, common, 2);
        if (types[i] == &wk_lua_vec3)
            luaL_setfuncs(lua, arithmetic, 0);
        lua_pop(lua, 1);
    }
}
