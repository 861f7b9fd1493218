#include "world/tree.h"

enum {
    BINS = 8,
    // Deeper than this, runs are simply halved, so that a walk's stack is enough for any input.
    BALANCED_DEPTH = 24,
};

typedef struct {
    wk_box box;
    int32_t index;
} item;

typedef struct {
    item *items;
    size_t count;
} run;

typedef struct {
    run items;
    size_t node;
    int depth;
} task;

static float half_area(wk_box box) {
    const wk_vec3 size = wk_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static wk_box bounds_of(run items) {
    wk_box bounds = wk_empty_box();
    for (size_t i = 0; i < items.count; i++)
        bounds = wk_box_union(bounds, items.items[i].box);
    return bounds;
}

// Equal slices of the axis along which the centres are most spread.
typedef struct {
    int axis;
    float start, bins_per_unit;
} slicing;

static slicing slice(run items) {
    wk_box centers = wk_empty_box();
    for (size_t i = 0; i < items.count; i++)
        centers = wk_box_include(centers, wk_box_center(items.items[i].box));
    const wk_vec3 size = wk_sub(centers.max, centers.min);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return (slicing){axis, wk_component(centers.min, axis), (BINS - 0.5f) / (wk_component(size, axis) + 0.001f)};
}

static int bin_of(const slicing *slices, const item *it) {
    return (int)((wk_component(wk_box_center(it->box), slices->axis) - slices->start) * slices->bins_per_unit);
}

// The first bin of the upper part, by the surface area heuristic; 0 if all are in one bin.
static int cheapest_cut(run items, const slicing *slices) {
    wk_box boxes[BINS], upper[BINS + 1], lower = wk_empty_box();
    size_t counts[BINS] = {}, below = 0;
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = wk_empty_box();
    for (size_t i = 0; i < items.count; i++) {
        const int bin = bin_of(slices, &items.items[i]);
        boxes[bin] = wk_box_union(boxes[bin], items.items[i].box);
        counts[bin]++;
    }
    upper[BINS] = wk_empty_box();
    for (int bin = BINS - 1; bin > 0; bin--)
        upper[bin] = wk_box_union(upper[bin + 1], boxes[bin]);

    int best = 0;
    float least = INFINITY;
    for (int bin = 1; bin < BINS && below + counts[bin - 1] < items.count; bin++) {
        lower = wk_box_union(lower, boxes[bin - 1]);
        below += counts[bin - 1];
        const float cost = half_area(lower) * (float)below + half_area(upper[bin]) * (float)(items.count - below);
        if (cost < least) {
            least = cost;
            best = bin;
        }
    }
    return best;
}

// Reorders the items and returns how many are in the first part, which is neither none nor all.
static size_t divide(run items, int depth) {
    if (items.count <= 4 || depth > BALANCED_DEPTH)
        return items.count / 2;
    const slicing slices = slice(items);
    const int cut = cheapest_cut(items, &slices);
    size_t lower = 0;
    for (size_t i = 0; i < items.count; i++) {
        const item it = items.items[i];
        if (bin_of(&slices, &it) < cut) {
            items.items[i] = items.items[lower];
            items.items[lower++] = it;
        }
    }
    return lower ? lower : items.count / 2;
}

static int quarter(run items, int depth, run parts[4]) {
    parts[0] = items;
    int count = 1;
    for (; count < 4 && (size_t)count < items.count; count++) {
        run *largest = parts;
        for (run *part = parts + 1; part < parts + count; part++)
            largest = part->count > largest->count ? part : largest;
        const size_t lower = divide(*largest, depth);
        parts[count] = (run){largest->items + lower, largest->count - lower};
        largest->count = lower;
    }
    return count;
}

wk_tree wk_tree_build(wk_arena *memory, const wk_box *boxes, size_t count) {
    if (count == 0)
        return (wk_tree){};
    item *items = WK_NEW(item, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (item){boxes[i], (int32_t)i};
    wk_tree_node *nodes = WK_NEW(wk_tree_node, count);
    size_t node_count = 1;
    WK_ARRAY(task) tasks = {};
    WK_PUSH(tasks, (task){.items = {items, count}});
    while (tasks.count > 0) {
        const task job = tasks.items[--tasks.count];
        run parts[4] = {};
        const int part_count = quarter(job.items, job.depth, parts);
        for (int i = 0; i < 4; i++)
            wk_set_box(&nodes[job.node].boxes, i, bounds_of(parts[i]));
        for (int i = 0; i < part_count; i++) {
            nodes[job.node].children[i] = parts[i].count == 1 ? ~parts[i].items->index : (int32_t)node_count;
            if (parts[i].count > 1)
                WK_PUSH(tasks, (task){parts[i], node_count++, job.depth + 1});
        }
    }
    const wk_tree tree = {wk_arena_copy(memory, nodes, node_count * sizeof *nodes)};
    WK_RELEASE(tasks);
    free(nodes);
    free(items);
    return tree;
}
