/// Building a mod's C library.
#pragma once

#include "mod/mod.h"

/// Runs CMake in the mod's build/ folder, with its output on standard error. Does nothing for a mod that has no
/// library or no CMakeLists.txt, or that is built and cannot be written to.
bool wk_mod_build(const wk_mod_folder *folder, wk_error *err);
