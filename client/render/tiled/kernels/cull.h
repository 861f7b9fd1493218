/// Finds the meshlets that are in view, and their rectangles.
#pragma once

#include "render/tiled/kernels/pose.h"
#include "render/tiled/place.h"

/// A box, as x * w, y * w and w: of its centre, and of half of each of its sides.
typedef struct {
    floats center[3], sides[3][3];
} projected_box;

INLINE projected_box project_box(const wk_projection *projection, wide_vec3 offset, wide_vec3 extent) {
    projected_box box;
    UNROLLED
    for (int row = 0; row < 3; row++) {
        box.center[row] = dot_with(offset, projection->rows[row]);
        box.sides[0][row] = extent.x * projection->rows[row].x;
        box.sides[1][row] = extent.y * projection->rows[row].y;
        box.sides[2][row] = extent.z * projection->rows[row].z;
    }
    return box;
}

/// Negative where all of the box is on the wrong side of the line at `limit` on one of the screen's axes.
INLINE ints beyond_line(const projected_box *box, int axis, float limit, float side) {
    floats most = (box->center[axis] - box->center[2] * limit) * side;
    UNROLLED
    for (int i = 0; i < 3; i++)
        most += magnitude(box->sides[i][axis] - box->sides[i][2] * limit);
    return (ints)most;
}

INLINE ints beyond_rect(const projected_box *box, float left, float top, float right, float bottom) {
    return beyond_line(box, 0, left, 1) | beyond_line(box, 0, right, -1) | beyond_line(box, 1, top, 1) |
           beyond_line(box, 1, bottom, -1);
}

/// The lanes whose every triangle faces away.
INLINE uint32_t facing_away(const float *bounds, size_t stride, wide_vec3 offset, wide_vec3 extent) {
    const wide_vec3 axis = load_vec3(bounds + WK_ROW_AXIS * stride, stride);
    const floats spread = load_floats(bounds + WK_ROW_SPREAD * stride);
    const wide_vec3 slant = {magnitude(axis.x), magnitude(axis.y), magnitude(axis.z)};
    const wide_vec3 furthest = {magnitude(offset.x) + extent.x, magnitude(offset.y) + extent.y,
                                magnitude(offset.z) + extent.z};
    const floats ahead = max_floats(wide_dot(offset, axis) - wide_dot(extent, slant), same_floats(0));
    return negative_lanes((ints)(spread * spread * wide_dot(furthest, furthest) - ahead * ahead));
}

typedef struct {
    ints left, top, right, bottom;
    floats nearest, middle;
    uint32_t unbounded;
} screen_bounds;

INLINE void bound_box(screen_bounds *bounds, const wk_work *work, const projected_box *box, floats least_w) {
    floats low[2] = {same_floats(INFINITY), same_floats(INFINITY)}, high[2] = {-low[0], -low[0]};
    UNROLLED
    for (int corner = 0; corner < 8; corner++) {
        floats place[3];
        UNROLLED
        for (int row = 0; row < 3; row++) {
            place[row] = box->center[row];
            UNROLLED
            for (int i = 0; i < 3; i++)
                place[row] = corner >> i & 1 ? place[row] + box->sides[i][row] : place[row] - box->sides[i][row];
        }
        const floats z = 1 / place[2];
        UNROLLED
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = min_floats(place[axis] * z, low[axis]);
            high[axis] = max_floats(place[axis] * z, high[axis]);
        }
    }
    const ints crosses = (ints)(least_w - WK_NEAR_PLANE * 1.01f) >> 31;
    const floats reach = max_floats(max_floats(-low[0], -low[1]), max_floats(high[0], high[1]));
    const float last_x = (float)work->width - 1, last_y = (float)work->height - 1;
    bounds->unbounded = negative_lanes(crosses | (ints)(WK_GUARD_BAND - 16 - reach));
    bounds->left = round_floats(clamp_floats(low[0], 0, last_x)) & ~crosses;
    bounds->top = round_floats(clamp_floats(low[1], 0, last_y)) & ~crosses;
    bounds->right = max_ints(round_floats(clamp_floats(high[0], 0, last_x)), crosses & (work->width - 1));
    bounds->bottom = max_ints(round_floats(clamp_floats(high[1], 0, last_y)), crosses & (work->height - 1));
}

