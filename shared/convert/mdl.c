#include "convert/mdl.h"

#include "base/files.h"
#include "base/text.h"
#include "convert/skeleton.h"

enum {
    HEADER_SIZE = 244,
    TEXTURE_SIZE = 80,
    BODY_PART_SIZE = 76,
    SUBMODEL_SIZE = 112,
    MESH_SIZE = 20,
    CORNER_SIZE = 8,
    NAME_SIZE = 64,
    MAX_SKINS = 256,
    MAX_STEPS = 4 * WK_MAX_TRIANGLES, // Records may overlap, so a small file can ask for endless work.
    HOLE = 255,
};
enum { CHROME = 0x2, FULL_BRIGHT = 0x4, ADDITIVE = 0x20, HAS_HOLES = 0x40 };

typedef struct {
    wk_import *import;
    wk_mdl_file model;
    wk_bone_transform places[WK_MODEL_MAX_BONES];
    uint32_t slot_count; // The first materials are the skin table's slots; one for each texture follows.
    uint64_t steps;
} mdl_reader;

/// A submodel's positions or normals, each in the space of its bone.
typedef struct {
    uint32_t count;
    const uint8_t *bones, *vectors;
} mdl_vectors;

typedef struct {
    mdl_vectors positions, normals;
    const wk_model_material *material;
    bool counted; // Towards the stored triangles.
} mdl_mesh;

const uint8_t *wk_mdl_array(wk_reader *file, const uint8_t *field, size_t size, uint32_t *count) {
    const uint8_t *records = wk_records_at(file, wk_u32_at(field, 4), wk_u32_at(field, 0), size);
    *count = records ? wk_u32_at(field, 0) : 0;
    return records;
}

bool wk_mdl_read_companion(wk_import *import, const char *suffix, wk_source *source) {
    char *stem = wk_path_stem(import->file.name), *name = wk_format("%s%s.mdl", stem, suffix);
    *source = (wk_source){.name = wk_arena_text(&import->arena, name)};
    free(name);
    free(stem);
    return wk_import_read(import, source->name, source);
}

static bool open_file(const wk_source *source, wk_mdl_file *opened, wk_error *err) {
    const wk_where where = WK_IN_FILE(source->name);
    *opened = (wk_mdl_file){source->data, wk_reader_of(source->data, source->size)};
    if (wk_source_starts_with(source, "IDSQ"))
        return wk_fail(err, where, "this holds only a model's animation; use the file without the number");
    if (!wk_source_starts_with(source, "IDST") || (source->size >= 8 && wk_u32_at(source->data, 4) != 10))
        return wk_fail(err, where, "not a Half-Life model (IDST, version 10); Quake's and Source's are not supported");
    if (source->size < HEADER_SIZE)
        return wk_fail(err, where, "the model is cut short");
    return true;
}

static bool read_texture(wk_import *import, wk_reader *file, const uint8_t *record, wk_model_material *material) {
    const uint32_t flags = wk_u32_at(record, 64), width = wk_u32_at(record, 68), height = wk_u32_at(record, 72);
    const uint8_t *indices = wk_records_at(file, wk_u32_at(record, 76), (uint64_t)width * height, 1);
    const uint8_t *rgb = wk_take(file, WK_PALETTE_COLORS, 3);
    if (file->failed || !wk_image_check_size(width, height, WK_NOWHERE, nullptr) ||
        import->model.texture_pixels > WK_MAX_TEXTURE_PIXELS)
        return false;
    uint32_t palette[WK_PALETTE_COLORS];
    wk_palette_from_rgb(palette, rgb, WK_PALETTE_COLORS);
    if (flags & HAS_HOLES)
        palette[HOLE] = 0;
    *material = wk_material_named(wk_arena_copy(&import->arena, record, NAME_SIZE));
    material->diffuse = wk_builder_add_image(&import->model, wk_image_new_paletted(width, height, indices, palette));
    material->alpha = flags & ADDITIVE ? WK_ALPHA_ADD : flags & HAS_HOLES ? WK_ALPHA_CUTOUT : WK_ALPHA_IGNORED;
    material->flags =
        (flags & CHROME ? WK_SURFACE_CHROME : 0) | (flags & (FULL_BRIGHT | ADDITIVE) ? WK_SURFACE_UNLIT : 0);
    return true;
}

