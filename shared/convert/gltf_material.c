#include "convert/gltf.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <ctype.h>

/// Undoes percent-encoding.
static const char *name_from_uri(wk_import *import, const char *uri) {
    char *name = wk_arena_text(&import->arena, uri), *next = name;
    while (*uri) {
        const bool escaped = uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *next++ = (char)(escaped ? strtol((char[]){uri[1], uri[2], '\0'}, nullptr, 16) : *uri);
        uri += escaped ? 3 : 1;
    }
    *next = '\0';
    return name;
}

bool wk_gltf_read_file(wk_import *import, const char *uri, wk_source *source) {
    return wk_import_read(import, name_from_uri(import, uri), source);
}

static float displayed(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

uint32_t wk_gltf_color(struct aiColor4D linear) {
    return wk_rgba_from_floats(displayed(linear.r), displayed(linear.g), displayed(linear.b), linear.a);
}

typedef struct {
    wk_import *import;
    const struct aiScene *scene;
    const json_t *document;
    int32_t *embedded; // By assimp's texture: one more than ours, once it is decoded.
} material_reader;

static int32_t texture_of(const material_reader *reader, const struct aiMaterial *source, enum aiTextureType type) {
    struct aiString path;
    if (aiGetMaterialTexture(source, type, 0, &path, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr) !=
            aiReturn_SUCCESS ||
        !path.length)
        return WK_MODEL_NONE;
    if (path.data[0] != '*')
        return wk_builder_add_reference(&reader->import->model, name_from_uri(reader->import, path.data));
    const unsigned long number = strtoul(path.data + 1, nullptr, 10);
    if (number >= reader->scene->mNumTextures)
        return WK_MODEL_NONE;
    const struct aiTexture *texture = reader->scene->mTextures[number]; // Still compressed: its width counts bytes.
    if (!reader->embedded[number])
        reader->embedded[number] =
            1 + wk_import_texture(reader->import, &(wk_source){"a picture inside it", (const uint8_t *)texture->pcData,
                                                               texture->mWidth});
    return reader->embedded[number] - 1;
}

static float pair_member(const json_t *transform, const char *key, size_t axis, float usual) {
    const json_t *value = json_array_get(json_object_get(transform, key), axis);
    return value ? (float)json_number_value(value) : usual;
}

/// Read from the document, because assimp gets a transform's scale and rotation wrong.
static wk_gltf_mapping mapping_of(const json_t *texture) {
    const json_t *transform = json_object_get(json_object_get(texture, "extensions"), "KHR_texture_transform");
    const json_t *set = json_object_get(json_object_get(transform, "texCoord") ? transform : texture, "texCoord");
    const float turn = (float)json_number_value(json_object_get(transform, "rotation"));
    const float across = pair_member(transform, "scale", 0, 1), down = pair_member(transform, "scale", 1, 1);
    return (wk_gltf_mapping){(unsigned)json_integer_value(set),
                             {{across * cosf(turn), down * sinf(turn), pair_member(transform, "offset", 0, 0)},
                              {across * -sinf(turn), down * cosf(turn), pair_member(transform, "offset", 1, 0)}}};
}

static const json_t *diffuse_texture_of(const json_t *material) {
    const json_t *glossy =
        json_object_get(json_object_get(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    return glossy ? json_object_get(glossy, "diffuseTexture")
                  : json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
}

static wk_model_material convert_material(const material_reader *reader, const struct aiMaterial *source,
                                          wk_gltf_mapping *mapping) {
    struct aiString name = {}, alpha_mode = {};
    struct aiColor4D color = {1, 1, 1, 1}, glow = {};
    int two_sided = 0, shading = 0;
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &alpha_mode);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, nullptr);
    aiGetMaterialIntegerArray(source, AI_MATKEY_SHADING_MODEL, &shading, nullptr);
    char *own_name; // The material that assimp adds for meshes with none has no number.
    const size_t number = strtoul(name.data, &own_name, 10);
    const bool numbered = own_name > name.data && *own_name == ' ';
    const json_t *stored = numbered ? wk_gltf_item(reader->document, "materials", number) : nullptr;
    const json_t *diffuse = diffuse_texture_of(stored), *emissive = json_object_get(stored, "emissiveTexture");
    *mapping = mapping_of(diffuse ? diffuse : emissive);
    if (emissive && mapping_of(emissive).uv_set != mapping->uv_set) {
        wk_import_warn(reader->import, "an emissive map with texture coordinates of its own is left out");
        glow = (struct aiColor4D){};
    }
    wk_model_material material = wk_material_named(own_name + numbered);
    if (strcmp(alpha_mode.data, "MASK") == 0)
        material.alpha = WK_ALPHA_CUTOUT;
    if (strcmp(alpha_mode.data, "BLEND") == 0)
        material.alpha = WK_ALPHA_BLEND;
    else
        color.a = 1;
    glow.a = 0;
    material.color = wk_gltf_color(color);
    material.glow = wk_gltf_color(glow);
    material.emissive = material.glow ? texture_of(reader, source, aiTextureType_EMISSIVE) : WK_MODEL_NONE;
    material.diffuse = texture_of(reader, source, aiTextureType_DIFFUSE);
    material.flags =
        (two_sided & 255 ? WK_SURFACE_TWO_SIDED : 0) | (shading == aiShadingMode_Unlit ? WK_SURFACE_UNLIT : 0);
    return material;
}

const wk_gltf_mapping *wk_gltf_add_materials(wk_import *import, const struct aiScene *scene, const json_t *document) {
    const material_reader reader = {import, scene, document,
                                    WK_ARENA_NEW(&import->arena, int32_t, scene->mNumTextures)};
    wk_gltf_mapping *mappings = WK_ARENA_NEW(&import->arena, wk_gltf_mapping, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const wk_model_material material = convert_material(&reader, scene->mMaterials[i], &mappings[i]);
        wk_builder_add_material(&import->model, &material);
    }
    return mappings;
}
