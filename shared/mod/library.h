/// A mod's native code. Open it only for a mod that the user named.
#pragma once

#include "mod/mod.h"

#include <welkin/class.h>

/// Zeroed is none.
typedef struct {
    const wk_mod *mod; ///< Good until the library is closed.
    void *handle;
    int copy;
} wk_library;

/// Loads a private copy, so the file may be rebuilt meanwhile and opened again beside this one. Succeeds with no
/// `mod` if the folder names no library. Refuses one built for another API version.
bool wk_library_open(wk_library *library, const wk_mod_folder *folder, wk_error *err);
void wk_library_close(wk_library *library);
