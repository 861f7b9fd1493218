#include "render/meshlets.h"

#include "base/memory.h"

#define MOST_FACES 16
/// Faces are not kept together across more than this many times the size of the largest, or than SMALL_SPAN units.
static constexpr float MOST_SPREAD = 2.0f;
static constexpr float SMALL_SPAN = 256.0f;
/// The sine of the turn below which a corner counts as lying on a straight edge.
#define STRAIGHT 1e-4f

typedef struct {
    const wk_mesh_face *face;
    wk_box box;
    uint64_t kept; ///< A bit for each corner at which the outline turns.
    float place;   ///< Along the axis being split.
} entry;

typedef struct {
    WK_ARRAY(entry) entries;
    WK_ARRAY(wk_meshlet) meshlets;
    int vertex_count;
} builder;

/// Polygons are drawn as the meeting of their edges' half-planes, and a short piece of a long edge gives a poor one.
static uint64_t turning_corners(const wk_face_corner *corners, int count) {
    uint64_t kept = UINT64_MAX >> (64 - count);
    for (int i = 0; i < count && __builtin_popcountll(kept) >= 3; i++) {
        int before = i, after = i;
        do
            before = (before + count - 1) % count;
        while (!(kept >> before & 1));
        do
            after = (after + 1) % count;
        while (!(kept >> after & 1));
        const wk_vec3 in = wk_sub(corners[i].position, corners[before].position);
        const wk_vec3 out = wk_sub(corners[after].position, corners[i].position);
        const float longer = WK_MAX(wk_dot(in, in), wk_dot(out, out));
        if (!(wk_length(wk_cross(in, out)) > STRAIGHT * WK_MIN(longer, 100 * sqrtf(longer))))
            kept &= ~(UINT64_C(1) << i);
    }
    return kept;
}

static void add_entry(builder *build, const wk_faces_desc *desc, const wk_mesh_face *face) {
    if (face->corner_count < 3 || face->corner_count > WK_MAX_FACE_CORNERS)
        return;
    const wk_face_corner *corners = &desc->corners[face->first_corner];
    entry added = {.face = face, .box = wk_empty_box(), .kept = turning_corners(corners, face->corner_count)};
    for (int i = 0; i < face->corner_count; i++)
        added.box = wk_box_include(added.box, corners[i].position);
    if (__builtin_popcountll(added.kept) >= 3 && isfinite(wk_distance(added.box.min, added.box.max)))
        WK_PUSH(build->entries, added);
}

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->face->material != b->face->material)
        return a->face->material < b->face->material ? -1 : 1;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return (a->face > b->face) - (a->face < b->face);
}

/// Halves a run of one material along its longest side until each piece is small and compact.
static void split(builder *build, int first, int count) {
    entry *entries = &build->entries.items[first];
    wk_box box = wk_empty_box(), centers = wk_empty_box();
    float largest = 0;
    int corners = 0;
    for (int i = 0; i < count; i++) {
        box = wk_box_union(box, entries[i].box);
        centers = wk_box_include(centers, wk_box_center(entries[i].box));
        largest = fmaxf(largest, wk_distance(entries[i].box.min, entries[i].box.max));
        corners += __builtin_popcountll(entries[i].kept);
    }
    const bool compact = wk_distance(box.min, box.max) <= WK_MAX(MOST_SPREAD * largest, SMALL_SPAN);
    if (count == 1 || (count <= MOST_FACES && corners <= WK_MESHLET_VERTICES && compact)) {
        WK_PUSH(build->meshlets, (wk_meshlet){build->vertex_count, corners, first, count, entries->face->material});
        build->vertex_count += corners;
        return;
    }
    const wk_vec3 size = wk_sub(centers.max, centers.min);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    for (int i = 0; i < count; i++)
        entries[i].place = wk_component(wk_box_center(entries[i].box), axis);
    qsort(entries, count, sizeof *entries, compare_entries);
    split(build, first, count / 2);
    split(build, first + count / 2, count - count / 2);
}

