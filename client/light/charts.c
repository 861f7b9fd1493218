#include "light/charts.h"

#include "base/hash.h"
#include "base/text.h"
#include "light/lightmaps.h"
#include "light/smoothing.h"

enum { PAGE_SIDE = 512, MAX_TERRAIN_SIDE = 1025, MAX_FACE_LUXELS = 4 << 20 };
static constexpr float SPACING = 16;
static constexpr float WIDEST_SMOOTH_ANGLE = 89;

bool wk_liquid_shines(const char *texture) {
    return strcasestr(texture, "lava") || strcasestr(texture, "slime") || strcasestr(texture, "tele");
}

static bool is_lit(const wk_level *level, const wk_face *face) {
    return face->kind == WK_FACE_LIQUID ? !wk_liquid_shines(level->textures[face->texture].name)
                                        : face->kind != WK_FACE_SKY;
}

static wk_vec3 origin_of(const wk_level *level, const wk_brush_model *model) {
    double origin[3];
    if (model->has_pivot || model->entity == 0 ||
        !wk_parse_numbers(wk_map_value(&level->map->entities[model->entity], "origin"), origin, 3))
        return model->pivot;
    const wk_vec3 limit = {WK_WORLD_EXTENT, WK_WORLD_EXTENT, WK_WORLD_EXTENT};
    return wk_highest(wk_scale(limit, -1),
                      wk_lowest(wk_vec((float)origin[0], (float)origin[1], (float)origin[2]), limit));
}

static int main_axis(wk_vec3 normal) {
    const float x = fabsf(normal.x), y = fabsf(normal.y), z = fabsf(normal.z);
    return z >= x && z >= y ? 2 : x >= y ? 0 : 1;
}

static int cover(wk_box box, int axis, float step, float *first) {
    const float low = floorf(wk_component(box.min, axis) / step), high = ceilf(wk_component(box.max, axis) / step);
    *first = low * step;
    return WK_MAX((int)(high - low) + 1, 2);
}

static void measure_face(wk_chart *chart, float spacing) {
    const wk_face *face = chart->face;
    wk_box box = wk_empty_box();
    for (int i = 0; i < face->point_count; i++)
        box = wk_box_include(box, wk_add(face->points[i], chart->offset));
    chart->s_axis = (main_axis(face->normal) + 1) % 3;
    chart->t_axis = (chart->s_axis + 1) % 3;
    chart->s_step = face->kind == WK_FACE_LIQUID ? spacing : spacing / 2;
    do {
        chart->s_step = chart->t_step = 2 * chart->s_step;
        chart->width = cover(box, chart->s_axis, chart->s_step, &chart->first_s);
        chart->height = cover(box, chart->t_axis, chart->t_step, &chart->first_t);
    } while (chart->width > PAGE_SIDE || chart->height > PAGE_SIDE);
}

// True if the luxels are few enough, or if wider spacing would hardly lessen them.
static bool measure_faces(wk_atlas *atlas, float spacing) {
    size_t spare = 0;
    WK_EACH (chart, atlas->charts) {
        if (chart->face) {
            measure_face(chart, spacing);
            spare += (size_t)WK_MAX(chart->width * chart->height - 3 * 3, 0);
        }
    }
    return spare <= MAX_FACE_LUXELS;
}

static int terrain_side(int vertices, float cell_size, int limit) {
    const int per_cell = (int)WK_CLAMP(cell_size / SPACING, 1, 8);
    return WK_MIN((vertices - 1) * per_cell + 1, limit);
}