static bool read_skins(mdl_reader *reader, wk_mdl_file *source) {
    wk_builder *builder = &reader->import->model;
    uint32_t count;
    const uint8_t *records = wk_mdl_array(&source->file, source->header + 180, TEXTURE_SIZE, &count);
    const uint32_t slots = wk_u32_at(source->header, 192), skins = wk_u32_at(source->header, 196);
    const uint8_t *table = wk_records_at(&source->file, wk_u32_at(source->header, 200), (uint64_t)slots * skins, 2);
    if (!table || !count || !skins || skins > MAX_SKINS || (uint64_t)slots + count > WK_MAX_MATERIALS)
        return false;
    wk_model_material *materials = WK_ARENA_NEW(&reader->import->arena, wk_model_material, count);
    for (uint32_t i = 0; i < count; i++)
        if (!read_texture(reader->import, &source->file, records + i * TEXTURE_SIZE, &materials[i]))
            return false;
    for (uint32_t i = 0; i < slots + count; i++)
        wk_builder_add_material(builder, &materials[i < slots ? wk_u16_at(table, 2 * i) % count : i - slots]);
    for (uint32_t skin = 0; skin < skins; skin++)
        for (uint32_t i = 0; i < slots + count; i++)
            WK_PUSH(builder->skins, skin && i < slots ? slots + wk_u16_at(table, 2 * (skin * slots + i)) % count : i);
    reader->slot_count = slots;
    return true;
}

static bool read_materials(mdl_reader *reader) {
    wk_import *import = reader->import;
    wk_source source = import->file;
    if (wk_u32_at(source.data, 180) == 0 && !wk_mdl_read_companion(import, "T", &source)) {
        wk_import_warn(import, "its textures are in %s, which is missing", source.name);
        wk_model_material material = wk_material_named("missing");
        material.diffuse = wk_builder_add_image(&import->model, wk_image_placeholder());
        wk_builder_add_material(&import->model, &material);
        return true;
    }
    wk_mdl_file textures;
    return open_file(&source, &textures, import->err) &&
           (read_skins(reader, &textures) ||
            wk_fail(import->err, WK_IN_FILE(source.name), "the model's textures are damaged or cut short"));
}

static mdl_vectors vectors_at(wk_reader *file, const uint8_t *field) {
    mdl_vectors found = {};
    found.bones = wk_mdl_array(file, field, 1, &found.count);
    found.vectors = wk_records_at(file, wk_u32_at(field, 8), found.count, sizeof(wk_vec3));
    found.count = found.vectors ? found.count : 0;
    return found;
}

static bool read_corner(const mdl_reader *reader, const mdl_mesh *mesh, const uint8_t *record, wk_corner *corner) {
    const wk_builder *builder = &reader->import->model;
    const uint16_t position = wk_u16_at(record, 0), normal = wk_u16_at(record, 2);
    if (position >= mesh->positions.count || mesh->positions.bones[position] >= builder->bones.count)
        return false;
    const uint8_t bone = mesh->positions.bones[position];
    *corner = (wk_corner){.vertex.color = WK_WHITE, .weights = {{bone}, {UINT8_MAX}}};
    wk_model_vertex *vertex = &corner->vertex;
    wk_vec_store(
        wk_transform_point(&reader->places[bone], wk_vec3_at(mesh->positions.vectors, position * sizeof(wk_vec3))),
        vertex->position);
    if (normal < mesh->normals.count)
        wk_vec_store(wk_transform_normal(&reader->places[mesh->normals.bones[normal]],
                                         wk_vec3_at(mesh->normals.vectors, normal * sizeof(wk_vec3))),
                     vertex->normal);
    const wk_image *image = &builder->textures.items[mesh->material->diffuse].image;
    const bool chrome = mesh->material->flags & WK_SURFACE_CHROME;
    vertex->uv[0] = chrome ? (1 + vertex->normal[1]) / 2 : (float)wk_i16_at(record, 4) / (float)image->width;
    vertex->uv[1] = chrome ? (1 - vertex->normal[2]) / 2 : (float)wk_i16_at(record, 6) / (float)image->height;
    return true;
}

