#include "binding/values.h"

#include "binding/entities.h"
#include "entity/fields.h"

#include <float.h>
#include <limits.h>

enum { LONGEST_LIST = 1 << 17 };

const wk_lua_type wk_lua_bool = {WK_LUA_BOOL, "a boolean", sizeof(bool)};
const wk_lua_type wk_lua_int = {WK_LUA_INT, "a 32-bit integer", sizeof(int)};
const wk_lua_type wk_lua_unsigned = {WK_LUA_UNSIGNED, "an unsigned 32-bit integer", sizeof(unsigned)};
const wk_lua_type wk_lua_size = {WK_LUA_SIZE, "an unsigned 32-bit integer", sizeof(size_t)};
const wk_lua_type wk_lua_float = {WK_LUA_FLOAT, "a finite number", sizeof(float)};
const wk_lua_type wk_lua_double = {WK_LUA_DOUBLE, "a finite number", sizeof(double)};
const wk_lua_type wk_lua_string = {WK_LUA_STRING, "a string", sizeof(const char *)};
const wk_lua_type wk_lua_entity = {WK_LUA_ENTITY, "an entity", sizeof(wk_entity *)};
const wk_lua_type wk_lua_id = {WK_LUA_ID, "an entity or nil", sizeof(wk_id)};
const wk_lua_type wk_lua_entities = {WK_LUA_ENTITIES, "nothing", sizeof(wk_entities)};
const wk_lua_type wk_lua_reference = {WK_LUA_REFERENCE, "nothing", sizeof(int)};

const wk_lua_type *wk_lua_type_of(wk_type type) {
    static const wk_lua_type *const types[] = {
        [WK_TYPE_BOOL] = &wk_lua_bool,     [WK_TYPE_INT] = &wk_lua_int,       [WK_TYPE_FLOAT] = &wk_lua_float,
        [WK_TYPE_TIME] = &wk_lua_double,   [WK_TYPE_STRING] = &wk_lua_string, [WK_TYPE_VEC3] = &wk_lua_vec3,
        [WK_TYPE_ANGLES] = &wk_lua_angles, [WK_TYPE_COLOR] = &wk_lua_color,   [WK_TYPE_ENTITY] = &wk_lua_id,
    };
    return types[type];
}

