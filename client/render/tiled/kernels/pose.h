/// Moves a skinned mesh's vertices with its bones, and fits its meshlets' boxes to them.
#pragma once

#include "render/tiled/kernels/wide.h"

/// A bone matrix in each lane.
typedef struct {
    floats m[3][4];
} wide_matrix;

/// Adds the share of each vertex's heaviest bone, or of a later one.
INLINE void add_influence(wide_matrix *sum, const wk_skin_matrix *bones, const wk_mesh_skin *skin, int rank,
                          floats share) {
    UNROLLED
    for (int row = 0; row < 3; row++) {
        const void *at[LANES];
        ints columns[4];
        UNROLLED
        for (int lane = 0; lane < LANES; lane++)
            at[lane] = bones[skin[lane].bones[rank]].m[row];
        load_columns(columns, at);
        UNROLLED
        for (int column = 0; column < 4; column++)
            sum->m[row][column] += (floats)((ints)((floats)columns[column] * share) & (share > 0));
    }
}

INLINE wide_matrix blend_bones(const wk_skin_matrix *bones, const wk_mesh_skin *skin) {
    uint32_t places[LANES];
    store_ints(places, counting_from(0) * 2 + 1);
    ints weights = gather(skin, places);
    const floats at_rest = (floats)((ints)same_floats(1) & (weights == 0));
    wide_matrix sum = {{{at_rest}, {[1] = at_rest}, {[2] = at_rest}}};
    for (int rank = 0; equal_lanes(weights, same_ints(0)) != ALL_LANES; rank++, weights = shift_down(weights, 8))
        add_influence(&sum, bones, skin, rank, to_floats(weights & 255) * (1.0f / 255));
    return sum;
}

INLINE floats turn(const floats row[4], wide_vec3 vector) {
    return row[0] * vector.x + row[1] * vector.y + row[2] * vector.z;
}

static void pose_vertices(float *shape, const wk_meshlets *meshlets, const wk_detail *detail,
                          const wk_skin_matrix *bones) {
    const size_t stride = wk_pose_stride(detail), rest_stride = meshlets->vertex_stride;
    const float *rows = &meshlets->vertices[detail->first_vertex];
    for (int first = 0; first < detail->vertex_count; first += LANES) {
        const wide_matrix matrix = blend_bones(bones, &meshlets->skin[detail->first_vertex + first]);
        const wide_vec3 position = load_vec3(&rows[first], rest_stride);
        const wide_vec3 rest = load_vec3(&rows[WK_ROW_NORMAL * rest_stride + first], rest_stride);
        const wide_vec3 normal = {turn(matrix.m[0], rest), turn(matrix.m[1], rest), turn(matrix.m[2], rest)};
        const floats shrink = 1 / square_roots(wide_dot(normal, normal) + 1e-30f);
        UNROLLED
        for (int row = 0; row < 3; row++)
            store_floats(&shape[row * stride + first], turn(matrix.m[row], position) + matrix.m[row][3]);
        store_floats(&shape[WK_ROW_NORMAL * stride + first], normal.x * shrink);
        store_floats(&shape[(WK_ROW_NORMAL + 1) * stride + first], normal.y * shrink);
        store_floats(&shape[(WK_ROW_NORMAL + 2) * stride + first], normal.z * shrink);
    }
}

/// As a whole number that is ordered as the floats are, with what is not a number at the ends; and back again.
INLINE ints ordered(ints bits) {
    return bits ^ shift_down(bits >> 31, 1);
}

/// `bounds` points at the meshlet's column.
static void fit_posed_box(float *bounds, const wk_draw *draw, const wk_meshlet *meshlet) {
    const wk_rows shape = wk_shape_at(draw, meshlet->first_vertex);
    const size_t stride = draw->posed->count;
    for (int axis = 0; axis < 3; axis++) {
        const float *row = &shape.first[axis * shape.stride];
        ints least = same_ints(INT32_MAX), least_reversed = least;
        for (int first = 0; first < meshlet->vertex_count; first += LANES) {
            const ints value = ordered(load_ints(&row[first])),
                       past = (meshlet->vertex_count - 1 - counting_from(first)) >> 31;
            least = min_ints(least, (value & ~past) | (INT32_MAX & past));
            least_reversed = min_ints(least_reversed, (~value & ~past) | (INT32_MAX & past));
        }
        const float low = ((floats)ordered(same_ints(least_lane(least))))[0];
        const float high = ((floats)ordered(same_ints(~least_lane(least_reversed))))[0];
        bounds[(WK_ROW_CENTER + axis) * stride] = (low + high) / 2;
        bounds[(WK_ROW_EXTENT + axis) * stride] = (high - low) / 2;
        bounds[(WK_ROW_AXIS + axis) * stride] = 0;
    }
    bounds[WK_ROW_SPREAD * stride] = 1;
}

static void pose_draw(wk_draw *draw, const wk_detail *detail, float *pose) {
    const wk_meshlets *meshlets = draw->meshlets;
    const wk_instance *instance = draw->instance;
    const wk_skin_matrix *bones = instance->bones;
    wk_skin_matrix padded[WK_MAX_BONES];
    if (instance->bone_count < meshlets->bone_count) {
        for (int bone = 0; bone < meshlets->bone_count; bone++)
            padded[bone] = bone < instance->bone_count ? bones[bone] : (wk_skin_matrix){{{1}, {0, 1}, {0, 0, 1}}};
        bones = padded;
    }
    draw->posed = detail;
    draw->pose = pose;
    pose_vertices(pose, meshlets, detail, bones);
    for (int i = 0; i < detail->count; i++)
        fit_posed_box(&pose[wk_pose_stride(detail) * WK_ROW_U + i], draw, &meshlets->items[detail->first + i]);
}
