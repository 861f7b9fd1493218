#include "light/lamps.h"

#include "base/hash.h"
#include "light/bounce.h"
#include "light/lamp_keys.h"
#include "world/shadow.h"

static constexpr float FAINTEST = 1;
static constexpr float FAINTEST_SQUARED = 4;
static constexpr float EVERYWHERE = 4 * WK_WORLD_EXTENT;

// The corners of two tetrahedra.
static const wk_vec3 corners[WK_LAMP_SAMPLES] = {{1, 1, 1},    {-1, -1, 1}, {-1, 1, -1}, {1, -1, -1},
                                                 {-1, -1, -1}, {1, 1, -1},  {1, -1, 1},  {-1, 1, 1}};

static float range_of(const wk_lamp *lamp) {
    float near = 0, far = EVERYWHERE;
    const float faintest = lamp->falloff == WK_FALLOFF_LINEAR ? 0 : lamp->squared ? FAINTEST_SQUARED : FAINTEST;
    while (far - near > 1) {
        const float middle = (near + far) / 2;
        *(fabsf(wk_lamp_strength_at(lamp, middle)) > faintest ? &near : &far) = middle;
    }
    return lamp->kind == WK_LAMP_POINT ? far : EVERYWHERE;
}

// Lights are often put right on a wall, or a little way into it.
static wk_vec3 in_the_open(const wk_level *level, wk_vec3 origin) {
    if (wk_light_reaches(level, origin, origin))
        return origin;
    for (int i = 0; i < WK_LAMP_SAMPLES; i++) {
        const wk_vec3 nudged = wk_along(origin, corners[i], 2);
        if (wk_light_reaches(level, nudged, nudged))
            return nudged;
    }
    return origin;
}

// Turned off the axes, so that the edges of level and upright brushes meet the samples one at a time.
static wk_vec3 sample_offset(int index) {
    const wk_axes skew = wk_axes_of((wk_angles){17, 29, 23});
    return wk_normalize(wk_rotate(&skew, corners[index]));
}

static void place_samples(wk_lamp *lamp, const wk_level *level) {
    if (lamp->kind == WK_LAMP_POINT)
        lamp->origin = in_the_open(level, lamp->origin);
    for (int i = 0; i < WK_LAMP_SAMPLES; i++) {
        const wk_vec3 offset = wk_scale(sample_offset(i), lamp->size), point = wk_add(lamp->origin, offset);
        if (lamp->kind == WK_LAMP_POINT)
            lamp->samples[i] = lamp->size > 0 && wk_light_reaches(level, lamp->origin, point) ? point : lamp->origin;
        else
            lamp->samples[i] = wk_normalize(wk_sub(offset, lamp->direction));
    }
}

static void complete(wk_lamp *lamp, const wk_channels *channels, const wk_level *level) {
    lamp->angle_scale = WK_CLAMP(lamp->angle_scale, 0, 1);
    lamp->range = range_of(lamp);
    place_samples(lamp, level);
    lamp->channel_key = channels->all.items[lamp->channel].key;
    lamp->hash = wk_checksum(lamp, offsetof(wk_lamp, channel), 0);
}

// Sums of floats depend on their order. Floors go last, as they act on the sum.
static int by_hash(const void *left, const void *right) {
    const wk_lamp *a = left, *b = right;
    const int floors = (a->falloff == WK_FALLOFF_FLOOR) - (b->falloff == WK_FALLOFF_FLOOR);
    return floors ? floors : (a->hash > b->hash) - (a->hash < b->hash);
}

wk_lamps wk_lamps_read(const wk_level *level) {
    wk_lamps lamps = {.channels = wk_channels_create(), .switch_count = level->map->entity_count};
    lamps.switches = WK_ARENA_NEW(&lamps.memory, int, lamps.switch_count);
    wk_add_map_lamps(&lamps, level);
    if (lamps.all.count == 0)
        return lamps;
    if (lamps.all.count == WK_MAX_LAMPS)
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(level->map->name), "only the first %d lights shine", WK_MAX_LAMPS);
    for (size_t i = 0; i < lamps.all.count; i++) {
        complete(&lamps.all.items[i], &lamps.channels, level);
        if (lamps.all.items[i].bounce > 0)
            wk_add_bounce_lamps(&lamps, level, lamps.all.items[i]);
    }
    qsort(lamps.all.items, lamps.all.count, sizeof(wk_lamp), by_hash);
    wk_box *boxes = WK_NEW(wk_box, lamps.all.count);
    for (size_t i = 0; i < lamps.all.count; i++)
        boxes[i] =
            wk_box_grow((wk_box){lamps.all.items[i].origin, lamps.all.items[i].origin}, lamps.all.items[i].range);
    lamps.reach = wk_tree_build(&lamps.memory, boxes, lamps.all.count);
    free(boxes);
    return lamps;
}

void wk_lamps_free(wk_lamps *lamps) {
    WK_RELEASE(lamps->all);
    wk_channels_free(&lamps->channels);
    wk_arena_free(&lamps->memory);
}

float wk_distance_to_box(wk_vec3 point, wk_box box) {
    return wk_distance(point, wk_highest(box.min, wk_lowest(point, box.max)));
}

void wk_lamps_near(const wk_lamps *lamps, wk_box box, wk_lamp_list *found) {
    uint64_t marks[WK_MAX_LAMPS / 64];
    const size_t words = (lamps->all.count + 63) / 64;
    memset(marks, 0, words * sizeof *marks);
    wk_tree_walk walk;
    wk_tree_start(&walk, lamps->reach, wk_ray_of(box, wk_vec(0, 0, 0)));
    for (int index; (index = wk_tree_next(&walk, 1)) >= 0;)
        if (wk_distance_to_box(lamps->all.items[index].origin, box) < lamps->all.items[index].range)
            marks[index / 64] |= UINT64_C(1) << index % 64;
    found->count = 0;
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
            WK_PUSH(*found, &lamps->all.items[word * 64 + (size_t)__builtin_ctzll(bits)]);
}
