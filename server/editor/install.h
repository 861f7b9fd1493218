/// Setting up TrenchBroom.
#pragma once

#include "entity/classes.h"
#include "mod/mod.h"

/// Writes a game configuration under `user_data`, TrenchBroom's own folder, and prints what it did. `mod` may be
/// nullptr. A file that the user has changed is kept, and its new version is written beside it.
bool wk_editor_install(const char *user_data, const wk_classes *classes, const wk_mod_folder *mod, wk_error *err);
