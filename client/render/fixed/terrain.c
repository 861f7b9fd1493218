/// Casts a ray for each pixel over the heightfield.
///
/// Rays with the same bearing cross the same ground, and a higher one never lands before a lower. So each bearing keeps
/// its place from pixel to pixel and the ground is walked once, at any pitch or roll. Lengths here are 16.16 cells,
/// heights too, and a ray's distance is measured along the axis that it follows most.
#include "fixed/pixel.h"

enum { CELL_BITS = 16, CELL = 1 << CELL_BITS, FAMILIES = 3 };
/// Past any distance on a field, and small enough to multiply by a slope.
#define FARTHEST (INT64_C(1) << 31)
/// Slopes are 16.16. Steeper rays than this are as good as vertical.
#define STEEPEST (1 << 30)

typedef struct {
    int64_t from, to;                      ///< The stretch of ground reached, which is flat along the ray.
    int64_t from_height, to_height;        ///< Above the eye.
    int64_t next[FAMILIES], gap[FAMILIES]; ///< To the grid's lines: north-south, east-west and diagonal.
    int64_t end, entry_height, entry;
    int32_t east, north; ///< The direction.
    int32_t slope;       ///< Of the last ray.
    bool started;
} bearing;

typedef struct {
    int64_t rate; ///< Times 2^30.
    int32_t start;
} map_axis;

/// A picture stretched over the whole field.
typedef struct {
    const wk_fx_level *level;
    map_axis u, v;
} field_map;

typedef struct {
    wk_fx_frame *frame;
    const wk_fx_terrain *terrain;
    int64_t eye_x, eye_y, eye_z, top;
    int64_t cells_per_unit; ///< Times 2^32, for 20.12 units.
    int64_t detail;         ///< Beyond this a cell is a few pixels wide, and a sample every pixel or two will do.
    int per_side, slack;
    int footprints[WK_FX_TERRAIN_LAYERS];
    wk_fx_vec tint;
    field_map blend, light;
} caster;

static int64_t to_cells(const caster *self, int64_t units) {
    return (units >> 2) * self->cells_per_unit >> 14;
}

WK_FX_INLINE int64_t height_at(const caster *self, const bearing *way, int64_t distance) {
    const wk_fx_terrain *terrain = self->terrain;
    const int32_t x =
        wk_fx_clamp(self->eye_x + (way->east * distance >> CELL_BITS), 0, (terrain->columns - 1) * CELL - 1);
    const int32_t y =
        wk_fx_clamp(self->eye_y + (way->north * distance >> CELL_BITS), 0, (terrain->rows - 1) * CELL - 1);
    const wk_fx *south_west = &terrain->heights[(y >> CELL_BITS) * terrain->columns + (x >> CELL_BITS)];
    const int64_t east = x & (CELL - 1), north = y & (CELL - 1), more = wk_fx_max(east, north),
                  less = wk_fx_min(east, north);
    const int64_t middle = south_west[east > north ? 1 : terrain->columns],
                  north_east = south_west[terrain->columns + 1];
    const int64_t height = (*south_west * (CELL - more) + middle * (more - less) + north_east * less) >> CELL_BITS;
    return to_cells(self, height - self->eye_z);
}

/// Narrows the distances to those where `start + rate * distance` is from 0 to `side`.
static void keep_within(int64_t start, int32_t rate, int64_t side, int64_t *entry, int64_t *end) {
    if (rate == 0) {
        *end = start < 0 || start > side ? 0 : *end;
        return;
    }
    const int64_t low = -start * CELL / rate, high = (side - start) * CELL / rate;
    *entry = wk_fx_max(*entry, wk_fx_min(low, high));
    *end = wk_fx_min(*end, wk_fx_max(low, high));
}

