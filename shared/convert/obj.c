// Wavefront OBJ, with its MTL files.
#include "convert/assimp.h"

#include "base/files.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>

enum { SHORTEST_FILE = 16 }; // assimp refuses a model whose materials file is shorter.

static const uint32_t COLOR_BITS = 0x00ffffff;

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/// Returns how much of a line, which has no indentation, assimp should see. It rejects a comment after numbers, and
/// takes quadratic time over objects and groups, which mean nothing here.
static size_t useful_length(const char *line, size_t length) {
    if (length > 1 && (*line == 'o' || *line == 'g') && is_blank(line[1]))
        return 0;
    const char *comment = length && (*line == 'v' || *line == 'f') ? memchr(line, '#', length) : nullptr;
    length = comment ? (size_t)(comment - line) : length;
    while (length > 0 && is_blank(line[length - 1]))
        length--;
    return length;
}

/// Returns the text as assimp needs it: no byte order mark, indentation or CR, and a last newline.
static wk_source tidy_text(wk_import *import, const wk_source *source) {
    char *tidy = wk_arena_alloc(&import->arena, source->size + SHORTEST_FILE, 1), *next = tidy;
    const char *text = wk_skip_bom(memcpy(tidy, source->data, source->size));
    for (bool more = *text; more;) {
        text += strspn(text, " \t");
        const size_t length = strcspn(text, "\r\n"), useful = useful_length(text, length);
        const char *following = text + length + (strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0');
        more = *following;
        memmove(next, text, useful);
        next += useful;
        *next++ = '\n';
        text = following;
    }
    while (next < tidy + SHORTEST_FILE)
        *next++ = '\n';
    return (wk_source){source->name, (const uint8_t *)tidy, (size_t)(next - tidy)};
}

static bool read_materials_file(wk_import *import, const char *reference, wk_source *source) {
    // Models are often renamed together with their materials file, but with no change to `mtllib`.
    char *stem = wk_path_stem(import->file.name), *namesake = wk_format("%s.mtl", stem);
    const bool found = wk_import_read(import, reference, source) || wk_import_read(import, namesake, source);
    free(namesake);
    free(stem);
    if (found)
        *source = tidy_text(import, source);
    else
        wk_import_warn(import, "drawn without the materials in %s, which is missing", reference);
    return found;
}

/// The format has no end marker, so all that can give a cut away is half a vertex or face on the last line.
static bool is_cut_short(const wk_source *file) {
    const char *text = (const char *)file->data, *end = text + file->size, *line = end;
    int words = 0;
    for (; line > text && line[-1] != '\n' && line[-1] != '\r'; line--)
        words += !is_blank(line[-1]) && (line == end || is_blank(*line));
    return words > 0 && words < 4 && (*line == 'v' || *line == 'f') && (line + 1 == end || is_blank(line[1]));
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
    if (is_cut_short(&import->file))
        return WK_REFUSE(import, "its last line is cut short");
    const wk_source text = tidy_text(import, &import->file);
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
