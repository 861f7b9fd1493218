/// Inside the sandbox: stand-ins for the library functions that could run where the time budget cannot stop them.
#pragma once

#include "script/sandbox.h"

/// Opens the safe part of the standard library.
void wk_lua_open_library(lua_State *lua);
/// Each replaces functions in the library table on top of the stack.
void wk_lua_guard_strings(lua_State *lua);
void wk_lua_guard_tables(lua_State *lua);
void wk_lua_guard_coroutines(lua_State *lua);

/// Replaces a function of the table on top of the stack. The original becomes the guard's first upvalue.
void wk_lua_guard(lua_State *lua, const char *name, lua_CFunction guard);
/// From a guard, calls the original with the arguments as they now are. Returns the number of results.
int wk_lua_call_original(lua_State *lua);

/// Tells the sandbox which coroutine to interrupt from now on.
void wk_lua_set_running(lua_State *lua);
/// Whether the error in flight may have come from the hook.
bool wk_lua_over_budget(lua_State *lua);
/// Raises an error if so many bytes can never fit. Unlike a refused allocation, it names the line.
void wk_lua_check_room(lua_State *lua, double bytes);
