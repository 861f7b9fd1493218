/// A tree of boxes, four to a node, that finds the items a moving box may meet.
#pragma once

#include "base/memory.h"

#include <welkin/math.h>

/// Four boxes, laid out so that the compiler tests them in one go.
typedef struct {
    float sides[6][4]; ///< The lowest x, y and z, then the highest.
} wk_four_boxes;

typedef struct {
    wk_four_boxes boxes;
    int32_t children[4]; ///< A node's index, or the complement of an item's.
} wk_tree_node;

typedef struct {
    const wk_tree_node *nodes; ///< nullptr if there are no items.
} wk_tree;

/// A box on its way from time 0 to time 1.
typedef struct {
    float entry[3], exit[3]; ///< Where its leading and trailing sides start.
    float pace[3];           ///< Time per unit.
    int near[3], far[3];     ///< The sides of a box that it meets first and last.
} wk_ray;

typedef struct {
    const wk_tree_node *nodes;
    wk_ray ray;
    int depth;
    int32_t stack[128];
} wk_tree_walk;

/// Items are numbered by their place in `boxes`.
wk_tree wk_tree_build(wk_arena *memory, const wk_box *boxes, size_t count);

static inline void wk_set_box(wk_four_boxes *boxes, int index, wk_box box) {
    for (int axis = 0; axis < 3; axis++) {
        boxes->sides[axis][index] = wk_component(box.min, axis);
        boxes->sides[axis + 3][index] = wk_component(box.max, axis);
    }
}

static inline wk_ray wk_ray_of(wk_box start, wk_vec3 travel) {
    wk_ray ray;
    for (int axis = 0; axis < 3; axis++) {
        const float distance = wk_component(travel, axis);
        const bool backwards = distance < -1e-20f;
        ray.entry[axis] = wk_component(backwards ? start.min : start.max, axis);
        ray.exit[axis] = wk_component(backwards ? start.max : start.min, axis);
        ray.pace[axis] = backwards || distance > 1e-20f ? 1 / distance : 1e20f;
        ray.near[axis] = axis + 3 * backwards;
        ray.far[axis] = axis + 3 * !backwards;
    }
    return ray;
}

/// Sets `meets` to 1 for each box that the ray is in at some time from 0 to `limit`, and to 0 for the others.
static inline void wk_ray_meets(const wk_ray *restrict ray, const wk_four_boxes *restrict boxes, float limit,
                                int32_t meets[restrict 4]) {
    for (int i = 0; i < 4; i++) {
        float enter = 0, leave = limit;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const float near = (boxes->sides[ray->near[axis]][i] - ray->entry[axis]) * ray->pace[axis];
            const float far = (boxes->sides[ray->far[axis]][i] - ray->exit[axis]) * ray->pace[axis];
            enter = WK_MAX(enter, near);
            leave = WK_MIN(leave, far);
        }
        meets[i] = enter <= leave;
    }
}

static inline void wk_tree_start(wk_tree_walk *walk, wk_tree tree, wk_ray ray) {
    walk->nodes = tree.nodes;
    walk->ray = ray;
    walk->stack[0] = 0;
    walk->depth = tree.nodes != nullptr;
}

/// Another item that the ray meets by the time `limit`, in no order; -1 when there are no more.
static inline int wk_tree_next(wk_tree_walk *walk, float limit) {
    int depth = walk->depth;
    while (depth > 0) {
        const int32_t next = walk->stack[--depth];
        if (next < 0) {
            walk->depth = depth;
            return ~next;
        }
        const wk_tree_node *node = &walk->nodes[next];
        int32_t meets[4];
        wk_ray_meets(&walk->ray, &node->boxes, limit, meets);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            walk->stack[depth] = node->children[i];
            // An unused child is 0, the root's index, which only a ray that is not finite can meet.
            depth += meets[i] & (node->children[i] != 0);
        }
    }
    walk->depth = 0;
    return -1;
}
