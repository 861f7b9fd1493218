/// What scripts declare as they load. The tables live in Lua's memory, so its budget covers them, and last as long as
/// the binding. The `int`s name values in Lua's registry; LUA_REFNIL is none.
#pragma once

#include "base/memory.h"
#include "base/table.h"
#include "script/sandbox.h"

#include <welkin/class.h>

enum { WK_LUA_MAX_CALLBACKS = 32 };

/// A class's `user`. The server fills in the functions of the class, its messages and its commands.
typedef struct {
    wk_class cls;
    struct wk_binding *binding;
    int table;
    int callbacks[WK_LUA_MAX_CALLBACKS]; ///< In the order of the API's callbacks.
    int tick, draw, changed;
} wk_lua_class;

/// A command's `user`.
typedef struct {
    struct wk_binding *binding;
    int function;
} wk_lua_command;

typedef struct {
    const char *message;
    const char *where; ///< "file:line: "
    int function;
} wk_lua_handler;

typedef enum {
    WK_HOOK_START,
    WK_HOOK_STOP,
    WK_HOOK_UPDATE,
    WK_HOOK_DRAW,
    WK_HOOK_ACTION,
    WK_HOOK_CHANGED,
    WK_HOOK_ANSWER,
    WK_HOOK_COUNT
} wk_hook;

extern const char *const wk_hook_names[WK_HOOK_COUNT];

typedef struct {
    int table;
    int functions[WK_HOOK_COUNT];
} wk_lua_hooks;

typedef struct {
    WK_ARRAY(wk_lua_class *) classes;
    wk_table by_name; ///< The same classes.
    WK_ARRAY(wk_lua_handler) handlers;
    WK_ARRAY(wk_lua_hooks) hooks;
    bool finished;
} wk_declarations;

/// Adds `class`, `float`, `message`, `on` and their like to the table on top of the stack.
void wk_lua_open_declarations(lua_State *lua);
/// Collects the callbacks that the scripts gave their classes and hooks. Nothing can be declared afterwards.
void wk_lua_finish_declarations(lua_State *lua);
void wk_declarations_free(wk_declarations *declared);
