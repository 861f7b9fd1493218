/// Moves C values to and from Lua by descriptions of their types. Most descriptions are generated from the headers.
#pragma once

#include "script/sandbox.h"

#include <welkin/entity.h>

typedef enum {
    WK_LUA_BOOL,
    WK_LUA_INT,
    WK_LUA_UNSIGNED,
    WK_LUA_SIZE,
    WK_LUA_BYTE,
    WK_LUA_FLOAT,
    WK_LUA_DOUBLE,
    WK_LUA_STRING,
    WK_LUA_ENUM,
    WK_LUA_ENTITY,    ///< wk_entity *
    WK_LUA_ID,        ///< wk_id; an entity in Lua
    WK_LUA_ENTITIES,  ///< wk_entities; only pushed
    WK_LUA_STRUCT,    ///< A table
    WK_LUA_VALUE,     ///< A struct that becomes an unchangeable userdata, and is also read from a table
    WK_LUA_FIELDS,    ///< A message's struct; a table
    WK_LUA_REFERENCE, ///< An int that names a value in Lua's registry; only pushed
} wk_lua_kind;

typedef struct wk_lua_type wk_lua_type;

typedef struct {
    const char *name;
    size_t offset;
    const wk_lua_type *type;
} wk_lua_member;

typedef struct {
    const char *name;
    int value;
} wk_lua_constant;

/// The lists end with a nameless row.
struct wk_lua_type {
    wk_lua_kind kind;
    const char *name;
    size_t size;
    const wk_lua_member *members;
    const wk_lua_constant *constants;
    const wk_field *fields;
};

extern const wk_lua_type wk_lua_bool, wk_lua_int, wk_lua_unsigned, wk_lua_size, wk_lua_float, wk_lua_double,
    wk_lua_string, wk_lua_entity, wk_lua_id, wk_lua_entities, wk_lua_reference, wk_lua_vec3, wk_lua_angles,
    wk_lua_color;

const wk_lua_type *wk_lua_type_of(wk_type type);

void wk_lua_push(lua_State *lua, const wk_lua_type *type, const void *value);
/// Raises an error that starts with `name` unless the Lua value fits; numbers must be finite. Members that a table
/// lacks are left alone. Strings found in tables stay on the stack, to keep them alive, so `index` must be positive.
void wk_lua_read(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value);
/// Leaves the value alone for nil, and for an entity that is gone.
void wk_lua_read_optional(lua_State *lua, int index, const wk_lua_type *type, const char *name, void *value);
/// Returns an array that lives on the stack.
const void *wk_lua_read_list(lua_State *lua, int index, const wk_lua_type *type, const char *name, size_t *count);
/// Reads a value for a field, held to its range. A string is not copied.
void wk_lua_read_field(lua_State *lua, int index, const wk_field *field, void *base);
/// Reads a message's data from a table or nil, over its defaults. Returns a struct that lives on the stack.
const void *wk_lua_read_message(lua_State *lua, int index, const wk_message *message, const void *defaults);

/// Makes the metatables of vectors, angles and colours.
void wk_lua_open_values(lua_State *lua);
/// Pushes a new metatable that scripts cannot reach, and files it in the registry under `key`.
void wk_lua_new_metatable(lua_State *lua, const void *key, const char *name);
/// The userdata at `index` if its metatable is the one filed under `key`, else nullptr.
void *wk_lua_test(lua_State *lua, int index, const void *key);
/// Pushes a zeroed userdata with the metatable filed under `key`.
void *wk_lua_new(lua_State *lua, size_t size, const void *key);
