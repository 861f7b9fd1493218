// glTF 2, through assimp: what its document, material and scene readers share.
#pragma once

#include "convert/assimp.h"

/// Fetches a file by its URI.
bool wk_gltf_read_file(wk_import *import, const char *uri, wk_source *source);
/// Adds the scene's materials under their own numbers. Returns the UV set that each uses, in the arena.
const unsigned *wk_gltf_add_materials(wk_import *import, const struct aiScene *scene);
/// glTF's colour factors are linear, and Welkin's colours are as displayed.
uint32_t wk_gltf_color(struct aiColor4D linear);
/// Adds the meshes where their nodes put them, and the bones and sequences. Every node's name starts with its
/// number in the file, which is below `node_count`, and a space.
void wk_gltf_add_scene(wk_import *import, const struct aiScene *scene, size_t node_count);
