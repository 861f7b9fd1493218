#include "convert/m3.h"

enum { HEADER_SIZE = 24, INDEX_ENTRY_SIZE = 16, REGION_HIDDEN = 1 };
enum {
    HAS_POSITION = 0x1,
    HAS_NO_SIZE = 0x1e,
    HAS_SKIN = 0x60,
    HAS_COLOR = 0x200,
    HAS_UVS = 0x401e0000,
    HAS_NORMAL = 0x800000,
    HAS_TANGENT = 0x1000000,
};

static const struct {
    char tag[5];
    uint32_t first_version, last_version, size;
} record_sizes[] = {
    {"CHAR", 0, 0, 1},     {"U8__", 0, 0, 1},     {"U16_", 0, 0, 2},     {"MODL", 20, 20, 748}, {"MODL", 21, 21, 760},
    {"MODL", 23, 23, 784}, {"MODL", 24, 24, 796}, {"MODL", 25, 25, 808}, {"MODL", 26, 26, 820}, {"MODL", 28, 28, 844},
    {"MODL", 29, 29, 856}, {"MODL", 30, 30, 868}, {"DIV_", 2, 2, 52},    {"REGN", 2, 2, 28},    {"REGN", 3, 3, 36},
    {"REGN", 4, 4, 40},    {"REGN", 5, 5, 48},    {"BAT_", 1, 1, 14},    {"BONE", 1, 1, 160},   {"MATM", 0, 0, 8},
    {"CMP_", 2, 2, 28},    {"CMS_", 0, 0, 24},    {"MAT_", 15, 15, 268}, {"MAT_", 16, 18, 280}, {"MAT_", 19, 19, 340},
    {"MAT_", 20, 20, 352}, {"LAYR", 20, 22, 356}, {"LAYR", 23, 23, 428}, {"LAYR", 24, 24, 436}, {"LAYR", 25, 25, 468},
    {"LAYR", 26, 26, 464},
};

typedef struct {
    wk_m3 file;
    wk_m3_array vertices, indices, regions, bones;
    uint32_t normal_at, uvs_at, uv_sets; // Within a vertex; `normal_at` is 0 if there is none.
    wk_m3_surface *surfaces;             // By standard material.
    int64_t *opaque;                     // By MATM entry.
    bool *drawn;                         // By region. A second opaque batch could only fight with the first.
} m3_mesh;

typedef struct {
    uint32_t first_vertex, first_index, index_count;
    float uv_scale, uv_offset;
    bool hidden;
} m3_region;

static uint32_t record_size(const char *tag, uint32_t version) {
    for (size_t i = 0; i < WK_COUNT(record_sizes); i++)
        if (strcmp(record_sizes[i].tag, tag) == 0 && version >= record_sizes[i].first_version &&
            version <= record_sizes[i].last_version)
            return record_sizes[i].size;
    return 0;
}

wk_m3_array wk_m3_follow(wk_m3 *file, const uint8_t *reference, const char *tag) {
    const uint32_t count = wk_u32_at(reference, 0), number = wk_u32_at(reference, 4);
    if (count == 0 || file->failed)
        return (wk_m3_array){};
    const uint8_t *entry = number < file->index_count ? file->index + (size_t)number * INDEX_ENTRY_SIZE : nullptr;
    if (!entry || __builtin_bswap32(wk_u32_at(entry, 0)) != wk_u32_at((const uint8_t *)tag, 0)) {
        file->failed = !WK_REFUSE(file->import, "a reference to %s leads elsewhere", tag);
        return (wk_m3_array){};
    }
    wk_m3_array array = {.count = count, .version = wk_u32_at(entry, 12)};
    array.size = record_size(tag, array.version);
    wk_reader bytes = wk_reader_of(file->import->file.data, file->import->file.size);
    if (!array.size)
        file->failed = !WK_REFUSE(file->import, "%s version %u is not supported", tag, array.version);
    else if (!(array.records = wk_records_at(&bytes, wk_u32_at(entry, 4), count, array.size)))
        file->failed = !WK_REFUSE(file->import, "its %s records are cut short", tag);
    return file->failed ? (wk_m3_array){} : array;
}