static void start(const caster *self, bearing *way, int index) {
    const int side = index / self->per_side;
    const int32_t major = side % 2 ? -CELL : CELL;
    const int32_t minor = (int32_t)((int64_t)(index % self->per_side * 2 + 1) * CELL / self->per_side - CELL);
    *way = (bearing){
        .east = side < 2 ? major : minor, .north = side < 2 ? minor : major, .end = FARTHEST, .started = true};
    keep_within(self->eye_x, way->east, (int64_t)(self->terrain->columns - 1) * CELL, &way->entry, &way->end);
    keep_within(self->eye_y, way->north, (int64_t)(self->terrain->rows - 1) * CELL, &way->entry, &way->end);
    way->end = wk_fx_max(way->end, 0);
    way->entry = wk_fx_min(way->entry, way->end);
    const int64_t starts[FAMILIES] = {self->eye_x, self->eye_y, self->eye_x - self->eye_y};
    const int64_t rates[FAMILIES] = {way->east, way->north, way->east - way->north};
    for (int i = 0; i < FAMILIES; i++) {
        const int64_t rate = wk_fx_max(wk_fx_abs(rates[i]), 1);
        const int64_t passed = (starts[i] + (rates[i] * way->entry >> CELL_BITS)) & (CELL - 1);
        way->gap[i] = (int64_t)CELL * CELL / rate;
        way->next[i] = way->entry + (rates[i] < 0 ? passed : CELL - passed) * CELL / rate;
    }
    way->from = way->to = way->entry;
    way->from_height = way->to_height = way->entry_height = height_at(self, way, way->entry);
    way->slope = -STEEPEST;
}

WK_FX_INLINE void step(const caster *self, bearing *way) {
    way->from = way->to;
    way->from_height = way->to_height;
    if (way->to >= self->detail) {
        way->to += CELL << (way->to >= 4 * self->detail) << (way->to >= 8 * self->detail);
    } else {
        way->to = wk_fx_min(way->next[0], wk_fx_min(way->next[1], way->next[2]));
        for (int i = 0; i < FAMILIES; i++)
            way->next[i] += way->next[i] == way->to ? way->gap[i] : 0;
    }
    way->to = wk_fx_min(way->to, way->end);
    way->to_height = height_at(self, way, way->to);
}

WK_FX_INLINE int64_t clearance(int32_t slope, int64_t distance, int64_t height) {
    return (slope * distance >> CELL_BITS) - height;
}

/// Walks on until the ray passes from above the ground to under it. False if it does not before `limit`.
WK_FX_INLINE bool land(const caster *self, bearing *way, int32_t slope, int64_t limit) {
    while (clearance(slope, way->to, way->to_height) >= 0 || clearance(slope, way->from, way->from_height) < 0) {
        if (way->to >= limit || way->to >= way->end || (slope >= 0 && clearance(slope, way->to, self->top) > 0))
            return false;
        step(self, way);
    }
    return true;
}

/// The centres of the map's corner texels lie on the field's corners.
static map_axis fit_map(int vertices, int texels) {
    return (map_axis){((int64_t)(texels - 1) << 30) / ((int64_t)texels * (vertices - 1)), WK_FX_UV_ONE / 2 / texels};
}

static field_map place_map(const wk_fx_terrain *terrain, const wk_fx_texture *texture) {
    const wk_fx_level *level = texture ? texture->levels : nullptr;
    return level ? (field_map){level, fit_map(terrain->columns, level->width), fit_map(terrain->rows, level->height)}
                 : (field_map){};
}

WK_FX_INLINE wk_fx_spread sample_map(const field_map *map, int32_t east, int32_t north) {
    return wk_fx_sample(map->level, (int32_t)(east * map->u.rate >> 30) + map->u.start,
                        (int32_t)(north * map->v.rate >> 30) + map->v.start, true, true, nullptr);
}

