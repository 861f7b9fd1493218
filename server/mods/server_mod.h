/// The code that a server runs: the stock game, then a mod's C library, then its Lua scripts.
#pragma once

#include "base/console.h"
#include "mod/mod.h"

#include <welkin/class.h>

typedef struct wk_server_mod wk_server_mod;

/// `path` is the mod's folder, or nullptr for the stock game alone. nullptr with the cause on failure.
wk_server_mod *wk_server_mod_open(const char *path, const wk_mod *stock, wk_error *err);
/// Only after the world and class tables made from it are gone.
void wk_server_mod_close(wk_server_mod *mod);

/// For wk_sim_create or wk_classes_build; for one world at most. Good until a reload.
const wk_mod *const *wk_server_mod_list(const wk_server_mod *mod, size_t *count);
/// nullptr for the stock game alone.
const wk_mod_folder *wk_server_mod_folder(const wk_server_mod *mod);
/// What to send to clients: the scripts as they were when the running code was loaded. Good until a reload.
const wk_script_files *wk_server_mod_client_scripts(const wk_server_mod *mod);

/// Names the world that runs this code, and adds the command `mod` to the console, which may be nullptr.
void wk_server_mod_attach(wk_server_mod *mod, wk_world *world, wk_console *console);
/// Between ticks, reloads the code if it has changed. True if the world now has a new class table, which clients need,
/// with the scripts. A failure is logged and leaves the old code running.
bool wk_server_mod_poll(wk_server_mod *mod, int64_t now);
