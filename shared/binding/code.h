/// All of a mod's code for one side, native and Lua. A reload makes a new one, so a failed one changes nothing.
#pragma once

#include "base/console.h"
#include "binding/binding.h"
#include "mod/library.h"

/// Zeroed is no code.
typedef struct {
    wk_library library;
    wk_binding *binding; ///< nullptr if there are no scripts.
} wk_mod_code;

/// Loads the folder's library, and `scripts` or, if that is nullptr, the folder's own. A zeroed folder has neither.
/// On failure there is nothing to free.
bool wk_mod_code_load(wk_mod_code *code, const wk_mod_folder *folder, const wk_lua_side *side,
                      const wk_script_files *scripts, wk_error *err);
void wk_mod_code_free(wk_mod_code *code);

/// The console command `mod`, less its `run`.
#define WK_MOD_COMMAND(run) \
    {"mod", "", "Show the mod's name, how often it was loaded, and its script errors", 0, 0, run}
void wk_mod_code_describe(const wk_mod_code *code, const wk_mod_folder *folder, int loads, wk_buffer *answer);