WK_FX_INLINE wk_fx_spread sample_layer(const caster *self, int layer, int32_t east, int32_t north, int footprint) {
    const wk_fx_texture *texture = self->terrain->layers[layer];
    const int64_t repeats = self->terrain->repeats[layer];
    if (!texture || self->terrain->material.shading != WK_FX_TEXTURED)
        return wk_fx_spread_of(texture ? texture->average : WK_FX_WHITE);
    return wk_fx_sample(wk_fx_level_for(texture, footprint + self->footprints[layer]),
                        (east * repeats >> WK_FINE_BITS) & 0xffff, (-north * repeats >> WK_FINE_BITS) & 0xffff, false,
                        self->terrain->material.bilinear, nullptr);
}

static wk_fx_vec shade(const caster *self, int x, int y, int32_t nearness, int32_t east, int32_t north, int footprint) {
    const wk_fx_terrain *terrain = self->terrain;
    wk_fx_spread texel = sample_layer(self, 0, east, north, footprint);
    const wk_fx_spread weights = self->blend.level ? sample_map(&self->blend, east, north) : 0;
    for (int layer = 1; weights && layer < WK_FX_TERRAIN_LAYERS; layer++) {
        const int weight = wk_fx_weight(wk_fx_channel(weights, layer - 1));
        if (weight && terrain->layers[layer])
            texel = wk_fx_mix(texel, sample_layer(self, layer, east, north, footprint), (unsigned)weight);
    }
    wk_fx_vec light = wk_fx_rgb(sample_map(&self->light, east, north));
    light = wk_fx_add(light, light);
    if (self->frame->scene->light_count)
        light = wk_fx_light_pixel(self->frame, x, y, nearness, light);
    return wk_fx_modulate(wk_fx_rgb(texel),
                          terrain->material.color == WK_FX_WHITE ? light : wk_fx_modulate(light, self->tint));
}

/// `ray` is in the world, and advances one unit in depth.
static void cast(const caster *self, int x, int y, wk_fx_vec ray) {
    const wk_fx_terrain *terrain = self->terrain;
    const wk_fx_target *target = &self->frame->target;
    const size_t at = (size_t)y * (size_t)target->width + (size_t)x;
    const bool eastward = wk_fx_abs(ray.x) >= wk_fx_abs(ray.y);
    const int64_t major = eastward ? ray.x : ray.y, minor = eastward ? ray.y : ray.x;
    const int64_t pace = wk_fx_max(wk_fx_abs(major), 1 << 10),
                  inverse = (int64_t)((UINT64_C(1) << 44) / (uint64_t)pace);
    int32_t slope = wk_fx_clamp(ray.z * inverse >> 28, -STEEPEST, STEEPEST);
    const int turn =
        wk_fx_clamp(((minor * inverse >> 28) + CELL) * self->per_side >> (CELL_BITS + 1), 0, self->per_side - 1);
    const int index = ((eastward ? 0 : 2) + (major < 0)) * self->per_side + turn;
    bearing *way = (bearing *)self->frame->rays.data + index, apart;
    // Neighbours in a row can share a bearing and fall by a part of a pixel, which is not worth starting again for.
    if (!way->started || slope < way->slope - self->slack)
        start(self, way, index);
    slope = (int32_t)wk_fx_max(slope, way->slope);
    if (clearance(slope, way->entry, way->entry_height) < 0)
        start(self, way = &apart, index); // A ray that starts under the ground says nothing of those above it.
    way->slope = slope;
    const int32_t before = target->nearness[at];
    const int64_t limit = before ? (to_cells(self, wk_fx_depth(before)) >> 8) * pace >> (WK_FINE_BITS - 8) : FARTHEST;
    if (!land(self, way, slope, limit + CELL))
        return;

    const int64_t above = wk_fx_min(clearance(slope, way->from, way->from_height), FARTHEST);
    const int64_t drop = above - clearance(slope, way->to, way->to_height), run = way->to - way->from;
    const int64_t distance = way->from + (int64_t)((uint64_t)(run * above) / (uint64_t)drop);
    const int64_t depth = wk_fx_min(distance * (inverse >> 4) >> 16, FARTHEST);
    const int32_t nearness =
        wk_fx_nearness(wk_fx_clamp(depth * terrain->cell_size >> CELL_BITS, WK_FX_NEAR, INT32_MAX));
    if (nearness <= before)
        return;
    const int32_t east = wk_fx_clamp(self->eye_x + (ray.x * depth >> WK_FINE_BITS), 0, (terrain->columns - 1) * CELL);
    const int32_t north = wk_fx_clamp(self->eye_y + (ray.y * depth >> WK_FINE_BITS), 0, (terrain->rows - 1) * CELL);
    // A pixel covers more ground the more shallowly its ray comes down.
    const int stretch = (int)wk_fx_max(0, wk_fx_log2((uint64_t)run) - wk_fx_log2((uint64_t)drop));
    const wk_fx_vec color = shade(self, x, y, nearness, east, north, 2 * wk_fx_log2((uint64_t)depth) + stretch);
    const int threshold = wk_fx_threshold(self->frame->scene, x, y);
    target->color[at] =
        wk_fx_pack(wk_fx_finish(self->frame, &terrain->material, color, nearness, threshold), threshold) | 1;
    target->nearness[at] = nearness;
    target->ids[at] = terrain->material.id;
}