static void add_terrain(wk_atlas *atlas, const wk_level *level, const wk_terrain *terrain) {
    // Many terrains share the memory that sixteen may have.
    const int limit = WK_MAX(MAX_TERRAIN_SIDE * 4 / (int)ceil(sqrt(WK_MAX(level->terrain_count, 16))), 2);
    const int width = terrain_side(terrain->columns, terrain->cell_size, limit);
    const int height = terrain_side(terrain->rows, terrain->cell_size, limit);
    WK_PUSH(atlas->charts, (wk_chart){.terrain = terrain,
                                      .t_axis = 1,
                                      .first_s = terrain->origin.x,
                                      .first_t = terrain->origin.y,
                                      .s_step = terrain->cell_size * (float)(terrain->columns - 1) / (float)(width - 1),
                                      .t_step = terrain->cell_size * (float)(terrain->rows - 1) / (float)(height - 1),
                                      .width = width,
                                      .height = height,
                                      .page = (int)atlas->pages.count,
                                      .least = wk_least_light(&level->map->entities[0])});
    WK_PUSH(atlas->pages, (wk_page){width, height});
}

// A face of the world may have been written in a func_detail or func_group, whose keys still count.
static const wk_map_entity *entity_at_line(const wk_map *map, int line) {
    int low = 0;
    for (int high = map->entity_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(map->entities[middle].line <= line ? &low : &high) = middle;
    }
    return &map->entities[low];
}

static wk_chart plain_chart(const wk_level *level, const wk_brush_model *model, const wk_map_entity *entity) {
    const double angle =
        wk_map_number(entity, "_phong_angle", wk_map_number(entity, "_phong", 0) > 0 ? WIDEST_SMOOTH_ANGLE : 0);
    return (wk_chart){.offset = origin_of(level, model),
                      .page = -1,
                      .least = wk_highest(wk_least_light(&level->map->entities[0]), wk_least_light(entity)),
                      .smooth_cosine = angle > 0 ? cosf(wk_radians((float)WK_MIN(angle, WIDEST_SMOOTH_ANGLE))) : 0};
}

static void add_model(wk_atlas *atlas, const wk_level *level, const wk_brush_model *model) {
    const wk_map_entity *last = nullptr;
    wk_chart chart = {};
    for (const wk_face *face = model->faces; face < model->faces + model->face_count; face++) {
        const wk_map_entity *entity = entity_at_line(level->map, face->line);
        if (entity != last)
            chart = plain_chart(level, model, last = entity);
        chart.face = is_lit(level, face) ? face : nullptr;
        WK_PUSH(atlas->charts, chart);
    }
}

static int tallest_first(const void *left, const void *right) {
    const wk_chart *a = *(wk_chart *const *)left, *b = *(wk_chart *const *)right;
    return a->height != b->height ? b->height - a->height : (a > b) - (a < b);
}

// In shelves.
static void pack_faces(wk_atlas *atlas) {
    WK_ARRAY(wk_chart *) order = {};
    WK_EACH (chart, atlas->charts)
        if (chart->face)
            WK_PUSH(order, chart);
    if (order.count > 1)
        qsort((void *)order.items, order.count, sizeof *order.items, tallest_first);
    int x = PAGE_SIDE, top = 0, bottom = PAGE_SIDE;
    WK_EACH (each, order) {
        wk_chart *chart = *each;
        if (x + chart->width > PAGE_SIDE) {
            x = 0;
            top = bottom + chart->height > PAGE_SIDE ? 0 : bottom;
            bottom = top + chart->height;
            if (top == 0)
                WK_PUSH(atlas->pages, (wk_page){PAGE_SIDE, PAGE_SIDE});
        }
        chart->page = (int)atlas->pages.count - 1;
        chart->x = x;
        chart->y = top;
        x += chart->width;
    }
    WK_RELEASE(order);
}

wk_vec3 wk_chart_point(const wk_chart *chart, float x, float y) {
    const float s = chart->first_s + x * chart->s_step, t = chart->first_t + y * chart->t_step;
    if (chart->terrain)
        return wk_vec(s, t, wk_terrain_height(chart->terrain, s, t));
    const wk_vec3 normal = chart->face->normal;
    const int up_axis = (chart->t_axis + 1) % 3;
    float point[3];
    point[chart->s_axis] = s;
    point[chart->t_axis] = t;
    point[up_axis] = (chart->face->distance + wk_dot(normal, chart->offset) - s * wk_component(normal, chart->s_axis) -
                      t * wk_component(normal, chart->t_axis)) /
                     wk_component(normal, up_axis);
    return wk_vec(point[0], point[1], point[2]);
}

