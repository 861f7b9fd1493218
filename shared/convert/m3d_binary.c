// Binary Model 3D: chunks of unaligned fields whose sizes the header chooses, usually in one zlib stream.
#include "convert/m3d.h"
#include "convert/record.h"

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_HEADER_SIZE = 8, INFLATE_STEP = 1 << 18, MAX_INFLATED = 256 << 20 };

/// The header's size codes, two bits each, in order.
typedef enum { COORDINATE, VERTEX, STRING, COLOR, UV, BONE, BONES_PER_VERTEX, SKIN, CHANGE_COUNT } m3d_field;

typedef struct {
    wk_m3d model;
    uint32_t types;
    wk_reader strings, colors;
} m3d_reader;

static uint32_t size_code(const m3d_reader *reader, m3d_field field) {
    return reader->types >> 2 * field & 3;
}

/// Zero if the field is absent.
static size_t index_size(const m3d_reader *reader, m3d_field field) {
    return (1u << size_code(reader, field)) % 8;
}

static uint32_t take_number(const m3d_reader *reader, wk_reader *chunk, m3d_field field) {
    uint32_t number = 0;
    wk_take_into(chunk, &number, index_size(reader, field));
    return number;
}

/// An index's two highest values mean none.
static uint32_t take_index(const m3d_reader *reader, wk_reader *chunk, m3d_field field) {
    const uint64_t values = UINT64_C(1) << 8 * index_size(reader, field);
    const uint32_t index = take_number(reader, chunk, field);
    return (uint64_t)index + 2 >= values ? WK_NO_INDEX : index;
}

static const char *take_name(const m3d_reader *reader, wk_reader *chunk) {
    const uint32_t offset = take_number(reader, chunk, STRING);
    wk_reader strings = reader->strings;
    wk_seek(&strings, offset);
    if (!strings.failed)
        strings.size = WK_MIN(strings.size, strings.position + WK_ASSET_NAME_SIZE);
    return offset ? wk_take_string(&strings) : "";
}

static uint32_t take_color(const m3d_reader *reader, wk_reader *chunk) {
    const uint32_t number = take_number(reader, chunk, COLOR);
    if (index_size(reader, COLOR) % 4 == 0)
        return number;
    wk_reader colors = reader->colors;
    wk_seek(&colors, (uint64_t)number * 4);
    return wk_take_u32(&colors);
}

static float take_coordinate(const m3d_reader *reader, wk_reader *chunk, bool is_signed) {
    double wide;
    switch (size_code(reader, COORDINATE)) {
    case 0:
        return is_signed ? (float)(int8_t)wk_take_u8(chunk) / INT8_MAX : (float)wk_take_u8(chunk) / UINT8_MAX;
    case 1:
        return is_signed ? (float)(int16_t)wk_take_u16(chunk) / INT16_MAX : (float)wk_take_u16(chunk) / UINT16_MAX;
    case 2:
        return wk_take_f32(chunk);
    default:
        wk_take_into(chunk, &wide, sizeof wide);
        return (float)wide;
    }
}

static bool has_more(const wk_reader *chunk) {
    return !chunk->failed && wk_remaining(chunk) > 0;
}

static bool read_head(m3d_reader *reader, wk_reader *chunk) {
    const float scale = wk_take_f32(chunk);
    reader->model.scale = scale > 0 ? scale : 1;
    reader->types = wk_take_u32(chunk);
    reader->strings = wk_reader_of(chunk->data + chunk->position, wk_remaining(chunk));
    return index_size(reader, VERTEX) > 0;
}

static bool read_asset(m3d_reader *reader, wk_reader *chunk) {
    wk_source *asset = WK_ARENA_NEW(&reader->model.import->arena, wk_source, 1);
    asset->name = take_name(reader, chunk);
    asset->size = wk_remaining(chunk);
    asset->data = chunk->data + chunk->position;
    wk_table_insert(&reader->model.assets, asset->name)->pointer = asset;
    return true;
}

static bool read_colors(m3d_reader *reader, wk_reader *chunk) {
    reader->colors = *chunk;
    return true;
}

static bool read_uvs(m3d_reader *reader, wk_reader *chunk) {
    while (has_more(chunk) && reader->model.uvs.count < WK_M3D_MAX_VERTICES) {
        const float u = take_coordinate(reader, chunk, false), v = take_coordinate(reader, chunk, false);
        WK_PUSH(reader->model.uvs, (wk_m3d_uv){u, v});
    }
    return !has_more(chunk);
}

static bool read_vertices(m3d_reader *reader, wk_reader *chunk) {
    while (has_more(chunk) && reader->model.vertices.count < WK_M3D_MAX_VERTICES) {
        wk_m3d_vertex vertex;
        for (int i = 0; i < 4; i++)
            vertex.xyzw[i] = take_coordinate(reader, chunk, true);
        vertex.color = take_color(reader, chunk);
        vertex.skin = take_index(reader, chunk, SKIN);
        WK_PUSH(reader->model.vertices, vertex);
    }
    return !has_more(chunk);
}

