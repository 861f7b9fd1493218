/// Entities in Lua. A script holds a handle: one userdata for each entity, which outlives it harmlessly.
#pragma once

#include "script/sandbox.h"

#include <welkin/entity.h>

enum { WK_ACCESS_CACHE_SIZE = 512 };

/// What a name means on entities of one class.
typedef struct {
    const void *key; ///< The Lua string. While it is cached it is kept alive, so its address identifies it.
    const wk_class *cls;
    const wk_field *field; ///< nullptr for a function.
    int float_at, bool_at; ///< The offset of a field of that type that takes any value, or else 0.
} wk_access;

typedef struct {
    int handles; ///< In the registry: the handles by slot.
    int pinned;  ///< In the registry: each cached name, and its function.
    wk_access cache[WK_ACCESS_CACHE_SIZE];
} wk_entity_access;

/// Makes the entities' metatable, filed under &wk_lua_entity. Functions put in it are methods.
void wk_lua_open_entities(lua_State *lua);
/// Call when the class table has been replaced.
void wk_entity_access_forget(wk_entity_access *access);

/// These push nil for none.
void wk_lua_push_entity(lua_State *lua, const wk_entity *entity);
void wk_lua_push_id(lua_State *lua, wk_id id);

/// Calls the function at that index with each entity from `*next` on, and the values above it. After an error, `*next`
/// is the entity that it happened on. `skip` may be nullptr.
void wk_lua_call_for_each(lua_State *lua, int function, wk_entities list, bool (*skip)(const wk_entity *),
                          size_t *next);

bool wk_lua_is_entity(lua_State *lua, int index);
/// nullptr if it is gone, or no entity.
wk_entity *wk_lua_to_entity(lua_State *lua, int index);
/// Zero if it is no entity.
wk_id wk_lua_to_id(lua_State *lua, int index);
