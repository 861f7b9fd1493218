// glTF may store weights, texture coordinates, rotations and (with KHR_mesh_quantization) positions as small integers.
// assimp takes their bytes for floats, so they are copied, as floats, into a buffer that is added to the document.
#include "convert/gltf.h"

#include "base/text.h"
#include "convert/record.h"

#include <sodium.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, FLOAT = 5126 };

static constexpr int BASE64 = sodium_base64_VARIANT_ORIGINAL;

typedef struct {
    wk_import *import;
    json_t *document;
    wk_source *buffers; // By number, once they are read.
    size_t buffer_count;
    wk_buffer floats;
} widener;

static uint32_t number_in(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static wk_source decode_data_uri(wk_import *import, const char *uri) {
    const char *text = strchrnul(uri, ',');
    const size_t length = strlen(text);
    uint8_t *bytes = wk_arena_alloc(&import->arena, length + 1, 1);
    size_t size = 0;
    sodium_base642bin(bytes, length, text, length, ",=", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    return (wk_source){"", bytes, size};
}

/// Empty if it cannot be read.
static wk_reader read_buffer(const widener *self, uint32_t number) {
    if (number >= self->buffer_count)
        return (wk_reader){.failed = true};
    wk_source *source = &self->buffers[number];
    const char *uri = json_string_value(json_object_get(wk_gltf_item(self->document, "buffers", number), "uri"));
    if (uri && !source->data && wk_starts_with(uri, "data:"))
        *source = decode_data_uri(self->import, uri);
    else if (uri && !source->data)
        wk_gltf_read_file(self->import, uri, source);
    return (wk_reader){source->data, source->size, .failed = !source->data};
}

static float component_at(const uint8_t *element, size_t index, uint32_t type, bool normalized) {
    const bool wide = type >= SHORT, is_signed = type == BYTE || type == SHORT;
    const int32_t values = wide ? 1 << 16 : 1 << 8, stored = wide ? wk_u16_at(element, 2 * index) : element[index];
    const int32_t greatest = (is_signed ? values / 2 : values) - 1;
    const float value = (float)(stored > greatest ? stored - values : stored);
    return normalized ? fmaxf(value / (float)greatest, -1) : value;
}

static size_t components_of(const json_t *accessor) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const char *type = json_string_value(json_object_get(accessor, "type"));
    for (size_t i = 0; type && i < WK_COUNT(types); i++)
        if (strcmp(type, types[i]) == 0)
            return i + 1;
    return 0;
}

static void point_at_floats(const widener *self, json_t *accessor, size_t start) {
    json_t *views = json_object_get(self->document, "bufferViews");
    json_object_update_new(accessor, json_pack("{sI si si sb}", "bufferView", (json_int_t)json_array_size(views),
                                               "byteOffset", 0, "componentType", FLOAT, "normalized", false));
    json_array_append_new(views, json_pack("{sI sI sI}", "buffer", (json_int_t)self->buffer_count, "byteOffset",
                                           (json_int_t)start, "byteLength", (json_int_t)(self->floats.size - start)));
}

static bool widen(widener *self, const json_t *reference) {
    const uint32_t number = (uint32_t)json_integer_value(reference);
    json_t *accessor = wk_gltf_item(self->document, "accessors", number);
    const uint32_t type = number_in(accessor, "componentType"), count = number_in(accessor, "count");
    const size_t components = components_of(accessor), start = self->floats.size;
    if (type < BYTE || type > UNSIGNED_SHORT || !components || !count || !json_object_get(accessor, "bufferView"))
        return true;
    if (json_object_get(accessor, "sparse"))
        return WK_REFUSE(self->import, "accessor %u is both sparse and quantised, which is not supported", number);
    if (start + (uint64_t)count * components * sizeof(float) > WK_ASSET_MAX_FILE_SIZE)
        return WK_REFUSE(self->import, "its quantised data is over the limit of %d MB", WK_ASSET_MAX_FILE_SIZE >> 20);
    const json_t *view = wk_gltf_item(self->document, "bufferViews", number_in(accessor, "bufferView"));
    const size_t size = components * (type >= SHORT ? 2 : 1), stride = WK_MAX(number_in(view, "byteStride"), size);
    wk_reader buffer = read_buffer(self, number_in(view, "buffer"));
    wk_seek(&buffer, (uint64_t)number_in(view, "byteOffset") + number_in(accessor, "byteOffset"));
    const uint8_t *first = view && !buffer.failed ? wk_take(&buffer, (count - 1) * stride + size, 1) : nullptr;
    if (!first)
        return WK_REFUSE(self->import, "the data of accessor %u is missing or cut short", number);
    const bool normalized = json_is_true(json_object_get(accessor, "normalized"));
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < components; k++)
            wk_put_f32(&self->floats, component_at(first + i * stride, k, type, normalized));
    point_at_floats(self, accessor, start);
    return true;
}

static bool widen_attributes(widener *self, json_t *attributes) {
    const char *name;
    const json_t *reference;
    json_object_foreach (attributes, name, reference)
        if (!wk_starts_with(name, "JOINTS") && !widen(self, reference))
            return false;
    return true;
}

static bool widen_all(widener *self) {
    size_t i, k;
    const json_t *owner, *item;
    json_array_foreach (json_object_get(self->document, "meshes"), i, owner)
        json_array_foreach (json_object_get(owner, "primitives"), k, item)
            if (!widen_attributes(self, json_object_get(item, "attributes")))
                return false;
    json_array_foreach (json_object_get(self->document, "animations"), i, owner)
        json_array_foreach (json_object_get(owner, "samplers"), k, item)
            if (!widen(self, json_object_get(item, "output")))
                return false;
    return true;
}

static void add_buffer(const widener *self) {
    wk_buffer uri = {};
    wk_print(&uri, "data:application/octet-stream;base64,");
    const size_t size = sodium_base64_encoded_len(self->floats.size, BASE64);
    sodium_bin2base64((char *)wk_buffer_extend(&uri, size), size, self->floats.data, self->floats.size, BASE64);
    json_array_append_new(
        json_object_get(self->document, "buffers"),
        json_pack("{ss sI}", "uri", wk_buffer_text(&uri), "byteLength", (json_int_t)self->floats.size));
    wk_buffer_free(&uri);
}

bool wk_gltf_widen_accessors(wk_import *import, json_t *document, wk_source binary_chunk) {
    const size_t count = json_array_size(json_object_get(document, "buffers"));
    widener self = {import, document, WK_ARENA_NEW(&import->arena, wk_source, count + 1), count};
    if (!json_object_get(wk_gltf_item(document, "buffers", 0), "uri"))
        self.buffers[0] = binary_chunk;
    const bool widened = widen_all(&self);
    if (widened && self.floats.size > 0)
        add_buffer(&self);
    wk_buffer_free(&self.floats);
    return widened;
}