static bool take_pose(const m3d_reader *reader, wk_reader *chunk, wk_bone_pose *pose) {
    const uint32_t position = take_index(reader, chunk, VERTEX), rotation = take_index(reader, chunk, VERTEX);
    return wk_m3d_pose(&reader->model, position, rotation, pose) && !chunk->failed;
}

static wk_influences take_skin(const m3d_reader *reader, wk_reader *chunk) {
    const size_t count = 1u << size_code(reader, BONES_PER_VERTEX);
    uint8_t weights[8] = {UINT8_MAX};
    if (count > 1)
        wk_take_into(chunk, weights, count);
    wk_influences skin = {};
    for (size_t i = 0; i < count; i++)
        if (weights[i])
            wk_influences_add(&skin, take_index(reader, chunk, BONE), weights[i]);
    return skin;
}

static bool read_bones(m3d_reader *reader, wk_reader *chunk) {
    const uint32_t bones = take_number(reader, chunk, BONE), skins = take_number(reader, chunk, SKIN);
    for (uint32_t i = 0; i < bones; i++) {
        const uint32_t parent = take_index(reader, chunk, BONE);
        const char *name = take_name(reader, chunk);
        wk_bone_pose rest;
        if (!take_pose(reader, chunk, &rest))
            return false;
        if (!wk_skeleton_add_bone(&reader->model.import->model, name, parent, rest))
            wk_import_warn(reader->model.import, "bones past the limit of %d are left out", WK_MODEL_MAX_BONES);
    }
    for (uint32_t i = 0; i < skins && has_more(chunk) && reader->model.skins.count < WK_M3D_MAX_VERTICES; i++)
        WK_PUSH(reader->model.skins, take_skin(reader, chunk));
    return true;
}

static bool read_material(m3d_reader *reader, wk_reader *chunk) {
    wk_m3d *model = &reader->model;
    if (!wk_m3d_add_material(model, take_name(reader, chunk)))
        return false;
    while (has_more(chunk)) {
        const int property = wk_take_u8(chunk);
        if (property >= WK_M3D_MAP_KD) {
            wk_m3d_set_map(model, property, take_name(reader, chunk));
        } else if (property <= 5 && property != 3) {
            wk_m3d_set_color(model, property, take_color(reader, chunk));
        } else if (property == 8) {
            wk_take_u8(chunk);
        } else if (property < 8 || (property >= 64 && property <= 68)) {
            wk_m3d_set_number(model, property, wk_take_f32(chunk));
        } else {
            wk_import_warn(model->import, "material property %d is unknown (UNKPROP)", property);
            break;
        }
    }
    return true;
}

static bool read_polygon(m3d_reader *reader, wk_reader *chunk, uint8_t kind, uint32_t material) {
    wk_script_corner corners[3];
    for (int i = 0; i < kind >> 4; i++) {
        wk_script_corner *corner = &corners[WK_MIN(i, 2)];
        corner->vertex = take_index(reader, chunk, VERTEX);
        corner->uv = kind & 1 ? take_index(reader, chunk, UV) : WK_NO_INDEX;
        corner->normal = kind & 2 ? take_index(reader, chunk, VERTEX) : WK_NO_INDEX;
        if (kind & 4)
            take_index(reader, chunk, VERTEX);
        if (i >= 2 && !wk_m3d_add_face(&reader->model, material, corners))
            return false;
        if (i >= 2)
            corners[1] = corners[2];
    }
    return true;
}

static bool read_mesh(m3d_reader *reader, wk_reader *chunk) {
    uint32_t material = WK_NO_INDEX;
    while (has_more(chunk)) {
        const uint8_t kind = wk_take_u8(chunk);
        if (kind == 0)
            material = wk_m3d_find_material(&reader->model, take_name(reader, chunk));
        else if (kind >> 4 == 0)
            take_name(reader, chunk); // A parameter of the mesh.
        else if (!read_polygon(reader, chunk, kind, material))
            return false;
    }
    return true;
}

static bool read_action(m3d_reader *reader, wk_reader *chunk) {
    wk_m3d *model = &reader->model;
    const char *name = take_name(reader, chunk);
    const uint32_t frames = wk_take_u16(chunk), duration = wk_take_u32(chunk);
    for (uint32_t frame = 0; frame < frames && !chunk->failed; frame++) {
        wk_m3d_change change = {.milliseconds = wk_take_u32(chunk), .bone = WK_NO_INDEX};
        WK_PUSH(model->changes, change); // A frame that changes nothing still holds the pose until its time.
        for (uint32_t left = take_number(reader, chunk, CHANGE_COUNT); left > 0; left--) {
            change.bone = take_index(reader, chunk, BONE);
            if (!take_pose(reader, chunk, &change.pose) || model->changes.count > WK_MAX_POSES)
                return false;
            WK_PUSH(model->changes, change);
        }
    }
    wk_m3d_add_action(model, name, duration);
    return true;
}

