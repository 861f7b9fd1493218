/// A mod's code on a client: the C library of a mod that the user named, and Lua from that mod or from the server.
#pragma once

#include "mod/mod.h"

#include <welkin/client.h>

typedef struct wk_client_mod wk_client_mod;

/// Gives the client the mod's hooks, and the command `mod`. `path` is --mod, or nullptr. nullptr with the cause on
/// failure.
wk_client_mod *wk_client_mod_open(wk_client *client, const char *path, wk_error *err);
/// Takes the hooks away first, so the client must still be whole.
void wk_client_mod_close(wk_client_mod *mod);

/// The named mod's folder, or nullptr.
const char *wk_client_mod_path(const wk_client_mod *mod);

/// Runs the scripts that a server sent, in order, in place of any others. With none, the named mod's own run again.
/// A failure is logged and leaves the old code running. Not from a hook.
void wk_client_mod_set_scripts(wk_client_mod *mod, const wk_script_files *scripts);
/// Reloads the named mod's code if it has changed. Not from a hook.
void wk_client_mod_poll(wk_client_mod *mod, int64_t now);
