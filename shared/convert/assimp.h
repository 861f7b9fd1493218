// What OBJ and glTF share: running assimp on bytes, and turning its scene into a model.
#pragma once

#include "convert/import.h"

#include <assimp/scene.h>

typedef struct {
    const char *extension; // Chooses assimp's importer.
    /// Fetches a file that the model names, as the model spells it.
    bool (*read_companion)(wk_import *import, const char *reference, wk_source *source);
} wk_assimp_format;

/// Returns the scene as the file stores it, for aiReleaseImport, or nullptr with the cause in `import->err`.
const struct aiScene *wk_assimp_load(wk_import *import, const wk_source *file, const wk_assimp_format *format);

/// Returns the material's colour of that AI_MATKEY, or `fallback`.
uint32_t wk_assimp_color(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                         uint32_t fallback);

/// The corner at a vertex of a mesh, in Welkin's axes but not yet placed by its node.
wk_corner wk_assimp_corner(const struct aiMesh *mesh, unsigned vertex, unsigned uv_set);
