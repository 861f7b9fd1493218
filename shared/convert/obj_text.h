// Rewrites OBJ and MTL text as assimp needs it. It goes by a statement's first letter, so one that Welkin has no use
// for can fail the file, and it skips a vertex whose spelling it does not know, which shifts every later index.
#pragma once

#include "convert/import.h"

/// Gives the vertices, faces and uses of materials, in the arena. Fails with the line of a bad vertex or face.
bool wk_tidy_obj(wk_import *import, wk_source *tidy);
/// Returns the statements that a Welkin material is made from, in the arena.
wk_source wk_tidy_mtl(wk_import *import, const wk_source *file);
