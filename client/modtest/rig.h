/// A real server and clients on loopback, in this process and on a clock that the test advances.
#pragma once

#include "app/client.h"
#include "base/command.h"
#include "base/json.h"
#include "host/server.h"
#include "mod/mod.h"
#include "script/sandbox.h"

typedef struct {
    wk_settings *settings;
    wk_client *client;     ///< nullptr once it has left.
    const wk_frame *frame; ///< Its picture, until anything happens.
} wk_rig_client;

/// Start from the first two members.
typedef struct {
    const wk_mod_folder *folder;
    const wk_arguments *arguments;

    wk_settings *settings;
    wk_server *server;
    WK_ARRAY(wk_rig_client) clients;
    int64_t now, next_tick;
    wk_buffer answer;
    json_t *parsed;
} wk_rig;

/// Pushes the table of functions on which testing.lua is built.
void wk_lua_push_rig(lua_State *lua, wk_rig *rig);
/// Ends the server and the clients, if there are any.
void wk_rig_stop(wk_rig *rig);
