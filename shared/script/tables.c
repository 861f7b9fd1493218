// The table library loops in C over ranges that a script chooses, and `#` of a sparse table can be 2^62.
#include "script/guards.h"

enum { MOST_UNPACKED = 1 << 16 };

static lua_Integer length_of_list(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/// Copies items of the table at index 1 into the one at `destination`, in the order that is safe if they overlap.
static void copy_items(lua_State *lua, lua_Unsigned first, lua_Unsigned count, int destination, lua_Unsigned to) {
    const bool backwards = to - first < count;
    for (lua_Unsigned done = 0; done < count; done++) {
        const lua_Unsigned i = backwards ? count - 1 - done : done;
        wk_lua_check_time(lua);
        lua_geti(lua, 1, (lua_Integer)(first + i));
        lua_seti(lua, destination, (lua_Integer)(to + i));
    }
}

static int insert(lua_State *lua) {
    if (lua_gettop(lua) != 3)
        return wk_lua_call_original(lua);
    const lua_Unsigned length = length_of_list(lua), position = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, position - 1 <= length, 2, "position out of bounds");
    copy_items(lua, position, length - (position - 1), 1, position + 1);
    lua_seti(lua, 1, (lua_Integer)position);
    return 0;
}

static int remove_item(lua_State *lua) {
    const lua_Integer length = length_of_list(lua), position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (lua_Unsigned)position - 1 <= (lua_Unsigned)length, 2,
                  "position out of bounds");
    lua_geti(lua, 1, position);
    if (position < length)
        copy_items(lua, position + 1, (lua_Unsigned)length - position, 1, position);
    lua_pushnil(lua);
    lua_seti(lua, 1, position < length ? length : position);
    return 1;
}

static int move(lua_State *lua) {
    const lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    const int destination = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, destination, LUA_TTABLE);
    if (first <= last)
        copy_items(lua, first, (lua_Unsigned)last - first + 1, destination, to);
    lua_pushvalue(lua, destination);
    return 1;
}

static int concatenate(lua_State *lua) {
    size_t separator_size = 0;
    const lua_Integer length = length_of_list(lua);
    const char *separator = luaL_optlstring(lua, 2, "", &separator_size);
    const lua_Integer first = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer i = first; i <= last; i++) {
        wk_lua_check_time(lua);
        lua_geti(lua, 1, i);
        if (!lua_isstring(lua, -1))
            luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(lua, -1), i);
        luaL_addvalue(&text);
        if (i == last)
            break;
        luaL_addlstring(&text, separator, separator_size);
    }
    luaL_pushresult(&text);
    return 1;
}

static int unpack(lua_State *lua) {
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
    if (first <= last && (lua_Unsigned)last - first >= MOST_UNPACKED)
        luaL_error(lua, "too many results to unpack");
    lua_settop(lua, 2);
    lua_pushinteger(lua, last);
    return wk_lua_call_original(lua);
}

/// The upvalue is the script's comparison, or nil.
static int compare(lua_State *lua) {
    wk_lua_check_time(lua);
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 2, 1);
    }
    return 1;
}

static int sort(lua_State *lua) {
    lua_settop(lua, 2);
    lua_pushcclosure(lua, compare, 1);
    return wk_lua_call_original(lua);
}

void wk_lua_guard_tables(lua_State *lua) {
    wk_lua_guard(lua, "insert", insert);
    wk_lua_guard(lua, "remove", remove_item);
    wk_lua_guard(lua, "move", move);
    wk_lua_guard(lua, "concat", concatenate);
    wk_lua_guard(lua, "unpack", unpack);
    wk_lua_guard(lua, "sort", sort);
}
