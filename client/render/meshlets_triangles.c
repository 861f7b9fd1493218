#include "render/meshlets.h"

#include "base/memory.h"

#include <meshoptimizer.h>

/// How much meshoptimizer favours triangles that face one way over triangles that are close together.
static constexpr float CONE_WEIGHT = 0.5f;
#define MOST_VERTICES 64
#define MOST_TRIANGLES 96
/// A coarser mesh is kept if it has at most this share of the last one's triangles, and that had at least so many.
static constexpr float WORTHWHILE_SHARE = 0.8f;
#define FEWEST_TO_SIMPLIFY 128
/// Simplifying sees only positions, so it may smear texture, light and skin across a triangle. This share of the
/// triangles' size counts as error too.
static constexpr float SMEAR = 0.04f;

typedef struct {
    const wk_mesh_desc *desc;
    WK_ARRAY(wk_meshlet) meshlets;
    WK_ARRAY(uint32_t) sources; ///< The description's vertex for each of the meshlets'.
    WK_ARRAY(uint32_t) triangles;
    wk_detail details[WK_MAX_DETAILS];
    int detail_count;
    uint32_t *renamed; ///< For each of the description's vertices, 1 + its number in the part being cut, or 0.
} builder;

/// One part with only the vertices that it uses, so that cutting it costs nothing for the other parts' vertices.
typedef struct {
    uint32_t *indices, *sources;
    wk_vec3 *positions;
    size_t index_count, vertex_count;
    int material;
} lone_part;

/// meshoptimizer needs numbers that it can square.
static wk_vec3 position_of(const wk_mesh_vertex *vertex) {
    return wk_dot(vertex->position, vertex->position) < 1e18f ? vertex->position : (wk_vec3){};
}

static lone_part isolate(builder *build, const wk_mesh_part *part) {
    const size_t count = part->index_count - part->index_count % 3;
    lone_part lone = {WK_NEW(uint32_t, count), WK_NEW(uint32_t, count), WK_NEW(wk_vec3, count), count, 0,
                      part->material};
    for (size_t i = 0; i < count; i++) {
        const uint32_t source = build->desc->indices[part->first_index + i];
        if (!build->renamed[source]) {
            lone.sources[lone.vertex_count] = source;
            lone.positions[lone.vertex_count] = position_of(&build->desc->vertices[source]);
            build->renamed[source] = ++lone.vertex_count;
        }
        lone.indices[i] = build->renamed[source] - 1;
    }
    for (size_t i = 0; i < lone.vertex_count; i++)
        build->renamed[lone.sources[i]] = 0;
    return lone;
}

static void cut_part(builder *build, const lone_part *part) {
    const lone_part lone = *part;
    const size_t most = meshopt_buildMeshletsBound(lone.index_count, MOST_VERTICES, MOST_TRIANGLES);
    struct meshopt_Meshlet *pieces = WK_NEW(struct meshopt_Meshlet, most);
    uint32_t *vertices = WK_NEW(uint32_t, most *MOST_VERTICES);
    uint8_t *corners = WK_NEW(uint8_t, most * MOST_TRIANGLES * 3);
    const size_t count =
        meshopt_buildMeshlets(pieces, vertices, corners, lone.indices, lone.index_count, &lone.positions->x,
                              lone.vertex_count, sizeof(wk_vec3), MOST_VERTICES, MOST_TRIANGLES, CONE_WEIGHT);
    for (const struct meshopt_Meshlet *piece = pieces; piece < pieces + count; piece++) {
        WK_PUSH(build->meshlets, (wk_meshlet){(int)build->sources.count, (int)piece->vertex_count,
                                              (int)build->triangles.count, (int)piece->triangle_count, part->material});
        for (size_t i = 0; i < piece->vertex_count; i++)
            WK_PUSH(build->sources, lone.sources[vertices[piece->vertex_offset + i]]);
        for (size_t i = 0; i < piece->triangle_count; i++) {
            const uint8_t *corner = &corners[piece->triangle_offset + 3 * i];
            WK_PUSH(build->triangles, corner[0] | corner[1] << 8 | corner[2] << 16);
        }
    }
    free(corners);
    free(vertices);
    free(pieces);
}

/// The size of the triangle that a random point of the surface lies in.
static float typical_size(const lone_part *part) {
    double sum = 0, weighted = 0;
    for (const uint32_t *corner = part->indices; corner < part->indices + part->index_count; corner += 3) {
        const wk_vec3 a = part->positions[corner[0]];
        const double area =
            wk_length(wk_cross(wk_sub(part->positions[corner[1]], a), wk_sub(part->positions[corner[2]], a)));
        sum += area;
        weighted += area * area;
    }
    return sum > 0 ? (float)sqrt(weighted / sum) : 0;
}

/// Halves a part's triangles, as far as it can without moving its borders or going past `limit`. Returns the error.
static float simplify(lone_part *part, float limit) {
    const float *positions = &part->positions->x;
    const float scale = meshopt_simplifyScale(positions, part->vertex_count, sizeof(wk_vec3));
    const size_t before = part->index_count;
    float error = 0;
    if (scale > 0)
        part->index_count =
            meshopt_simplify(part->indices, part->indices, before, positions, part->vertex_count, sizeof(wk_vec3),
                             before / 6 * 3, limit / scale, meshopt_SimplifyLockBorder, &error);
    return part->index_count < before ? fmaxf(error * scale, typical_size(part) * SMEAR) : 0;
}

