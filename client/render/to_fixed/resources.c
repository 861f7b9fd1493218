/// Textures, meshes and heightfields in integer form.
#include "render/to_fixed/convert.h"

#include "base/hash.h"

static_assert(WK_MAX_TEXTURE_LEVELS <= WK_FX_MAX_LEVELS && WK_MAX_FACE_CORNERS <= WK_FX_MAX_CORNERS, "limits");

/// A small mesh is magnified to about this many units, so that its 8.24 matrix can still make it as large as the world.
static constexpr float MAGNIFIED_SIZE = 4096.0f;

/// Hands out consecutive pieces of the cache's one block.
static void *carve(uint8_t **next, size_t count, size_t size) {
    *next += count * size;
    return *next - count * size;
}

static uint32_t average_color(const wk_texture_level *level) {
    enum { SAMPLES = 16 };
    uint32_t r = 0, g = 0, b = 0, a = 0;
    for (int y = 0; y < SAMPLES; y++)
        for (int x = 0; x < SAMPLES; x++) {
            const wk_color texel =
                level->pixels[y * level->height / SAMPLES * level->width + x * level->width / SAMPLES];
            r += texel.r, g += texel.g, b += texel.b, a += texel.a;
        }
    return wk_to_fx_color((wk_color){r >> 8, g >> 8, b >> 8, a >> 8});
}

static int difference(wk_color a, wk_color b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) + 4 * abs(a.a - b.a);
}

/// Each texel takes the index nearest to its true colour of those around it in the level above.
static void shrink_indices(const wk_fx_level *above, const wk_texture_level *level, const wk_color *palette,
                           uint8_t *indices) {
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++) {
            const int at = y * level->width + x;
            int least = INT32_MAX;
            for (int i = 0; i < 16; i++) {
                const int column = WK_CLAMP(x * 2 - 1 + i % 4, 0, above->width - 1);
                const int row = WK_CLAMP(y * 2 - 1 + i / 4, 0, above->height - 1);
                const uint8_t index = above->indices[row * above->width + column];
                const int error = difference(palette[index], level->pixels[at]);
                indices[at] = error < least ? index : indices[at];
                least = WK_MIN(least, error);
            }
        }
}

const wk_fx_texture *wk_to_fx_texture(const wk_texture *texture) {
    if (!texture)
        return nullptr;
    wk_backend_cache *cache = texture->cache;
    if (cache->block && cache->version == texture->version)
        return cache->block;
    // An update changes only the true colours, and so ends the use of the indices.
    const bool paletted = texture->indices && texture->palette && !cache->block;
    size_t size = sizeof(wk_fx_texture);
    for (int i = 1; paletted && i < texture->level_count; i++)
        size += (size_t)texture->levels[i].width * (size_t)texture->levels[i].height;
    if (!cache->block)
        cache->block = wk_alloc(1, size);
    cache->version = texture->version;

    uint8_t *next = cache->block;
    wk_fx_texture *converted = carve(&next, 1, sizeof *converted);
    *converted =
        (wk_fx_texture){.level_count = texture->level_count,
                        .average = average_color(&texture->levels[texture->level_count - 1]),
                        .palette = paletted ? (const wk_fx_texel *)texture->palette : nullptr,
                        .palette_key = paletted ? wk_checksum(texture->palette, 256 * sizeof(wk_color), 0) : 0};
    for (int i = 0; i < texture->level_count; i++) {
        const wk_texture_level *level = &texture->levels[i];
        uint8_t *indices = texture->indices;
        if (paletted && i > 0) {
            indices = carve(&next, (size_t)level->width, (size_t)level->height);
            shrink_indices(&converted->levels[i - 1], level, texture->palette, indices);
        }
        converted->levels[i] = (wk_fx_level){level->width, level->height, (const wk_fx_texel *)level->pixels, indices};
    }
    return converted;
}