void wk_lua_new_metatable(lua_State *lua, const void *key, const char *name) {
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

void *wk_lua_test(lua_State *lua, int index, const void *key) {
    void *block = lua_touserdata(lua, index);
    if (!block || !lua_getmetatable(lua, index))
        return nullptr;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    const bool same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return same ? block : nullptr;
}

void *wk_lua_new(lua_State *lua, size_t size, const void *key) {
    void *block = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    lua_setmetatable(lua, -2);
    return block;
}

/// The struct's member or the message's field at a position from 0. It is nameless past the last.
static wk_lua_member member_at(const wk_lua_type *type, size_t index) {
    if (type->kind != WK_LUA_FIELDS)
        return type->members[index];
    const wk_field *field = type->fields ? &type->fields[index] : &(wk_field){};
    return (wk_lua_member){field->name, field->offset, wk_lua_type_of(field->type)};
}

static void push_table(lua_State *lua, const wk_lua_type *type, const char *value) {
    luaL_checkstack(lua, 6, nullptr);
    lua_createtable(lua, 0, 4);
    wk_lua_member member;
    for (size_t i = 0; (member = member_at(type, i)).name; i++) {
        wk_lua_push(lua, member.type, value + member.offset);
        lua_setfield(lua, -2, member.name);
    }
}

static void push_entities(lua_State *lua, const wk_entities *list) {
    lua_createtable(lua, (int)list->count, 0);
    for (size_t i = 0; i < list->count; i++) {
        wk_lua_push_entity(lua, list->items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

void wk_lua_push(lua_State *lua, const wk_lua_type *type, const void *value) {
    switch (type->kind) {
    case WK_LUA_BOOL:
        lua_pushboolean(lua, *(const bool *)value);
        break;
    case WK_LUA_INT:
    case WK_LUA_ENUM:
        lua_pushinteger(lua, *(const int *)value);
        break;
    case WK_LUA_UNSIGNED:
        lua_pushinteger(lua, *(const unsigned *)value);
        break;
    case WK_LUA_SIZE:
        lua_pushinteger(lua, (lua_Integer)(*(const size_t *)value));
        break;
    case WK_LUA_BYTE:
        lua_pushinteger(lua, *(const uint8_t *)value);
        break;
    case WK_LUA_FLOAT:
        lua_pushnumber(lua, *(const float *)value);
        break;
    case WK_LUA_DOUBLE:
        lua_pushnumber(lua, *(const double *)value);
        break;
    case WK_LUA_STRING:
        lua_pushstring(lua, *(const char *const *)value);
        break;
    case WK_LUA_ENTITY:
        wk_lua_push_entity(lua, *(const wk_entity *const *)value);
        break;
    case WK_LUA_ID:
        wk_lua_push_id(lua, *(const wk_id *)value);
        break;
    case WK_LUA_ENTITIES:
        push_entities(lua, value);
        break;
    case WK_LUA_STRUCT:
    case WK_LUA_FIELDS:
        push_table(lua, type, value);
        break;
    case WK_LUA_VALUE:
        memcpy(wk_lua_new(lua, type->size, type), value, type->size);
        break;
    case WK_LUA_REFERENCE:
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *(const int *)value);
        break;
    }
}

static bool is_constant(const wk_lua_type *type, lua_Number number) {
    for (const wk_lua_constant *constant = type->constants; constant->name; constant++)
        if (constant->value == number)
            return true;
    return false;
}

static bool read_number(lua_State *lua, int index, const wk_lua_type *type, void *value) {
    const lua_Number number = lua_tonumber(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER || !(fabs(number) <= FLT_MAX))
        return false;
    const bool is_whole = number == floor(number), is_unsigned = is_whole && number >= 0 && number <= UINT_MAX;
    const bool is_int = is_whole && number >= INT_MIN && number <= INT_MAX;
    if (type->kind == WK_LUA_FLOAT)
        *(float *)value = (float)number;
    else if (type->kind == WK_LUA_DOUBLE)
        *(double *)value = number;
    else if (type->kind == WK_LUA_BYTE)
        *(uint8_t *)value = (uint8_t)(WK_CLAMP(number, 0, 255) + 0.5);
    else if (type->kind == WK_LUA_SIZE && is_unsigned)
        *(size_t *)value = (size_t)number;
    else if ((type->kind == WK_LUA_UNSIGNED || type->kind == WK_LUA_ID) && is_unsigned)
        *(unsigned *)value = (unsigned)number;
    else if ((type->kind == WK_LUA_INT && is_int) || (type->kind == WK_LUA_ENUM && is_constant(type, number)))
        *(int *)value = (int)number;
    else
        return false;
    return true;
}

static void read_string(lua_State *lua, int index, const char *name, const char **value) {
    size_t size = 0;
    *value = lua_tolstring(lua, index, &size);
    if (size > WK_MAX_STRING || strlen(*value) != size)
        luaL_error(lua, "%s: a string may have at most %d bytes, and no zero byte", name, WK_MAX_STRING);
}

/// The member that the key below the top of the stack stands for, by name or by position.
static size_t find_member(lua_State *lua, const wk_lua_type *type, const char *name) {
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : nullptr;
    const lua_Integer position = key ? 0 : lua_tointeger(lua, -2);
    wk_lua_member member;
    for (size_t i = 0; (member = member_at(type, i)).name; i++)
        if (key ? strcmp(key, member.name) == 0 : position == (lua_Integer)i + 1)
            return i;
    return luaL_error(lua, "%s has no member '%s'", name, luaL_tolstring(lua, -2, nullptr));
}

static void read_table(lua_State *lua, int index, const wk_lua_type *type, const char *name, char *value) {
    for (lua_pushnil(lua); lua_next(lua, index);) {
        luaL_checkstack(lua, 8, nullptr);
        const int item = lua_gettop(lua);
        const size_t position = find_member(lua, type, name);
        const wk_lua_member member = member_at(type, position);
        if (type->kind == WK_LUA_FIELDS)
            wk_lua_read_field(lua, item, &type->fields[position], value);
        else
            wk_lua_read_optional(lua, item, member.type, member.name, value + member.offset);
        if (lua_gettop(lua) == item && lua_type(lua, item) != LUA_TSTRING)
            lua_pop(lua, 1);
        else
            lua_pushvalue(lua, item - 1);
    }
}

static bool read_compound(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value) {
    const void *block = type->kind == WK_LUA_VALUE ? wk_lua_test(lua, index, type) : nullptr;
    if (block)
        memcpy(value, block, type->size);
    if (block || !lua_istable(lua, index))
        return block;
    if (type->kind == WK_LUA_VALUE)
        memset(value, 0, type->size);
    if (type == &wk_lua_color)
        ((wk_color *)value)->a = 255;
    read_table(lua, index, type, name, value);
    return true;
}

static bool try_read(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value) {
    switch (type->kind) {
    case WK_LUA_BOOL:
        *(bool *)value = lua_toboolean(lua, index);
        return lua_isboolean(lua, index) || lua_isnil(lua, index);
    case WK_LUA_STRING:
        if (lua_isstring(lua, index))
            read_string(lua, index, name, value);
        return lua_isstring(lua, index);
    case WK_LUA_ENTITY:
        if (wk_lua_is_entity(lua, index) && !(*(wk_entity **)value = wk_lua_to_entity(lua, index)))
            luaL_error(lua, "%s: the entity is gone", name);
        return wk_lua_is_entity(lua, index);
    case WK_LUA_ID:
        *(wk_id *)value = wk_lua_to_id(lua, index);
        return lua_isnil(lua, index) || wk_lua_is_entity(lua, index) || read_number(lua, index, type, value);
    case WK_LUA_STRUCT:
    case WK_LUA_VALUE:
    case WK_LUA_FIELDS:
        return read_compound(lua, index, type, name, value);
    default:
        return read_number(lua, index, type, value);
    }
}

void wk_lua_read(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value) {
    if (try_read(lua, index, type, name, value))
        return;
    const bool is_number = lua_type(lua, index) == LUA_TNUMBER;
    const bool is_named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    const char *got = is_number  ? luaL_tolstring(lua, index, nullptr)
                      : is_named ? lua_tostring(lua, -1)
                                 : luaL_typename(lua, index);
    luaL_error(lua, "%s: expected %s, got %s", name, type->name, got);
}

void wk_lua_read_optional(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value) {
    const bool is_gone = type == &wk_lua_entity && wk_lua_is_entity(lua, index) && !wk_lua_to_entity(lua, index);
    if (!lua_isnil(lua, index) && !is_gone)
        wk_lua_read(lua, index, type, name, value);
}

const void *wk_lua_read_list(lua_State *lua, int index, const wk_lua_type *type, const char *name, size_t *count) {
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) > LONGEST_LIST)
        luaL_error(lua, "%s: expected a list of at most %d items", name, LONGEST_LIST);
    *count = lua_rawlen(lua, index);
    char *items = memset(lua_newuserdatauv(lua, *count * type->size, 0), 0, *count * type->size);
    for (size_t i = 0; i < *count; i++) {
        luaL_checkstack(lua, 8, nullptr);
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        wk_lua_read(lua, lua_gettop(lua), type, name, items + i * type->size);
    }
    return items;
}

void wk_lua_read_field(lua_State *lua, int index, const wk_field *field, void *base) {
    wk_value value = {};
    wk_lua_read(lua, index, wk_lua_type_of(field->type), field->name, &value);
    if (field->choices && !wk_value_allowed(field, value))
        luaL_error(lua, "%s: %d is not one of its choices", field->name, value.integer);
    wk_field_set(base, field, value);
    if (wk_field_has_range(field))
        wk_field_set_number(base, field, wk_field_number(base, field));
}

const void *wk_lua_read_message(lua_State *lua, int index, const wk_message *message, const void *defaults) {
    void *data = memset(lua_newuserdatauv(lua, message->size, 0), 0, message->size);
    if (defaults)
        memcpy(data, defaults, message->size);
    const wk_lua_type type = {WK_LUA_FIELDS, "a table", .fields = message->fields};
    wk_lua_read_optional(lua, index, &type, message->name, data);
    return data;
}
