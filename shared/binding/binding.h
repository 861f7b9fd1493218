/// One side's Lua scripts: their sandbox, the `wk` table, and calls into them that the game survives.
#pragma once

#include "base/table.h"
#include "binding/declare.h"
#include "binding/entities.h"
#include "binding/values.h"
#include "mod/mod.h"

typedef struct {
    const char *name;
    lua_CFunction call;
    const wk_lua_type *method_of; ///< &wk_lua_entity, &wk_lua_vec3 or nullptr
} wk_lua_function;

typedef struct {
    const char *name;
    void (*install)(wk_class *cls); ///< Points the class's callback at Lua. nullptr on the client.
} wk_lua_callback;

/// Generated from the public headers. Each list ends with a zeroed item.
typedef struct {
    wk_side side;
    const wk_lua_function *functions;
    const wk_lua_callback *callbacks;
    const wk_lua_type *const *types;
} wk_lua_api;

extern const wk_lua_api wk_lua_server_api, wk_lua_client_api;

/// What a side adds to the generated API. Its host is the wk_world or the wk_client.
typedef struct {
    const wk_lua_api *api;
    const luaL_Reg *functions;
    wk_sandbox_limits limits;
    wk_entity *(*get)(void *host, wk_id id);
    const char *(*keep_text)(void *host, const char *text); ///< nullptr makes entities read-only.
} wk_lua_side;

typedef struct wk_binding {
    const wk_lua_side *side;
    wk_sandbox *sandbox;
    void *host;      ///< nullptr while the scripts load.
    double moment;   ///< Of the last call: all calls at one moment share a time budget.
    uint64_t visit;  ///< Counts outermost calls. An entity pointer is trusted only during the one that obtained it.
    size_t failures; ///< Calls that ended in an error.
    bool any_stopped;
    wk_table logged;
    wk_declarations declared;
    wk_entity_access access;
} wk_binding;

/// Runs the scripts. nullptr, with file, line and cause, if one fails. `side` must outlive the result.
wk_binding *wk_binding_create(const wk_lua_side *side, const wk_script_files *files, wk_error *err);
void wk_binding_destroy(wk_binding *binding);

wk_binding *wk_binding_of(lua_State *lua);
/// Raises an error while the scripts are loading, when there is no game to act on.
void *wk_lua_host(lua_State *lua);
/// A generated type by its name in the annotations, such as "wk.Audience". Raises an error if there is none.
const wk_lua_type *wk_lua_find_type(lua_State *lua, const char *name);

typedef struct {
    const wk_lua_type *type;
    const void *value;
} wk_lua_argument;

typedef struct {
    void *host;
    double moment;
    int function;                     ///< In Lua's registry. LUA_REFNIL does nothing.
    const char *purpose;              ///< For the log: "tick".
    const wk_lua_argument *arguments; ///< Ends with a zeroed one.
    /// If not empty, the function is called for each of these, with the entity before the other arguments.
    wk_entities each;
    bool (*skip)(const wk_entity *entity); ///< Asked just before each one's turn. May be nullptr.
    const wk_entity *about;                ///< For the log. May be nullptr.
    wk_buffer *text;                       ///< Receives the result if it is a string. May be nullptr.
} wk_lua_call;

typedef enum { WK_LUA_NO_ANSWER, WK_LUA_NO, WK_LUA_YES } wk_lua_answer;

/// An error is logged, and gives no answer. A function that overruns the time budget is never called again.
wk_lua_answer wk_binding_call(wk_binding *binding, const wk_lua_call *call);

/// What the generated class callbacks call; the server defines it. `index` is into the API's callbacks.
/// False only if the script returned false.
bool wk_lua_class_callback(wk_entity *self, int index, const wk_lua_argument *arguments);