static size_t cut_parts(builder *build, const lone_part *parts, float error) {
    const int first = (int)build->meshlets.count, first_vertex = (int)build->sources.count;
    const size_t first_triangle = build->triangles.count;
    for (int i = 0; i < build->desc->part_count; i++)
        if (parts[i].index_count)
            cut_part(build, &parts[i]);
    const wk_detail detail = {first, (int)build->meshlets.count - first, first_vertex,
                              (int)build->sources.count - first_vertex, error};
    if (!build->detail_count || detail.count <= build->details[0].count)
        build->details[build->detail_count++] = detail;
    return build->triangles.count - first_triangle;
}

static void cut_details(builder *build, lone_part *parts) {
    float limit = INFINITY, error = 0;
    for (int i = 0; i < build->desc->part_count; i++)
        if (parts[i].index_count)
            limit = fminf(limit, typical_size(&parts[i]) * 2 * SMEAR);
    size_t last = cut_parts(build, parts, 0);
    for (int attempt = 1; attempt < WK_MAX_DETAILS && last >= FEWEST_TO_SIMPLIFY; attempt++, limit *= 2) {
        size_t triangles = 0;
        float step = 0;
        for (int i = 0; i < build->desc->part_count; i++) {
            step = parts[i].index_count ? fmaxf(step, simplify(&parts[i], limit)) : step;
            triangles += parts[i].index_count / 3;
        }
        error = hypotf(error, step);
        if ((float)triangles <= WORTHWHILE_SHARE * (float)last)
            last = cut_parts(build, parts, error);
    }
}

/// Heaviest first, so that posing can stop at the first zero, and adding up to 255 unless all are zero.
static wk_mesh_skin tidy_skin(wk_mesh_skin skin) {
    const int sum = skin.weights[0] + skin.weights[1] + skin.weights[2] + skin.weights[3];
    wk_mesh_skin tidy = {};
    int left = 255;
    for (int rank = 0; rank < 4 && sum > 0; rank++) {
        int heaviest = 0;
        for (int i = 1; i < 4; i++)
            heaviest = skin.weights[i] > skin.weights[heaviest] ? i : heaviest;
        tidy.bones[rank] = skin.weights[heaviest] ? skin.bones[heaviest] : tidy.bones[0];
        tidy.weights[rank] = skin.weights[heaviest] * 255 / sum;
        left -= tidy.weights[rank];
        skin.weights[heaviest] = 0;
    }
    tidy.weights[0] += sum > 0 ? left : 0;
    return tidy;
}

static void copy_vertices(wk_meshlets *meshlets, const wk_mesh_desc *desc, const uint32_t *sources) {
    const size_t stride = meshlets->vertex_stride;
    meshlets->colors = desc->colors ? WK_NEW(wk_color, stride + WK_MAX_LANES) : nullptr;
    meshlets->skin = desc->skin ? WK_NEW(wk_mesh_skin, stride + WK_MAX_LANES) : nullptr;
    for (size_t i = 0; i < stride; i++) {
        const wk_mesh_vertex *vertex = &desc->vertices[sources[i]];
        wk_meshlets_set_position(meshlets, (int)i, position_of(vertex));
        wk_set_column_vec(&meshlets->vertices[WK_ROW_NORMAL * stride], stride, i, wk_normalize(vertex->normal));
        meshlets->vertices[WK_ROW_U * stride + i] = vertex->u;
        meshlets->vertices[WK_ROW_V * stride + i] = vertex->v;
        if (desc->colors)
            meshlets->colors[i] = desc->colors[sources[i]];
        if (desc->skin)
            meshlets->skin[i] = tidy_skin(desc->skin[sources[i]]);
        for (int rank = 0; rank < 4 && desc->skin; rank++)
            meshlets->bone_count = WK_MAX(meshlets->bone_count, meshlets->skin[i].bones[rank] + 1);
    }
}

wk_meshlets *wk_meshlets_of_triangles(const wk_mesh_desc *desc) {
    builder build = {.desc = desc, .renamed = WK_NEW(uint32_t, desc->vertex_count)};
    WK_RESERVE(build.sources, 1);
    lone_part *parts = WK_NEW(lone_part, desc->part_count);
    for (int i = 0; i < desc->part_count; i++)
        parts[i] = isolate(&build, &desc->parts[i]);
    cut_details(&build, parts);
    for (int i = 0; i < desc->part_count; i++) {
        free(parts[i].indices);
        free(parts[i].sources);
        free(parts[i].positions);
    }
    free(parts);
    for (int spare = 0; spare < WK_MAX_LANES; spare++)
        WK_PUSH(build.triangles, 0);
    wk_meshlets *meshlets = wk_meshlets_create(build.meshlets.items, (int)build.meshlets.count, WK_VERTEX_ROWS);
    memcpy(meshlets->details, build.details, sizeof build.details);
    meshlets->detail_count = build.detail_count;
    meshlets->triangles = build.triangles.items;
    meshlets->plane_stride = build.triangles.count;
    meshlets->planes = WK_NEW(float, 4 * meshlets->plane_stride);
    copy_vertices(meshlets, desc, build.sources.items);
    wk_meshlets_finish(meshlets);
    WK_RELEASE(build.sources);
    free(build.renamed);
    return meshlets;
}