void wk_fx_draw_terrain(wk_fx_frame *frame, const wk_fx_terrain *terrain) {
    const wk_fx_scene *scene = frame->scene;
    const int64_t focal = wk_fx_max((int64_t)scene->zoom_x * scene->width >> (WK_FX_BITS + 1), 1);
    caster self = {.frame = frame,
                   .terrain = terrain,
                   .eye_z = (int64_t)scene->eye.z - terrain->origin.z,
                   .cells_per_unit = (INT64_C(1) << 32) / terrain->cell_size,
                   .detail = focal * CELL / 6,
                   .per_side = wk_fx_clamp(focal * 2, 16, 1 << 14),
                   .slack = (int)(CELL / focal),
                   .blend = place_map(terrain, terrain->blend),
                   .light = place_map(terrain, terrain->lightmap),
                   .tint = wk_fx_weights(terrain->material.color)};
    self.eye_x = ((int64_t)scene->eye.x - terrain->origin.x) * CELL / terrain->cell_size;
    self.eye_y = ((int64_t)scene->eye.y - terrain->origin.y) * CELL / terrain->cell_size;
    self.top = to_cells(&self, terrain->top - self.eye_z);
    for (int layer = 0; layer < WK_FX_TERRAIN_LAYERS; layer++)
        self.footprints[layer] = wk_fx_log_texels(terrain->layers[layer]) +
                                 2 * (wk_fx_log2((uint64_t)terrain->repeats[layer]) - wk_fx_log2((uint64_t)focal) -
                                      (WK_FINE_BITS + CELL_BITS) * WK_LOG_ONE);
    bearing *ways = wk_fx_reserve(&frame->rays, (size_t)self.per_side * 4 * sizeof *ways);
    for (int i = 0; i < self.per_side * 4; i++)
        ways[i].started = false;

    // In the order in which the rays rise.
    const wk_fx_matrix into_world = wk_fx_transpose(&scene->view);
    const int first = scene->view.x.z < 0 ? scene->width - 1 : 0, onward = first ? -1 : 1;
    const wk_fx_vec turn = wk_fx_transform(&into_world, (wk_fx_vec){frame->ray_dx * onward});
    for (int row = 0; row < scene->height; row++) {
        const int y = scene->view.y.z < 0 ? scene->height - 1 - row : row;
        wk_fx_vec ray = wk_fx_transform(&into_world, wk_fx_ray(frame, first, y));
        if (self.top <= 0 && ray.z >= 0 && ray.z + (int64_t)turn.z * scene->width >= 0)
            continue; // From above the highest ground, only a falling ray can land.
        for (int x = first; x >= 0 && x < scene->width; x += onward, ray = wk_fx_add(ray, turn))
            cast(&self, x, y, ray);
    }
}
