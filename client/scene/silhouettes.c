#include "scene/silhouettes.h"

enum { MAX_CELLS = 5, ALPHA = 110, LAYER = 2 };
static constexpr float CELL_SIZE = 64;
static constexpr float LIFT = 2;
// A shadow that would be thinner than this share of the picture's width is not worth its cost.
static constexpr float THINNEST = 1.0f / 400;

// From 1 close by, to 0 where the shadow has faded away. Seen from low down, ground is foreshortened.
static float nearness_of(const wk_draft *draft, wk_vec3 origin, float radius) {
    const wk_vec3 offset = wk_sub(origin, draft->view.eye);
    const float thickness = radius * (fabsf(offset.z) + radius / 4) / wk_dot(offset, offset) * draft->view.focal_x;
    return fminf(thickness / (THINNEST * (float)draft->shot->width) - 1, 1);
}

const wk_terrain *wk_silhouette_ground(const wk_draft *draft, wk_vec3 origin, float radius) {
    if (nearness_of(draft, origin, radius) <= 0)
        return nullptr;
    for (int i = 0; i < draft->level->terrain_count; i++) {
        const wk_terrain *terrain = &draft->level->terrains[i];
        const float above = origin.z - wk_terrain_height(terrain, origin.x, origin.y);
        if (wk_terrain_covers(terrain, origin.x, origin.y) && above < 4 && above > -radius / 2)
            return terrain;
    }
    return nullptr;
}

static int cells_along(float length) {
    return (int)WK_CLAMP(length / CELL_SIZE + 1, 1, MAX_CELLS);
}

void wk_draw_silhouette(wk_draft *draft, const wk_terrain *ground, wk_vec3 origin, float radius,
                        const wk_billboard *outline) {
    const wk_vec3 sun = draft->sunshine;
    const float level_length = hypotf(sun.x, sun.y);
    // Of the shadow, for each unit of height.
    const wk_vec3 cast =
        wk_scale(wk_vec(sun.x, sun.y, 0), 1 / WK_MAX(-sun.z, level_length / (WK_SILHOUETTE_REACH - 0.5f)));
    const int columns = cells_along(2 * wk_length(outline->right)),
              rows = cells_along(2 * outline->up.z * wk_length(cast));
    const float above_ground = WK_CLAMP(0.5f + (outline->center.z - origin.z) / (2 * outline->up.z), 0, 1);
    const wk_color color = {0, 0, 0, (uint8_t)(ALPHA * nearness_of(draft, origin, radius))};
    wk_colored_vertex grid[MAX_CELLS + 1][MAX_CELLS + 1];
    wk_box bounds = wk_empty_box();
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            const float u = (float)column / (float)columns, v = above_ground * (float)row / (float)rows;
            wk_vec3 point = wk_along(wk_along(outline->center, outline->right, 2 * u - 1), outline->up, 1 - 2 * v);
            point = wk_along(point, cast, point.z - origin.z);
            point.z = wk_terrain_height(ground, point.x, point.y) + LIFT;
            grid[row][column] = (wk_colored_vertex){point, u, v, color};
            bounds = wk_box_include(bounds, point);
        }
    }
    if (bounds.max.z - bounds.min.z < LIFT / 2) {
        const wk_vec3 top_left = grid[0][0].position, center = wk_mix(top_left, grid[rows][columns].position, 0.5f);
        WK_PUSH(draft->billboards, (wk_billboard){.center = center,
                                                  .right = outline->right,
                                                  .up = wk_add(wk_sub(top_left, center), outline->right),
                                                  .texture = outline->texture,
                                                  .u1 = 1,
                                                  .v1 = above_ground,
                                                  .color = color,
                                                  .mode = WK_DRAW_BLENDED,
                                                  .layer = LAYER});
        return;
    }
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const int count = 6 * rows * columns;
    wk_colored_vertex *vertices = WK_ARENA_NEW(&draft->memory, wk_colored_vertex, count);
    for (int i = 0; i < count; i++)
        vertices[i] = grid[i / 6 / columns + corners[i % 6][0]][i / 6 % columns + corners[i % 6][1]];
    WK_PUSH(draft->triangle_lists,
            (wk_triangle_list){vertices,
                               count,
                               {.diffuse = outline->texture, .mode = WK_DRAW_BLENDED, .two_sided = true, .clamp = true},
                               .layer = LAYER});
}