static wk_fx_sphere sphere_around(const wk_fx_vertex *vertices, int count) {
    wk_box box = wk_empty_box();
    for (int i = 0; i < count; i++)
        box = wk_box_include(
            box, wk_vec((float)vertices[i].position.x, (float)vertices[i].position.y, (float)vertices[i].position.z));
    wk_fx_sphere sphere = {wk_quantise_vec(wk_box_center(box), 1, WK_FX_LIMIT)};
    for (int i = 0; i < count; i++) {
        const wk_fx_vec away = wk_fx_sub(vertices[i].position, sphere.center);
        const double distance = sqrt((double)away.x * away.x + (double)away.y * away.y + (double)away.z * away.z);
        sphere.radius = (wk_fx)wk_fx_max(sphere.radius, wk_quantise(distance + 1, 1, INT32_MAX));
    }
    return sphere;
}

/// The weights add up to 255 or to 0, heaviest first.
static wk_fx_skin convert_skin(const wk_mesh_skin *skin) {
    return (wk_fx_skin){
        {skin->bones[0], skin->bones[1], skin->bones[2], skin->bones[3]},
        {skin->weights[0] + (skin->weights[0] > 0), skin->weights[1], skin->weights[2], skin->weights[3]}};
}

/// Each meshlet of the level of detail becomes a part.
static wk_fx_mesh convert_detail(const wk_meshlets *from, wk_detail detail, float magnification, uint8_t **next) {
    const wk_meshlet *pieces = &from->items[detail.first];
    size_t vertex_count = 0, index_count = 0;
    for (int i = 0; i < detail.count; i++) {
        vertex_count += (size_t)pieces[i].vertex_count;
        index_count += (size_t)pieces[i].count * 3;
    }
    wk_fx_vertex *vertices = carve(next, vertex_count, sizeof *vertices);
    wk_fx_vec *normals = carve(next, vertex_count, sizeof *normals);
    wk_fx_skin *skin = carve(next, vertex_count, sizeof *skin);
    uint32_t *indices = carve(next, index_count, sizeof *indices);
    wk_fx_part *parts = carve(next, (size_t)detail.count, sizeof *parts);
    const size_t stride = from->vertex_stride;
    int vertex = 0, index = 0;
    for (const wk_meshlet *piece = pieces; piece < pieces + detail.count; piece++) {
        parts[piece - pieces] = (wk_fx_part){index, piece->count * 3, piece->material};
        for (int i = 0; i < piece->count * 3; i++)
            indices[index++] = (uint32_t)vertex + (from->triangles[piece->first + i / 3] >> i % 3 * 8 & 0xff);
        for (int at = piece->first_vertex; at < piece->first_vertex + piece->vertex_count; at++, vertex++) {
            const float *column = &from->vertices[at];
            vertices[vertex] =
                (wk_fx_vertex){wk_to_fx_position(wk_scale(wk_column_vec(column, stride, 0), magnification)),
                               wk_to_fx_uv(column[WK_ROW_U * stride]), wk_to_fx_uv(column[WK_ROW_V * stride]),
                               from->colors ? wk_to_fx_color(from->colors[at]) : WK_FX_WHITE};
            normals[vertex] = wk_to_fx_fine(wk_column_vec(column, stride, WK_ROW_NORMAL * stride));
            if (from->skin)
                skin[vertex] = convert_skin(&from->skin[at]);
        }
    }
    return (wk_fx_mesh){vertices, vertex, normals,      from->skin ? skin : nullptr,
                        indices,  parts,  detail.count, .bounds = sphere_around(vertices, vertex)};
}

