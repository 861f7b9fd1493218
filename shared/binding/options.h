/// Reading the tables of options that declarations take. Results last as long as the Lua state.
#pragma once

#include "binding/values.h"

/// Zeroed memory.
void *wk_lua_keep(lua_State *lua, size_t count, size_t size);
/// The string at `index`.
const char *wk_lua_keep_text(lua_State *lua, int index, const char *what);
/// The string at `index`, which must be a word that is safe in a map, an FGD and a console.
const char *wk_lua_keep_name(lua_State *lua, int index, const char *what);

/// Raises an error if the table has a named key that is not in the list, which ends with nullptr.
void wk_lua_check_options(lua_State *lua, int table, const char *what, const char *const *known);
/// Leaves the value alone if the table lacks the option.
void wk_lua_option(lua_State *lua, int table, const char *name, const wk_lua_type *type, void *value);

/// Adds the functions that declare fields to the table on top of the stack. Each returns a wk_field.
void wk_lua_open_fields(lua_State *lua);
/// nullptr if the value is not a field.
const wk_field *wk_lua_to_field(lua_State *lua, int index);
