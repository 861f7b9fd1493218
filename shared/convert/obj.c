// Wavefront OBJ, with its MTL files.
#include "convert/assimp.h"

#include "base/files.h"
#include "base/text.h"
#include "convert/obj_text.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>

static const uint32_t COLOR_BITS = 0x00ffffff;

static bool read_materials_file(wk_import *import, const char *reference, wk_source *source) {
    // Models are often renamed together with their materials file, but with no change to `mtllib`.
    char *stem = wk_path_stem(import->file.name), *namesake = wk_format("%s.mtl", stem);
    const bool found = wk_import_read(import, reference, source) || wk_import_read(import, namesake, source);
    free(namesake);
    free(stem);
    if (found)
        *source = wk_tidy_mtl(import, source);
    else
        wk_import_warn(import, "drawn without the materials in %s, which is missing", reference);
    return found;
}

static int32_t texture_of(wk_import *import, const struct aiMaterial *source, enum aiTextureType type) {
    struct aiString path;
    if (aiGetMaterialTexture(source, type, 0, &path, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr) !=
            aiReturn_SUCCESS ||
        !path.length)
        return WK_MODEL_NONE;
    return wk_builder_add_reference(&import->model, path.data);
}

static wk_model_material convert_material(wk_import *import, const struct aiMaterial *source, bool has_colors) {
    struct aiString name = {};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    wk_model_material material = wk_material_named(name.data);
    material.diffuse = texture_of(import, source, aiTextureType_DIFFUSE);
    material.emissive = texture_of(import, source, aiTextureType_EMISSIVE);
    // Exporters leave a grey or black Kd beside a texture, and editors show the texture alone.
    if (material.diffuse == WK_MODEL_NONE && !has_colors)
        material.color = wk_assimp_color(source, AI_MATKEY_COLOR_DIFFUSE, WK_WHITE) | ~COLOR_BITS;
    material.glow = wk_assimp_color(source, AI_MATKEY_COLOR_EMISSIVE, 0) & COLOR_BITS;
    if (material.emissive != WK_MODEL_NONE && !material.glow)
        material.glow = COLOR_BITS;
    float opacity = 1;
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, nullptr);
    if (aiGetMaterialTextureCount(source, aiTextureType_OPACITY)) {
        material.alpha = WK_ALPHA_CUTOUT;
    } else if (opacity > 0 && opacity < 1) { // Zero is an exporter's muddle of `d` and `Tr`.
        material.alpha = WK_ALPHA_BLEND;
        material.color &= wk_rgba_from_floats(1, 1, 1, opacity);
    }
    return material;
}

static void add_meshes(wk_import *import, const struct aiScene *scene) {
    uint32_t *materials = WK_ARENA_NEW(&import->arena, uint32_t, scene->mNumMaterials); // One more than the index.
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        if (!materials[mesh->mMaterialIndex]) {
            const wk_model_material material =
                convert_material(import, scene->mMaterials[mesh->mMaterialIndex], mesh->mColors[0] != nullptr);
            materials[mesh->mMaterialIndex] = wk_builder_add_material(&import->model, &material) + 1;
        }
        wk_builder_use(&import->model, materials[mesh->mMaterialIndex] - 1);
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
            if (face->mNumIndices != 3)
                continue;
            wk_corner corners[3];
            for (int i = 0; i < 3; i++)
                corners[i] = wk_assimp_corner(mesh, face->mIndices[i], 0);
            wk_builder_add_triangle(&import->model, corners);
        }
    }
}

static uint32_t count_triangles(const struct aiScene *scene) {
    uint32_t count = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; m++)
        for (unsigned f = 0; f < scene->mMeshes[m]->mNumFaces; f++)
            count += WK_MAX(scene->mMeshes[m]->mFaces[f].mNumIndices, 2) - 2;
    return count;
}

bool wk_read_obj(wk_import *import) {
    if (import->file.size && memchr(import->file.data, 0, import->file.size))
        return WK_REFUSE(import, "not a Wavefront OBJ file: it is not plain text (if it is UTF-16, save it as UTF-8)");
    wk_source text;
    if (!wk_tidy_obj(import, &text))
        return false;
    const struct aiScene *scene = wk_assimp_load(import, &text, &(wk_assimp_format){".obj", read_materials_file});
    if (!scene)
        return false;
    import->facts.stored_triangles = count_triangles(scene);
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    if (!scene)
        return WK_REFUSE(import, "its faces cannot be cut into triangles");
    add_meshes(import, scene);
    aiReleaseImport(scene);
    return import->facts.stored_triangles > 0 || WK_REFUSE(import, "it has no faces");
}