static m3_region region_at(const wk_m3_array *regions, uint32_t number) {
    const uint8_t *record = wk_m3_at(regions, number);
    m3_region region = {.uv_scale = 16.0f / 32768};
    if (regions->version == 2) { // Its indices count from the first vertex of all.
        region.first_index = wk_u32_at(record, 8);
        region.index_count = wk_u32_at(record, 12);
        return region;
    }
    region.first_vertex = wk_u32_at(record, 8);
    region.first_index = wk_u32_at(record, 16);
    region.index_count = wk_u32_at(record, 20);
    region.hidden = regions->version >= 4 && (wk_u32_at(record, 36) & REGION_HIDDEN);
    if (regions->version >= 5) {
        region.uv_scale = wk_f32_at(record, 40) / 32768;
        region.uv_offset = wk_f32_at(record, 44);
    }
    return region;
}

static bool lay_out_vertices(m3_mesh *mesh, uint32_t flags) {
    if (!(flags & HAS_POSITION) ||
        flags & ~(uint32_t)(HAS_POSITION | HAS_NO_SIZE | HAS_SKIN | HAS_COLOR | HAS_UVS | HAS_NORMAL | HAS_TANGENT))
        return WK_REFUSE(mesh->file.import, "vertex format 0x%x is not supported", flags);
    const uint32_t after_skin = sizeof(wk_vec3) + 4 * (uint32_t)__builtin_popcount(flags & HAS_SKIN);
    mesh->normal_at = flags & HAS_NORMAL ? after_skin : 0;
    mesh->uvs_at = after_skin + 4 * (uint32_t)__builtin_popcount(flags & (HAS_NORMAL | HAS_COLOR));
    mesh->uv_sets = (uint32_t)__builtin_popcount(flags & HAS_UVS);
    mesh->vertices.size = mesh->uvs_at + 4 * mesh->uv_sets + (flags & HAS_TANGENT ? 4 : 0);
    mesh->vertices.count /= mesh->vertices.size; // The file counts bytes.
    return true;
}

/// The file's models face -Y.
static wk_vec3 facing_east(wk_vec3 v) {
    return wk_vec(-v.y, v.x, v.z);
}

static wk_corner corner_of(const m3_mesh *mesh, const uint8_t *vertex, const m3_region *region,
                           const wk_m3_surface *surface) {
    wk_corner corner = {.vertex.color = WK_WHITE};
    wk_vec_store(facing_east(wk_vec3_at(vertex, 0)), corner.vertex.position);
    const uint8_t *normal = vertex + mesh->normal_at;
    if (mesh->normal_at)
        wk_vec_store(facing_east(wk_sub(wk_vec(normal[0], normal[1], normal[2]), wk_vec(127.5f, 127.5f, 127.5f))),
                     corner.vertex.normal);
    const uint32_t set = surface->uv_set < mesh->uv_sets ? surface->uv_set : 0;
    for (uint32_t axis = 0; axis < 2 && mesh->uv_sets; axis++) {
        const float stored =
            (float)wk_i16_at(vertex, mesh->uvs_at + 4 * set + 2 * axis) * region->uv_scale + region->uv_offset;
        corner.vertex.uv[axis] = stored * surface->uv_tiling[axis] + surface->uv_offset[axis];
    }
    return corner;
}

static bool add_region(m3_mesh *mesh, const m3_region *region, const wk_m3_surface *surface) {
    wk_import *import = mesh->file.import;
    wk_builder_use(&import->model, surface->material);
    for (uint32_t first = 0; first + 3 <= region->index_count; first += 3) {
        wk_corner corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const uint16_t index = wk_u16_at(wk_m3_at(&mesh->indices, region->first_index + first + i), 0);
            const uint8_t *vertex = wk_m3_at(&mesh->vertices, region->first_vertex + index);
            if (!vertex)
                return WK_REFUSE(import, "a triangle names a vertex that is not there");
            corners[i] = corner_of(mesh, vertex, region, surface);
        }
        if (!wk_builder_add_triangle(&import->model, corners))
            break;
    }
    return true;
}

