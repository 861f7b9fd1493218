#include "world/seams.h"

#define WELD_STEPS 32                     // Corners in the same 1/32 of a unit become one.
static constexpr float ON_EDGE = 0.02f;   // A corner this close to an edge is added to it.
static constexpr float LEAST_EAR = 0.05f; // More than an added corner can bend an edge.
#define MOST_POINTS 2048                  // In one face; past it, corners are not added.
#define WORK_PER_EDGE 16                  // Corners looked at, on average, before edges are left as they are.

typedef struct {
    int32_t cell[3];
    uint32_t number; ///< One more than the corner's index; 0 in an unused slot.
} weld_slot;

typedef struct {
    float along;
    wk_vec3 point;
} stitch;

typedef struct {
    weld_slot *slots;
    size_t slot_mask;
    WK_ARRAY(wk_box) corners;
    wk_tree tree;
    int64_t work;
    WK_ARRAY(stitch) stitches;
    WK_ARRAY(wk_vec3) outline;
} sewing;

static wk_vec3 weld(sewing *s, wk_dvec point) {
    const wk_dvec scaled = wk_dscale(point, WELD_STEPS);
    const int32_t cell[3] = {(int32_t)lrint(scaled.x), (int32_t)lrint(scaled.y), (int32_t)lrint(scaled.z)};
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + (uint32_t)cell[axis]) * 0x9e3779b97f4a7c15u;
    size_t index = hash >> 32 & s->slot_mask;
    while (s->slots[index].number && memcmp(s->slots[index].cell, cell, sizeof cell) != 0)
        index = (index + 1) & s->slot_mask;
    weld_slot *slot = &s->slots[index];
    if (!slot->number) {
        WK_PUSH(s->corners, (wk_box){wk_narrow(point), wk_narrow(point)});
        *slot = (weld_slot){{cell[0], cell[1], cell[2]}, (uint32_t)s->corners.count};
    }
    return s->corners.items[slot->number - 1].min;
}

static void gather_corners(sewing *s, const wk_visible_part *parts, size_t count) {
    size_t total = 0, capacity = 16;
    for (size_t i = 0; i < count; i++)
        total += (size_t)parts[i].polygon.count;
    while (capacity < total + total / 4)
        capacity *= 2;
    s->slots = WK_NEW(weld_slot, capacity);
    s->slot_mask = capacity - 1;
    s->work = (int64_t)total * WORK_PER_EDGE;
    WK_RESERVE(s->corners, total / 2);
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < parts[i].polygon.count; k++)
            weld(s, parts[i].polygon.points[k]);
}

static int compare_stitches(const void *left, const void *right) {
    const stitch *a = left, *b = right;
    return (a->along > b->along) - (a->along < b->along);
}

// Adds the start of the edge to the outline, then each corner that lies along it.
static void add_edge(sewing *s, wk_vec3 from, wk_vec3 to) {
    const wk_vec3 edge = wk_sub(to, from), direction = wk_normalize(edge);
    const float length = wk_length(edge);
    if (length == 0)
        return;
    WK_PUSH(s->outline, from);
    s->stitches.count = 0;
    wk_tree_walk walk;
    wk_tree_start(&walk, s->tree, wk_ray_of(wk_box_grow((wk_box){from, from}, ON_EDGE), edge));
    for (int index; s->work > 0 && (index = wk_tree_next(&walk, 1)) >= 0; s->work--) {
        const wk_vec3 corner = s->corners.items[index].min;
        const float along = wk_dot(wk_sub(corner, from), direction);
        if (along > LEAST_EAR && along < length - LEAST_EAR)
            WK_PUSH(s->stitches, (stitch){along, corner});
    }
    if (s->stitches.count > 1)
        qsort(s->stitches.items, s->stitches.count, sizeof(stitch), compare_stitches);
    if (s->outline.count + s->stitches.count <= MOST_POINTS)
        WK_EACH (added, s->stitches)
            WK_PUSH(s->outline, added->point);
}

// True if the path from a through b to c turns left by a visible amount.
static bool bulges(wk_vec3 a, wk_vec3 b, wk_vec3 c, wk_vec3 normal) {
    const wk_vec3 chord = wk_sub(c, a);
    return wk_dot(wk_cross(wk_sub(b, a), chord), normal) > LEAST_EAR * wk_length(chord);
}

// Cuts off every other corner, lap after lap, but none that is flat or would leave only a flat remainder.
static void triangulate(wk_face *face, wk_arena *memory) {
    const wk_vec3 *points = face->points;
    uint16_t (*triangles)[3] = wk_arena_alloc(memory, (size_t)face->point_count - 2, sizeof *triangles);
    uint16_t next[MOST_POINTS], a = 0;
    for (int i = 0; i < face->point_count; i++)
        next[i] = (uint16_t)((i + 1) % face->point_count);
    for (int left = face->point_count, refused = 0; left >= 3; a = next[a]) {
        const uint16_t b = next[a], c = next[b];
        const bool is_ear = bulges(points[a], points[b], points[c], face->normal) &&
                            (left == 3 || bulges(points[c], points[next[c]], points[a], face->normal));
        if (!is_ear && refused++ < left)
            continue;
        memcpy(triangles[face->triangle_count++], (uint16_t[]){a, b, c}, sizeof *triangles);
        next[a] = c;
        left--;
        refused = is_ear ? 0 : refused;
    }
    face->triangles = (const uint16_t (*)[3])triangles;
}

static void sew_face(sewing *s, wk_polygon polygon, wk_face *face, wk_arena *memory) {
    s->outline.count = 0;
    wk_vec3 from = weld(s, polygon.points[polygon.count - 1]);
    for (int i = 0; i < polygon.count && s->outline.count < MOST_POINTS; i++) {
        const wk_vec3 to = weld(s, polygon.points[i]);
        add_edge(s, from, to);
        from = to;
    }
    if (s->outline.count < 3)
        return;
    face->points = wk_arena_copy(memory, s->outline.items, s->outline.count * sizeof(wk_vec3));
    face->point_count = (int)s->outline.count;
    triangulate(face, memory);
}

void wk_sew_faces(const wk_visible_part *parts, size_t count, wk_face *faces, wk_arena *memory) {
    sewing s = {};
    wk_arena scratch = {};
    gather_corners(&s, parts, count);
    s.tree = wk_tree_build(&scratch, s.corners.items, s.corners.count);
    for (size_t i = 0; i < count; i++)
        sew_face(&s, parts[i].polygon, &faces[i], memory);
    wk_arena_free(&scratch);
    free(s.slots);
    WK_RELEASE(s.corners);
    WK_RELEASE(s.stitches);
    WK_RELEASE(s.outline);
}