/// The two corners that make the largest triangle with the first, which gives the most exact gradients.
static void widest_triangle(const wk_face_corner *corners, int count, const wk_face_corner *ends[2]) {
    float widest = -1;
    for (int b = 1; b < count; b++)
        for (int c = b + 1; c < count; c++) {
            const wk_vec3 area = wk_cross(wk_sub(corners[b].position, corners->position),
                                          wk_sub(corners[c].position, corners->position));
            if (wk_dot(area, area) > widest) {
                widest = wk_dot(area, area);
                ends[0] = &corners[b];
                ends[1] = &corners[c];
            }
        }
}

static wk_gradient gradient_of(const wk_vec3 duals[2], float a, float b, float c) {
    return (wk_gradient){wk_along(wk_scale(duals[0], b - a), duals[1], c - a), a};
}

static wk_flat_face flatten(const wk_face_corner *corners, const wk_mesh_face *face) {
    const wk_face_corner *a = corners, *ends[2] = {corners, corners};
    widest_triangle(corners, face->corner_count, ends);
    const wk_vec3 first = wk_sub(ends[0]->position, a->position), second = wk_sub(ends[1]->position, a->position);
    const wk_vec3 area = wk_cross(first, second), across = wk_scale(area, 1 / wk_dot(area, area));
    const wk_vec3 duals[2] = {wk_cross(second, across), wk_cross(across, first)};
    wk_flat_face flat = {.anchor = a->position,
                         .normal = wk_normalize(wk_dot(face->normal, area) > 0 ? face->normal : area),
                         .u = gradient_of(duals, a->u, ends[0]->u, ends[1]->u),
                         .v = gradient_of(duals, a->v, ends[0]->v, ends[1]->v),
                         .light_u = gradient_of(duals, a->light_u, ends[0]->light_u, ends[1]->light_u),
                         .light_v = gradient_of(duals, a->light_v, ends[0]->light_v, ends[1]->light_v),
                         .light_low = {1, 1},
                         .lightmap = face->lightmap};
    flat.u.start -= floorf(flat.u.start);
    flat.v.start -= floorf(flat.v.start);
    for (const wk_face_corner *corner = corners; corner < corners + face->corner_count; corner++)
        for (int axis = 0; axis < 2; axis++) {
            const float place = fminf(fmaxf(axis ? corner->light_v : corner->light_u, 0), 65535.0f / 65536);
            flat.light_low[axis] = WK_MIN(place, flat.light_low[axis]);
            flat.light_high[axis] = WK_MAX(place, flat.light_high[axis]);
        }
    return flat;
}

static void fill_meshlet(wk_meshlets *meshlets, const wk_meshlet *meshlet, const builder *build,
                         const wk_faces_desc *desc) {
    int vertex = 0;
    for (int index = meshlet->first; index < meshlet->first + meshlet->count; index++) {
        const entry *source = &build->entries.items[index];
        const wk_face_corner *corners = &desc->corners[source->face->first_corner];
        wk_flat_face *flat = &meshlets->faces[index];
        *flat = flatten(corners, source->face);
        flat->first_corner = vertex;
        flat->corner_count = __builtin_popcountll(source->kept);
        for (int i = 0; i < source->face->corner_count; i++)
            if (source->kept >> i & 1)
                wk_meshlets_set_position(meshlets, meshlet->first_vertex + vertex++, corners[i].position);
    }
}

wk_meshlets *wk_meshlets_of_faces(const wk_faces_desc *desc) {
    builder build = {};
    WK_RESERVE(build.entries, desc->face_count + 1);
    for (int i = 0; i < desc->face_count; i++)
        add_entry(&build, desc, &desc->faces[i]);
    entry *entries = build.entries.items;
    const int count = (int)build.entries.count;
    qsort(entries, count, sizeof *entries, compare_entries);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].face->material == entries[first].face->material)
            end++;
        split(&build, first, end - first);
    }
    wk_meshlets *meshlets = wk_meshlets_create(build.meshlets.items, (int)build.meshlets.count, WK_ROW_NORMAL);
    meshlets->faces = WK_NEW(wk_flat_face, count);
    WK_EACH (meshlet, build.meshlets)
        fill_meshlet(meshlets, meshlet, &build, desc);
    wk_meshlets_finish(meshlets);
    WK_RELEASE(build.entries);
    return meshlets;
}
