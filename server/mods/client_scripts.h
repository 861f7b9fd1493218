/// The scripts that a server gives its clients.
#pragma once

#include "mod/mod.h"

/// Checks the syntax of the client's scripts, and lists copies of them in the cache, so that what clients get stays
/// what was loaded whatever is saved later. Where the cache cannot be written, the originals are listed.
/// Free the list even on failure.
bool wk_freeze_client_scripts(const wk_mod_folder *folder, wk_script_files *scripts, wk_error *err);