/// A positive length is a strip and a negative one a fan. The file's front faces are clockwise.
static bool read_command(mdl_reader *reader, const mdl_mesh *mesh, int length) {
    const uint8_t *records = wk_take(&reader->model.file, (uint64_t)abs(length), CORNER_SIZE);
    for (int i = 2; records && i < abs(length); i++) {
        const int order[3] = {length < 0 ? 0 : i - 2 + i % 2, i, length < 0 ? i - 1 : i - 1 - i % 2};
        wk_corner corners[3];
        for (int k = 0; k < 3; k++)
            if (!read_corner(reader, mesh, records + order[k] * CORNER_SIZE, &corners[k]))
                return false;
        wk_builder_add_triangle(&reader->import->model, corners);
        reader->import->facts.stored_triangles += mesh->counted;
    }
    reader->steps += (uint64_t)abs(length);
    return records && reader->steps < MAX_STEPS;
}

static bool read_submodel(mdl_reader *reader, const uint8_t *submodel, uint32_t base, uint32_t choices,
                          uint32_t choice) {
    wk_reader *file = &reader->model.file;
    wk_builder *builder = &reader->import->model;
    mdl_mesh mesh = {vectors_at(file, submodel + 80), vectors_at(file, submodel + 92), .counted = choice == 0};
    uint32_t count;
    const uint8_t *records = wk_mdl_array(file, submodel + 72, MESH_SIZE, &count);
    reader->steps += count + 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = wk_u32_at(records, i * MESH_SIZE + 8), material = slot < reader->slot_count ? slot : 0;
        mesh.material = &builder->materials.items[material];
        wk_builder_use_body(builder, material, base, choices, choice);
        wk_seek(file, wk_u32_at(records, i * MESH_SIZE + 4));
        for (int16_t length; (length = (int16_t)wk_take_u16(file)) != 0;)
            if (!read_command(reader, &mesh, length))
                return false;
    }
    return reader->steps < MAX_STEPS;
}

static bool read_body_parts(mdl_reader *reader) {
    wk_reader *file = &reader->model.file;
    uint32_t count;
    const uint8_t *parts = wk_mdl_array(file, reader->model.header + 204, BODY_PART_SIZE, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *part = parts + i * BODY_PART_SIZE;
        const uint32_t choices = wk_u32_at(part, 64), base = WK_MAX(wk_u32_at(part, 68), 1);
        const uint8_t *submodels = wk_records_at(file, wk_u32_at(part, 72), choices, SUBMODEL_SIZE);
        for (uint32_t choice = 0; submodels && choice < choices; choice++)
            if (!read_submodel(reader, submodels + choice * SUBMODEL_SIZE, base, choices, choice))
                return false;
    }
    return !file->failed;
}

bool wk_read_mdl(wk_import *import) {
    mdl_reader reader = {.import = import};
    if (!open_file(&import->file, &reader.model, import->err) || !wk_mdl_read_skeleton(import, &reader.model) ||
        !read_materials(&reader))
        return false;
    wk_pose_place(import->model.bones.items, import->model.bones.count, nullptr, reader.places);
    return read_body_parts(&reader) || WK_REFUSE(import, "the model is damaged or cut short");
}