static uint64_t chart_hash(const wk_chart *chart) {
    const float grid[] = {chart->first_s,  chart->first_t,  chart->s_step,  chart->t_step,
                          chart->offset.x, chart->offset.y, chart->offset.z};
    const wk_face *face = chart->face;
    const wk_terrain *terrain = chart->terrain;
    if (face) {
        const size_t size = (size_t)face->point_count * sizeof(wk_vec3);
        const uint64_t hash = wk_checksum(face->points, size, wk_checksum(grid, sizeof grid, face->kind));
        return chart->normals ? wk_checksum(chart->normals, size, hash) : hash;
    }
    return wk_checksum(terrain->heights, (size_t)terrain->columns * (size_t)terrain->rows * sizeof(float),
                       wk_checksum(&terrain->bounds, sizeof(wk_box), wk_checksum(grid, sizeof grid, 0)));
}

// A face is flat, so its corners will do.
static wk_box patch_bounds(const wk_patch *patch) {
    const wk_chart *chart = patch->chart;
    const int x_step = chart->terrain ? 1 : patch->width - 1 + 2 * WK_LUXEL_REACH;
    const int y_step = chart->terrain ? 1 : patch->height - 1 + 2 * WK_LUXEL_REACH;
    wk_box box = wk_empty_box();
    for (int y = -WK_LUXEL_REACH; y < patch->height + WK_LUXEL_REACH; y += y_step)
        for (int x = -WK_LUXEL_REACH; x < patch->width + WK_LUXEL_REACH; x += x_step)
            box = wk_box_include(box, wk_chart_point(chart, (float)(patch->x + x), (float)(patch->y + y)));
    return wk_box_grow(box, 2 * wk_chart_lift(chart));
}

// Into equal parts, so that none is a sliver.
static void cut_into_patches(wk_atlas *atlas, const wk_chart *chart) {
    const uint64_t hash = chart_hash(chart);
    const int columns = (chart->width + WK_PATCH_SIDE - 1) / WK_PATCH_SIDE,
              rows = (chart->height + WK_PATCH_SIDE - 1) / WK_PATCH_SIDE;
    for (int i = 0; i < columns * rows; i++) {
        wk_patch patch = {
            .chart = chart, .x = i % columns * chart->width / columns, .y = i / columns * chart->height / rows};
        patch.width = (i % columns + 1) * chart->width / columns - patch.x;
        patch.height = (i / columns + 1) * chart->height / rows - patch.y;
        patch.bounds = patch_bounds(&patch);
        patch.place = wk_checksum(&i, sizeof i, hash);
        WK_PUSH(atlas->patches, patch);
    }
}

wk_atlas wk_atlas_lay_out(const wk_level *level) {
    wk_atlas atlas = {.first_chart = WK_NEW(size_t, level->model_count)};
    for (int i = 0; i < level->terrain_count; i++)
        add_terrain(&atlas, level, &level->terrains[i]);
    for (int i = 0; i < level->model_count; i++) {
        atlas.first_chart[i] = atlas.charts.count;
        add_model(&atlas, level, &level->models[i]);
    }
    for (int coarseness = 1; !measure_faces(&atlas, SPACING * (float)coarseness);)
        coarseness *= 2;
    pack_faces(&atlas);
    wk_smooth_charts(&atlas);
    WK_EACH (chart, atlas.charts)
        if (chart->width > 0)
            cut_into_patches(&atlas, chart);
    return atlas;
}

void wk_atlas_free(wk_atlas *atlas) {
    WK_RELEASE(atlas->charts);
    WK_RELEASE(atlas->pages);
    WK_RELEASE(atlas->patches);
    free(atlas->first_chart);
    wk_arena_free(&atlas->memory);
}
