// glTF 2, through assimp: what its document, material and scene readers share.
#pragma once

#include "convert/assimp.h"

#include <jansson.h>

/// How a material's texture lies on a mesh: a set of coordinates, and the rows that take (u, v, 1) to new ones.
typedef struct {
    unsigned uv_set;
    float rows[2][3];
} wk_gltf_mapping;

/// An item of one of the document's lists, or nullptr.
static inline json_t *wk_gltf_item(const json_t *document, const char *list, size_t number) {
    return json_array_get(json_object_get(document, list), number);
}

/// Fetches a file by its URI.
bool wk_gltf_read_file(wk_import *import, const char *uri, wk_source *source);
/// Changes the document so that vertices and animation that it stores as integers are floats.
bool wk_gltf_widen_accessors(wk_import *import, json_t *document, wk_source binary_chunk);
/// Adds the scene's materials under their own numbers. Returns the mapping of each, in the arena.
const wk_gltf_mapping *wk_gltf_add_materials(wk_import *import, const struct aiScene *scene, const json_t *document);
/// glTF's colour factors are linear, and Welkin's colours are as displayed.
uint32_t wk_gltf_color(struct aiColor4D linear);
/// Adds the meshes where their nodes put them, and the bones and sequences. The name of every node and material starts
/// with its number in the document, and a space.
void wk_gltf_add_scene(wk_import *import, const struct aiScene *scene, const json_t *document);
