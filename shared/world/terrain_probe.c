#include "world/terrain_probe.h"

typedef struct {
    int level, column, row;
} block;

static wk_dvec vertex_at(const wk_terrain *terrain, int column, int row) {
    const wk_dvec offset = {(double)column * terrain->cell_size, (double)row * terrain->cell_size,
                            terrain->heights[row * terrain->columns + column]};
    return wk_dalong(wk_widen(terrain->origin), offset, 1);
}

static wk_plane resting_on(const wk_dvec corners[3], wk_dvec normal) {
    wk_make_unit(&normal);
    const double a = wk_ddot(normal, corners[0]), b = wk_ddot(normal, corners[1]), c = wk_ddot(normal, corners[2]);
    return (wk_plane){normal, WK_MAX(a, WK_MAX(b, c))};
}

// The sides of the prism's box, and the upward planes through each edge and a level axis.
static int add_bevels(const wk_dvec corners[3], wk_plane *planes) {
    static const wk_dvec axes[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    int count = 0;
    for (size_t i = 0; i < WK_COUNT(axes); i++)
        planes[count++] = resting_on(corners, axes[i]);
    for (int i = 0; i < 6; i++) {
        const wk_dvec normal = wk_dcross(wk_dsub(corners[(i + 1) % 3], corners[i % 3]), wk_unit_axis(i / 3));
        if (normal.z != 0)
            planes[count++] = resting_on(corners, wk_dscale(normal, normal.z > 0 ? 1 : -1));
    }
    return count;
}

// The corners are anticlockwise from above.
static bool probe_triangle(wk_probe *probe, const wk_terrain *terrain, const wk_dvec corners[3]) {
    wk_plane planes[16];
    planes[0] = resting_on(corners, wk_dcross(wk_dsub(corners[1], corners[0]), wk_dsub(corners[2], corners[0])));
    if (wk_probe_clears(probe, &planes[0]))
        return false;
    planes[1] = (wk_plane){{0, 0, -1}, -wk_terrain_bottom(terrain)};
    for (int i = 0; i < 3; i++)
        planes[2 + i] = resting_on(corners, wk_dcross(wk_dsub(corners[(i + 1) % 3], corners[i]), wk_unit_axis(2)));
    const int bevel_count = probe->is_point ? 0 : add_bevels(corners, planes + 5);
    return wk_probe_hull(probe, &(wk_hull){planes, 5, 5 + bevel_count, WK_FILL_SOLID});
}

static bool probe_cell(wk_probe *probe, const wk_terrain *terrain, int column, int row) {
    const wk_dvec first = vertex_at(terrain, column, row), last = vertex_at(terrain, column + 1, row + 1);
    const bool south = probe_triangle(probe, terrain, (wk_dvec[]){first, vertex_at(terrain, column + 1, row), last});
    return probe_triangle(probe, terrain, (wk_dvec[]){first, last, vertex_at(terrain, column, row + 1)}) || south;
}

static block quarter_of(block whole, int quarter) {
    return (block){whole.level - 1, whole.column * 2 + (quarter & 1), whole.row * 2 + (quarter >> 1)};
}

static bool exists(const wk_terrain *terrain, block b) {
    return b.column < terrain->peaks->levels[b.level].columns && b.row < terrain->peaks->levels[b.level].rows;
}

static wk_box bounds_of(const wk_terrain *terrain, block b) {
    if (!exists(terrain, b))
        return wk_empty_box();
    const float size = terrain->cell_size * (float)(1 << b.level);
    const float x = terrain->origin.x + (float)b.column * size, y = terrain->origin.y + (float)b.row * size;
    const int index = b.row * terrain->peaks->levels[b.level].columns + b.column;
    return (wk_box){{x, y, wk_terrain_bottom(terrain)},
                    {x + size, y + size, terrain->origin.z + terrain->peaks->levels[b.level].heights[index]}};
}

bool wk_probe_terrain(wk_probe *probe, const wk_terrain *terrain) {
    const wk_ray ray = wk_probe_ray(probe);
    // Stacked farthest first, the quarters are tried nearest first, and a hit rules out most of what lies behind it.
    const int farthest = (probe->end.x >= probe->start.x) + 2 * (probe->end.y >= probe->start.y);
    block stack[3 * WK_COUNT(terrain->peaks->levels) + 1];
    stack[0] = (block){.level = terrain->peaks->top_level};
    bool met = false;
    for (int depth = 1; depth > 0 && !probe->stuck;) {
        const block next = stack[--depth];
        if (next.level == 0) {
            met |= probe_cell(probe, terrain, next.column, next.row);
            continue;
        }
        wk_four_boxes boxes;
        int32_t meets[4];
        for (int i = 0; i < 4; i++)
            wk_set_box(&boxes, i, bounds_of(terrain, quarter_of(next, i ^ farthest)));
        wk_ray_meets(&ray, &boxes, (float)WK_MAX(probe->fraction, 0), meets);
        for (int i = 0; i < 4; i++)
            if (meets[i] && exists(terrain, quarter_of(next, i ^ farthest)))
                stack[depth++] = quarter_of(next, i ^ farthest);
    }
    return met;
}