static bool add_batch(m3_mesh *mesh, const uint8_t *batch) {
    const uint16_t number = wk_u16_at(batch, 4), use = wk_u16_at(batch, 10);
    if (number >= mesh->regions.count)
        return WK_REFUSE(mesh->file.import, "a batch names a region that is not there");
    const uint8_t *bone = wk_m3_at(&mesh->bones, (uint32_t)wk_i16_at(batch, 12));
    const m3_region region = region_at(&mesh->regions, number);
    const int64_t material = use < mesh->file.uses.count ? mesh->opaque[use] : -1;
    if (region.hidden || (bone && wk_u32_at(bone, 148) == 0) || material < 0 || mesh->drawn[number])
        return true;
    mesh->drawn[number] = true;
    wk_m3_surface *surface = &mesh->surfaces[material];
    if (!surface->known)
        *surface = wk_m3_add_material(&mesh->file, (uint32_t)material);
    return add_region(mesh, &region, surface);
}

static bool add_division(m3_mesh *mesh, const uint8_t *division) {
    wk_m3 *file = &mesh->file;
    wk_import *import = file->import;
    mesh->indices = wk_m3_follow(file, division, "U16_");
    mesh->regions = wk_m3_follow(file, division + 12, "REGN");
    const wk_m3_array batches = wk_m3_follow(file, division + 24, "BAT_");
    for (uint32_t i = 0; i < mesh->regions.count; i++) {
        const m3_region region = region_at(&mesh->regions, i);
        if ((uint64_t)region.first_index + region.index_count > mesh->indices.count)
            return !file->failed && WK_REFUSE(import, "region %u reaches past the triangles", i);
        import->facts.stored_triangles += region.index_count / 3;
    }
    mesh->surfaces = WK_ARENA_NEW(&import->arena, wk_m3_surface, file->standards.count);
    mesh->drawn = WK_ARENA_NEW(&import->arena, bool, mesh->regions.count);
    mesh->opaque = WK_ARENA_NEW(&import->arena, int64_t, file->uses.count);
    for (uint32_t i = 0; i < WK_MIN(file->uses.count, UINT16_MAX + 1u); i++)
        mesh->opaque[i] = wk_m3_opaque_material(file, i);
    for (uint32_t i = 0; i < batches.count && !file->failed; i++)
        if (!add_batch(mesh, wk_m3_at(&batches, i)))
            return false;
    return !file->failed;
}

static bool read_model(m3_mesh *mesh, const wk_m3_array *model) {
    wk_m3 *file = &mesh->file;
    const uint8_t *record = model->records, *materials = record + (model->version == 20 ? 288 : 300);
    mesh->bones = wk_m3_follow(file, record + 80, "BONE");
    mesh->vertices = wk_m3_follow(file, record + 100, "U8__");
    const wk_m3_array divisions = wk_m3_follow(file, record + 112, "DIV_");
    file->uses = wk_m3_follow(file, materials, "MATM");
    file->standards = wk_m3_follow(file, materials + 12, "MAT_");
    file->composites = wk_m3_follow(file, materials + 36, "CMP_");
    if (file->failed || (mesh->vertices.count && !lay_out_vertices(mesh, wk_u32_at(record, 96))) ||
        (divisions.count && !add_division(mesh, divisions.records)))
        return false;
    if (!file->import->model.triangle_count)
        wk_import_warn(file->import, "it has nothing opaque to draw");
    return true;
}

bool wk_read_m3(wk_import *import) {
    if (wk_source_starts_with(&import->file, "33DM"))
        return WK_REFUSE(import, "MD33, the format of StarCraft II's beta, is not supported");
    if (!wk_source_starts_with(&import->file, "43DM"))
        return WK_REFUSE(import, "not a StarCraft II model (MD34)");
    wk_reader bytes = wk_reader_of(import->file.data, import->file.size);
    uint8_t header[HEADER_SIZE];
    wk_take_into(&bytes, header, sizeof header);
    m3_mesh mesh = {.file = {.import = import, .index_count = wk_u32_at(header, 8)}};
    mesh.file.index = wk_records_at(&bytes, wk_u32_at(header, 4), mesh.file.index_count, INDEX_ENTRY_SIZE);
    if (bytes.failed)
        return WK_REFUSE(import, "the model is cut short");
    const wk_m3_array model = wk_m3_follow(&mesh.file, header + 12, "MODL");
    if (!model.count)
        return !mesh.file.failed && WK_REFUSE(import, "it holds no model");
    return read_model(&mesh, &model);
}
