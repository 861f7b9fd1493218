/// A Lua 5.4 state for untrusted scripts: no files, processes or bytecode, and budgets of memory and processor time.
#pragma once

#include "base/error.h"

#include <lauxlib.h>
#include <lua.h>

#define WK_SCRIPT_MAX_BYTES (4u << 20)

typedef struct wk_sandbox wk_sandbox;

typedef struct {
    size_t memory;    ///< Bytes of live data. Garbage and a last allocation can bring the heap to twice this.
    int milliseconds; ///< Of processor time between renewals, measured in steps of 10.
} wk_sandbox_limits;

/// Time is kept with SIGVTALRM, which nothing else in the process may use. One thread at a time may use a sandbox.
wk_sandbox *wk_sandbox_create(wk_sandbox_limits limits) __attribute__((returns_nonnull));
void wk_sandbox_destroy(wk_sandbox *sandbox);

/// Calls `function` with `argument` as a light userdata at index 1. Use Lua's API only in there: any of it may raise
/// an error, which becomes "file:line: cause". Calls may nest.
bool wk_sandbox_call(wk_sandbox *sandbox, lua_CFunction function, void *argument, wk_error *err);
/// Starts the time budget afresh. Does nothing during a call.
void wk_sandbox_renew(wk_sandbox *sandbox);
/// Whether the budget has run out. The next call from outside any other renews it.
bool wk_sandbox_timed_out(const wk_sandbox *sandbox);
/// Whether a call is under way.
bool wk_sandbox_busy(const wk_sandbox *sandbox);

/// Any pointer, for C functions to get back with wk_lua_owner.
void wk_sandbox_set_owner(wk_sandbox *sandbox, void *owner);
void *wk_lua_owner(lua_State *lua);

/// Pushes source text as a function, or raises its syntax error. Errors will call the script `name`.
void wk_lua_load(lua_State *lua, const char *name, const void *text, size_t size);
/// Raises an error if the time is up. A C function whose loop a script can make long must call this in it.
void wk_lua_check_time(lua_State *lua);
/// Logs a line for a script, unless it has had its share since the last renewal.
void wk_lua_log(lua_State *lua, wk_severity severity, const char *text);
