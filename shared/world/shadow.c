#include "world/shadow.h"

#include "world/shadow_casters.h"
#include "world/shadow_terrain.h"
#include "world/tree.h"

typedef struct {
    wk_vec3 normal;
    float distance;
} slant;

// A brush is its box, which the tree tests, less what its slanted sides cut off.
typedef struct {
    wk_box bounds;
    const slant *slants;
    int slant_count;
} caster;

typedef struct {
    const caster *items;
    size_t count;
    wk_tree tree;
} casters;

typedef struct wk_shadow_casters {
    casters walls, skies;
} wk_shadow_casters;

static caster caster_of(const wk_brush *brush, wk_arena *memory) {
    slant slants[WK_MAP_MAX_SIDES];
    int count = 0;
    for (int i = 0; i < brush->side_count; i++) {
        const wk_plane *plane = &brush->sides[i].plane;
        if ((plane->normal.x != 0) + (plane->normal.y != 0) + (plane->normal.z != 0) > 1)
            slants[count++] = (slant){wk_narrow(plane->normal), (float)plane->distance};
    }
    return (caster){brush->bounds, count ? wk_arena_copy(memory, slants, (size_t)count * sizeof(slant)) : nullptr,
                    count};
}

static casters gather(const wk_brush *brushes, size_t count, uint32_t sky, wk_arena *memory) {
    caster *items = WK_ARENA_NEW(memory, caster, count);
    wk_box *boxes = WK_NEW(wk_box, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (brushes[i].opaque && (brushes[i].fill & WK_FILL_SKY) == sky) {
            items[found] = caster_of(&brushes[i], memory);
            boxes[found++] = brushes[i].bounds;
        }
    }
    const casters result = {items, found, wk_tree_build(memory, boxes, found)};
    free(boxes);
    return result;
}

const wk_shadow_casters *wk_shadow_casters_build(const wk_brush *brushes, size_t count, wk_arena *memory) {
    wk_shadow_casters *all = WK_ARENA_NEW(memory, wk_shadow_casters, 1);
    *all = (wk_shadow_casters){gather(brushes, count, 0, memory), gather(brushes, count, WK_FILL_SKY, memory)};
    return all;
}

// When the ray enters a brush whose box it meets; infinite if it does not by the time `leave`.
static inline float entry_time(const caster *brush, const wk_ray *ray, wk_vec3 from, wk_vec3 travel, float leave) {
    const float sides[6] = {brush->bounds.min.x, brush->bounds.min.y, brush->bounds.min.z,
                            brush->bounds.max.x, brush->bounds.max.y, brush->bounds.max.z};
    float enter = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float near = (sides[ray->near[axis]] - ray->entry[axis]) * ray->pace[axis];
        const float far = (sides[ray->far[axis]] - ray->exit[axis]) * ray->pace[axis];
        enter = WK_MAX(enter, near);
        leave = WK_MIN(leave, far);
    }
    for (int i = 0; i < brush->slant_count && enter <= leave; i++) {
        const float depth = brush->slants[i].distance - wk_dot(brush->slants[i].normal, from);
        const float rise = wk_dot(brush->slants[i].normal, travel), time = depth / (rise != 0 ? rise : 1e-20f);
        enter = rise < 0 && time > enter ? time : enter;
        leave = rise >= 0 && time < leave ? time : leave;
    }
    return enter <= leave ? enter : INFINITY;
}

static bool is_clear(const wk_level *level, wk_vec3 from, wk_vec3 travel, int *last) {
    const casters *walls = &level->shadow_casters->walls;
    wk_tree_walk walk;
    wk_tree_start(&walk, walls->tree, wk_ray_of((wk_box){from, from}, travel));
    if (*last >= 0 && entry_time(&walls->items[*last], &walk.ray, from, travel, 1) <= 1)
        return false;
    while ((*last = wk_tree_next(&walk, 1)) >= 0)
        if (!walls->items[*last].slants || entry_time(&walls->items[*last], &walk.ray, from, travel, 1) <= 1)
            return false;
    for (int i = 0; i < level->terrain_count; i++)
        if (wk_terrain_blocks(&level->terrains[i], from, travel))
            return false;
    return true;
}

bool wk_next_light_reaches(const wk_level *level, wk_vec3 from, wk_vec3 to, int *last) {
    return is_clear(level, from, wk_sub(to, from), last);
}

bool wk_next_sky_reaches(const wk_level *level, wk_vec3 from, wk_vec3 direction, int *last) {
    const casters *skies = &level->shadow_casters->skies;
    float distance = WK_SKY_DISTANCE;
    wk_tree_walk walk;
    wk_tree_start(&walk, skies->tree, wk_ray_of((wk_box){from, from}, direction));
    for (int index; (index = wk_tree_next(&walk, distance)) >= 0;)
        distance = fminf(distance, entry_time(&skies->items[index], &walk.ray, from, direction, distance));
    // Stop short, because a wall may end flush with the sky.
    return is_clear(level, from, wk_scale(direction, fmaxf(distance - 0.05f, 0)), last);
}

bool wk_light_reaches(const wk_level *level, wk_vec3 from, wk_vec3 to) {
    return wk_next_light_reaches(level, from, to, &(int){-1});
}

size_t wk_shadow_caster_count(const wk_level *level) {
    return level->shadow_casters->walls.count + level->shadow_casters->skies.count + (size_t)level->terrain_count;
}

static wk_caster_mark mark_of(wk_box bounds, const void *shape, size_t size, uint64_t kind) {
    return (wk_caster_mark){wk_checksum(shape, size, wk_checksum(&bounds, sizeof bounds, kind)), bounds};
}

wk_caster_mark wk_shadow_caster_mark(const wk_level *level, size_t index) {
    const casters *walls = &level->shadow_casters->walls, *skies = &level->shadow_casters->skies;
    if (index < walls->count + skies->count) {
        const caster *brush = index < walls->count ? &walls->items[index] : &skies->items[index - walls->count];
        return mark_of(brush->bounds, brush->slants, (size_t)brush->slant_count * sizeof(slant), index < walls->count);
    }
    const wk_terrain *terrain = &level->terrains[index - walls->count - skies->count];
    const size_t size = (size_t)terrain->columns * (size_t)terrain->rows * sizeof(float);
    return mark_of(wk_terrain_solid(terrain), terrain->heights, size, (uint64_t)terrain->columns);
}