static bool read_procedural(m3d_reader *reader, wk_reader *chunk) {
    WK_PUSH(reader->model.scripts, take_name(reader, chunk));
    return true;
}

static bool skip_solids(m3d_reader *reader, wk_reader *) {
    wk_import_warn(reader->model.import, "voxels and mathematical shapes are not drawn");
    return true;
}

/// In the order that they depend on each other, which is not the file's.
static const struct {
    char tag[5];
    bool (*read)(m3d_reader *reader, wk_reader *chunk);
} chunk_readers[] = {
    {"HEAD", read_head},     {"ASET", read_asset},      {"CMAP", read_colors},   {"TMAP", read_uvs},
    {"VRTS", read_vertices}, {"BONE", read_bones},      {"MTRL", read_material}, {"MESH", read_mesh},
    {"ACTN", read_action},   {"PROC", read_procedural}, {"VOXD", skip_solids},   {"SHPE", skip_solids},
};

/// Returns the next chunk's tag, or nullptr at the end marker or if the file fails.
static const uint8_t *take_chunk(wk_reader *file, wk_reader *chunk) {
    const uint8_t *tag = wk_take(file, 1, 4);
    if (!tag || memcmp(tag, "OMD3", 4) == 0)
        return nullptr;
    const uint64_t size = (uint64_t)wk_take_u32(file) - CHUNK_HEADER_SIZE;
    *chunk = wk_reader_of(wk_take(file, size, 1), size);
    return file->failed ? nullptr : tag;
}

static bool read_chunks(m3d_reader *reader, wk_reader body) {
    wk_import *import = reader->model.import;
    if (body.size < 4 || memcmp(body.data, "HEAD", 4) != 0)
        return WK_REFUSE(import, "it has no HEAD chunk (BADFILE)");
    for (size_t i = 0; i < WK_COUNT(chunk_readers); i++) {
        wk_reader file = body, chunk;
        for (const uint8_t *tag; (tag = take_chunk(&file, &chunk));)
            if (memcmp(tag, chunk_readers[i].tag, 4) == 0 && (!chunk_readers[i].read(reader, &chunk) || chunk.failed))
                return WK_REFUSE(import, "a %s chunk is damaged or over the limits", chunk_readers[i].tag);
        if (file.failed)
            return WK_REFUSE(import, "the model is cut short (TRUNC)");
    }
    return true;
}

static bool inflate_body(wk_import *import, wk_reader *body, wk_buffer *inflated) {
    z_stream stream = {.next_in = body->data, .avail_in = (uInt)body->size};
    int status = inflateInit(&stream);
    while (status == Z_OK && inflated->size < MAX_INFLATED) {
        stream.next_out = wk_buffer_extend(inflated, INFLATE_STEP);
        stream.avail_out = INFLATE_STEP;
        status = inflate(&stream, Z_NO_FLUSH);
        wk_buffer_truncate(inflated, inflated->size - stream.avail_out);
    }
    inflateEnd(&stream);
    *body = wk_reader_of(inflated->data, inflated->size);
    if (status == Z_OK)
        return WK_REFUSE(import, "unpacked, it is over the limit of %d MB", MAX_INFLATED >> 20);
    return status == Z_STREAM_END || WK_REFUSE(import, "the model is damaged or cut short (BADFILE)");
}

static bool comes_next(const wk_reader *file, const char *tag) {
    return wk_remaining(file) >= 4 && memcmp(file->data + file->position, tag, 4) == 0;
}

bool wk_read_m3d_binary(wk_import *import) {
    wk_reader file = wk_reader_of(import->file.data, import->file.size), body;
    if (!comes_next(&file, "3DMO"))
        return WK_REFUSE(import, "not a Model 3D file (BADFILE)");
    wk_take(&file, 1, CHUNK_HEADER_SIZE);
    if (comes_next(&file, "PRVW"))
        take_chunk(&file, &body);
    body = wk_reader_of(file.data + file.position, file.failed ? 0 : wk_remaining(&file));
    m3d_reader reader = {.model = wk_m3d_start(import)};
    wk_buffer inflated = {};
    const bool unpacked = comes_next(&body, "HEAD") || inflate_body(import, &body, &inflated);
    const bool read = wk_m3d_finish(&reader.model, unpacked && read_chunks(&reader, body));
    wk_buffer_free(&inflated);
    return read;
}