static void convert_faces(const wk_faces_desc *from, float magnification, uint8_t *next, wk_fx_mesh *mesh) {
    wk_fx_vertex *vertices = carve(&next, (size_t)from->corner_count, sizeof *vertices);
    int32_t (*lightmap_uv)[2] = carve(&next, (size_t)from->corner_count, sizeof *lightmap_uv);
    wk_fx_face *faces = carve(&next, (size_t)from->face_count, sizeof *faces);
    for (const wk_mesh_face *face = from->faces; face < from->faces + from->face_count; face++) {
        if (face->corner_count < 3 || face->corner_count > WK_MAX_FACE_CORNERS)
            continue;
        // Whole repeats change nothing, and far from the origin there are too many for 16.16.
        const wk_face_corner *first = &from->corners[face->first_corner];
        const double whole_u = fabsf(first->u) > 2 ? floorf(first->u) : 0,
                     whole_v = fabsf(first->v) > 2 ? floorf(first->v) : 0;
        for (int i = face->first_corner; i < face->first_corner + face->corner_count; i++) {
            const wk_face_corner *corner = &from->corners[i];
            vertices[i] =
                (wk_fx_vertex){wk_to_fx_position(wk_scale(corner->position, magnification)),
                               wk_to_fx_uv(corner->u - whole_u), wk_to_fx_uv(corner->v - whole_v), WK_FX_WHITE};
            lightmap_uv[i][0] = wk_to_fx_uv(corner->light_u);
            lightmap_uv[i][1] = wk_to_fx_uv(corner->light_v);
        }
        faces[mesh->face_count++] = (wk_fx_face){face->first_corner,
                                                 face->corner_count,
                                                 face->material,
                                                 face->lightmap,
                                                 wk_to_fx_fine(face->normal),
                                                 sphere_around(vertices + face->first_corner, face->corner_count)};
    }
    mesh->lightmap_uv = (const int32_t (*)[2])lightmap_uv;
    mesh->faces = faces;
    mesh->vertices = vertices;
    mesh->bounds = sphere_around(vertices, from->corner_count);
}

static size_t room_for(const wk_mesh *mesh) {
    size_t size = sizeof(wk_converted_mesh) + (size_t)mesh->faces.face_count * sizeof(wk_fx_face) +
                  (size_t)mesh->faces.corner_count * (sizeof(wk_fx_vertex) + 2 * sizeof(int32_t));
    for (int i = 0; !mesh->faces.face_count && i < mesh->meshlets->count; i++) {
        const wk_meshlet *piece = &mesh->meshlets->items[i];
        size += sizeof(wk_fx_part) + (size_t)piece->count * 3 * sizeof(uint32_t) +
                (size_t)piece->vertex_count * (sizeof(wk_fx_vertex) + sizeof(wk_fx_vec) + sizeof(wk_fx_skin));
    }
    return size;
}

const wk_converted_mesh *wk_to_fx_mesh(const wk_mesh *mesh) {
    if (mesh->cache->block)
        return mesh->cache->block;
    uint8_t *next = mesh->cache->block = wk_alloc(1, room_for(mesh));
    wk_converted_mesh *converted = carve(&next, 1, sizeof *converted);
    // A power of two rounds nothing, and brushes never shrink, so the world and its doors meet exactly.
    const float reach = WK_MAX(wk_length(mesh->bounds.min), wk_length(mesh->bounds.max));
    const float magnification = reach > 1e-6f && isfinite(reach) ? ldexpf(1, ilogbf(MAGNIFIED_SIZE / reach)) : 1;
    converted->magnification = mesh->faces.face_count ? WK_MAX(magnification, 1) : magnification;
    if (mesh->faces.face_count)
        convert_faces(&mesh->faces, converted->magnification, next, converted->details);
    for (int i = 0; !mesh->faces.face_count && i < mesh->meshlets->detail_count; i++)
        converted->details[i] = convert_detail(mesh->meshlets, mesh->meshlets->details[i], magnification, &next);
    return converted;
}

const wk_converted_heightfield *wk_to_fx_heightfield(const wk_heightfield *field) {
    if (field->cache->block)
        return field->cache->block;
    const size_t count = (size_t)field->grid.columns * (size_t)field->grid.rows;
    wk_converted_heightfield *converted = field->cache->block = wk_alloc(1, sizeof *converted + count * sizeof(wk_fx));
    converted->top = -WK_FX_LIMIT;
    for (size_t i = 0; i < count; i++) {
        converted->heights[i] = wk_to_fx(field->grid.heights[i]);
        converted->top = WK_MAX(converted->top, converted->heights[i]);
    }
    return converted;
}