static void add_meshlet(const wk_work *work, wk_cull_job *job, wk_item item, const screen_bounds *bounds, int lane,
                        bool faces_away) {
    const wk_draw *draw = &work->draws[item.owner];
    const int material = draw->meshlets->items[item.index].material;
    item.mode = draw->instance ? wk_instance_mode(draw->instance, material) : WK_DRAW_OPAQUE;
    if (item.mode == WK_DRAW_HIDDEN)
        return;
    if (draw->terrain)
        item.coarseness = wk_patch_coarseness(draw->meshlets, (int)item.index, draw->projection.eye,
                                              work->view->forward, work->unseen_error / work->view->focal_x);
    // A coarser patch has triangles that its cone does not know of.
    const bool may_face = draw->instance ? draw->instance->materials[material].two_sided : item.coarseness != 0;
    if (faces_away && !may_face)
        return;
    item.rect = (wk_rect){(int16_t)bounds->left[lane], (int16_t)bounds->top[lane], (int16_t)bounds->right[lane],
                          (int16_t)bounds->bottom[lane]};
    item.nearest = bounds->nearest[lane];
    item.order = wk_order_of(wk_pass_of(item.mode), item.nearest, bounds->middle[lane]);
    item.unbounded = bounds->unbounded >> lane & 1;
    if (item.rect.left <= item.rect.right && item.rect.top <= item.rect.bottom)
        wk_add_item(work, job, &item);
}

static void cull_draw(const wk_work *work, wk_cull_job *job, int owner, const wk_detail *detail) {
    const wk_draw *draw = &work->draws[owner];
    const size_t stride = wk_bounds_at(draw, detail->first).stride;
    const int end = detail->first + detail->count;
    for (int first = detail->first; first < end; first += LANES) {
        const float *rows = wk_bounds_at(draw, first).first;
        const wide_vec3 offset = offset_from(load_vec3(rows + WK_ROW_CENTER * stride, stride), draw->projection.eye);
        const wide_vec3 extent = load_vec3(rows + WK_ROW_EXTENT * stride, stride);
        const projected_box box = project_box(&draw->projection, offset, extent);
        const floats depth = magnitude(box.sides[0][2]) + magnitude(box.sides[1][2]) + magnitude(box.sides[2][2]);
        const ints outside = beyond_rect(&box, -1, -1, (float)work->width, (float)work->height) |
                             (ints)(box.center[2] + depth - WK_NEAR_PLANE);
        uint32_t lanes = lanes_below(end, first) & ~negative_lanes(outside);
        if (!lanes)
            continue;
        const floats near_plane = same_floats(WK_NEAR_PLANE);
        screen_bounds bounds;
        bound_box(&bounds, work, &box, box.center[2] - depth);
        bounds.nearest = draw->projection.nudge * 1.0001f / max_floats(box.center[2] - depth, near_plane);
        bounds.middle = draw->projection.nudge / max_floats(box.center[2], near_plane);
        const uint32_t away = facing_away(rows, stride, offset, extent);
        for (; lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            add_meshlet(work, job, (wk_item){.kind = WK_ITEM_MESHLET, .owner = owner, .index = first + lane}, &bounds,
                        lane, away >> lane & 1);
        }
    }
}

static void cull_meshes(const wk_work *work, wk_cull_job *job) {
    if (job->owner != WK_MANY_OWNERS) {
        cull_draw(work, job, job->owner, &(wk_detail){job->first, job->count});
        return;
    }
    for (int index = job->first; index < job->first + job->count; index++) {
        // Other threads read these in the last frame, and taking them back is slow unless it is started early.
        const size_t next_item = job->first_item + job->item_count;
        prefetch(&work->draws[index], 4 * sizeof(wk_draw), sizeof(wk_draw), true);
        prefetch(&work->items[next_item], 512, 128, true);
        prefetch(&work->footprints[next_item], 128, 64, true);
        if (!wk_place_draw(work, index))
            continue;
        const wk_choice *choice = &work->choices[index];
        if (choice->pose != WK_AT_REST)
            pose_draw(&work->draws[index], choice->detail, &work->poses[choice->pose]);
        cull_draw(work, job, index, choice->detail);
    }
}
