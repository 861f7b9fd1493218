// Checks that a file is glTF 2 before assimp sees it, and numbers its nodes and materials: assimp links joints and
// animation to nodes by name, and real files repeat names.
#include "convert/gltf.h"

#include "base/text.h"
#include "convert/record.h"

#include <assimp/cimport.h>

enum {
    GLB_HEADER_SIZE = 20,
    CHUNK_HEADER_SIZE = 8,
    MAX_NODES = 65536,
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

/// A .gltf file is all text. In a .glb, the binary chunks follow.
typedef struct {
    bool is_binary;
    wk_reader text, chunks;
} gltf_layout;

static bool find_text(wk_import *import, gltf_layout *layout) {
    const wk_source *file = &import->file;
    wk_reader reader = wk_reader_of(file->data, file->size);
    layout->is_binary = wk_source_starts_with(file, "glTF");
    if (!layout->is_binary) {
        const size_t mark = wk_source_starts_with(file, "\xef\xbb\xbf") ? 3 : 0;
        layout->text = wk_reader_of(file->data + mark, file->size - mark);
        return true;
    }
    uint8_t header[GLB_HEADER_SIZE];
    wk_take_into(&reader, header, sizeof header);
    if (!reader.failed && wk_u32_at(header, 4) != 2)
        return WK_REFUSE(import, "only version 2 of glTF is supported");
    const uint8_t *text = wk_take(&reader, wk_u32_at(header, 12), 1);
    if (reader.failed || wk_u32_at(header, 8) > file->size)
        return WK_REFUSE(import, "the model is cut short");
    layout->text = wk_reader_of(text, strnlen((const char *)text, wk_u32_at(header, 12)));
    layout->chunks = wk_reader_of(file->data + reader.position, wk_remaining(&reader));
    return true;
}

static wk_source binary_chunk(const gltf_layout *layout) {
    if (layout->chunks.size < CHUNK_HEADER_SIZE)
        return (wk_source){};
    return (wk_source){"", layout->chunks.data + CHUNK_HEADER_SIZE, layout->chunks.size - CHUNK_HEADER_SIZE};
}

static uint64_t count_primitive(const json_t *document, const json_t *primitive) {
    const json_t *indices = json_object_get(primitive, "indices"), *mode = json_object_get(primitive, "mode");
    const json_t *number = indices ? indices : json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    const json_t *accessor = wk_gltf_item(document, "accessors", (size_t)json_integer_value(number));
    const uint64_t corners = (uint32_t)json_integer_value(json_object_get(accessor, "count"));
    const json_int_t kind = mode ? json_integer_value(mode) : MODE_TRIANGLES;
    return kind == MODE_TRIANGLES ? corners / 3 : kind == MODE_STRIP || kind == MODE_FAN ? WK_MAX(corners, 2) - 2 : 0;
}

static bool check_document(wk_import *import, const json_t *document) {
    const char *version = json_string_value(json_object_get(json_object_get(document, "asset"), "version"));
    if (!version || version[0] != '2')
        return WK_REFUSE(import, "not a glTF 2 file");
    uint64_t triangles = 0;
    size_t i, k;
    const json_t *extension, *mesh, *primitive;
    json_array_foreach (json_object_get(document, "extensionsRequired"), i, extension)
        if (json_is_string(extension) && wk_ends_with(json_string_value(extension), "_meshopt_compression"))
            return WK_REFUSE(import, "%s is not supported; export it uncompressed", json_string_value(extension));
    json_array_foreach (json_object_get(document, "meshes"), i, mesh)
        json_array_foreach (json_object_get(mesh, "primitives"), k, primitive)
            triangles += count_primitive(document, primitive);
    import->facts.stored_triangles = (uint32_t)triangles;
    if (triangles > WK_MAX_TRIANGLES || json_array_size(json_object_get(document, "nodes")) > MAX_NODES)
        return WK_REFUSE(import, "over the limit of %d triangles or %d nodes", WK_MAX_TRIANGLES, MAX_NODES);
    return true;
}

static void number_names(const json_t *list) {
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const char *name = json_string_value(json_object_get(item, "name"));
        json_object_set_new(item, "name",
                            json_sprintf("%zu %s", i, name && strlen(name) < WK_ASSET_NAME_SIZE ? name : ""));
    }
}

/// assimp takes a channel that animates anything else, such as a colour, for one that moves a node.
static void keep_node_channels(const json_t *document) {
    size_t i;
    const json_t *animation;
    json_array_foreach (json_object_get(document, "animations"), i, animation) {
        json_t *channels = json_object_get(animation, "channels");
        for (size_t k = json_array_size(channels); k-- > 0;)
            if (!json_object_get(json_object_get(json_array_get(channels, k), "target"), "node"))
                json_array_remove(channels, k);
    }
}

static void write_file(const json_t *document, const gltf_layout *layout, wk_buffer *file) {
    char *text = json_dumps(document, JSON_COMPACT);
    const size_t length = strlen(text), padding = -length % 4;
    if (layout->is_binary) {
        wk_print(file, "glTF");
        wk_put_u32(file, 2);
        wk_put_u32(file, (uint32_t)(GLB_HEADER_SIZE + length + padding + layout->chunks.size));
        wk_put_u32(file, (uint32_t)(length + padding));
        wk_print(file, "JSON");
    }
    wk_put(file, text, length);
    wk_put(file, "   ", padding);
    if (layout->is_binary)
        wk_put(file, layout->chunks.data, layout->chunks.size);
    free(text);
}

static bool import_scene(wk_import *import, const json_t *document, const gltf_layout *layout) {
    wk_buffer file = {};
    write_file(document, layout, &file);
    const wk_assimp_format format = {layout->is_binary ? ".glb" : ".gltf", wk_gltf_read_file};
    const struct aiScene *scene =
        wk_assimp_load(import, &(wk_source){import->file.name, file.data, file.size}, &format);
    wk_buffer_free(&file);
    if (!scene)
        return false;
    wk_gltf_add_scene(import, scene, document);
    aiReleaseImport(scene);
    if (!import->model.triangle_count)
        wk_import_warn(import, "its scene has no triangles to draw");
    return true;
}

bool wk_read_gltf(wk_import *import) {
    gltf_layout layout = {};
    if (!find_text(import, &layout))
        return false;
    json_error_t fault;
    json_object_seed(1); // Otherwise jansson would open /dev/urandom.
    json_t *document = json_loadb((const char *)layout.text.data, layout.text.size, 0, &fault);
    if (!document)
        return wk_fail(import->err, (wk_where){import->file.name, layout.is_binary ? 0 : WK_MAX(fault.line, 0)},
                       "bad glTF: %s", fault.text);
    bool read = check_document(import, document) && wk_gltf_widen_accessors(import, document, binary_chunk(&layout));
    if (read) {
        number_names(json_object_get(document, "nodes"));
        number_names(json_object_get(document, "materials"));
        keep_node_channels(document);
        read = import_scene(import, document, &layout);
    }
    json_decref(document);
    return read;
}
