#include "light/bake.h"

#include "light/luxels.h"
#include "light/shine.h"
#include "render/scene.h"

// A faint lamp is traced only from every few luxels, and its light is spread smoothly between them.
enum { COARSE_STRIDE = 4, MAX_NODES = WK_PATCH_SIDE / COARSE_STRIDE + 1 };
// Strengths: under the first a lamp is faint, and under the second its shadows' edges get half the rays.
static constexpr float FAINT = 20;
static constexpr float BRIGHT = 80;
static constexpr float GRAZING_COSINE = 0.3f;

typedef struct {
    uint32_t key;
    wk_light_sum light[WK_PATCH_LUXELS];
    wk_light_sum coarse[MAX_NODES * MAX_NODES];
} layer;

typedef struct {
    const wk_level *level;
    const wk_patch *patch;
    bool two_sided;
    int blocker; // Of the last ray.
    int count;
    wk_luxel luxels[WK_PATCH_LUXELS];
    int columns, rows; // Of nodes.
    int node_x[MAX_NODES], node_y[MAX_NODES];
    int layer_count;
    layer layers[WK_MAX_LAYERS];
} baker;

static bool is_two_sided(const wk_patch *patch) {
    return patch->chart->face && patch->chart->face->kind == WK_FACE_LIQUID;
}

static bool is_in_front(const wk_lamp *lamp, const wk_chart *chart) {
    const wk_vec3 normal = chart->face->normal;
    return lamp->kind == WK_LAMP_POINT ? wk_dot(normal, wk_sub(lamp->origin, chart->offset)) > chart->face->distance
                                       : wk_dot(normal, lamp->direction) < 0;
}

void wk_lamps_for(const wk_lamps *lamps, const wk_patch *patch, wk_lamp_list *found) {
    wk_lamps_near(lamps, patch->bounds, found);
    if (!patch->chart->face || is_two_sided(patch))
        return;
    size_t kept = 0;
    WK_EACH (lamp, *found)
        if (is_in_front(*lamp, patch->chart))
            found->items[kept++] = *lamp;
    found->count = kept;
}

static layer *layer_for(baker *bake, uint32_t key) {
    for (int i = 0; i < bake->layer_count; i++)
        if (bake->layers[i].key == key)
            return &bake->layers[i];
    if (bake->layer_count == WK_MAX_LAYERS)
        return &bake->layers[0];
    layer *added = &bake->layers[bake->layer_count++];
    added->key = key;
    memset(added->light, 0, (size_t)bake->count * sizeof(wk_light_sum));
    memset(added->coarse, 0, sizeof added->coarse);
    return added;
}

static float unshadowed(const baker *bake, const wk_lamp *lamp, const wk_luxel *luxel) {
    wk_vec3 towards;
    const float strength = wk_shine_at(lamp, luxel->point, &towards), cosine = wk_dot(towards, luxel->normal);
    const float facing = bake->two_sided ? fabsf(cosine) : cosine;
    if (facing <= 0)
        return 0;
    if (lamp->falloff == WK_FALLOFF_FLOOR)
        return strength;
    // A sun's light dies away before it grazes, or a rounded shape would have a hard edge there.
    const float grazing = lamp->kind == WK_LAMP_SUN ? WK_MIN(facing / GRAZING_COSINE, 1) : 1;
    return strength * wk_lerp(grazing, facing, lamp->angle_scale);
}

static bool reaches(baker *bake, const wk_lamp *lamp, int sample, wk_vec3 point) {
    return wk_sample_reaches(bake->level, lamp, sample, point, &bake->blocker);
}

static void add_faint_lamp(baker *bake, const wk_lamp *lamp) {
    for (int row = 0, node = 0; row < bake->rows; row++) {
        for (int column = 0; column < bake->columns; column++, node++) {
            const wk_luxel *luxel = &bake->luxels[bake->node_y[row] * bake->patch->width + bake->node_x[column]];
            const float strength = unshadowed(bake, lamp, luxel);
            if (strength != 0 && reaches(bake, lamp, 0, luxel->point))
                wk_add_shine(&layer_for(bake, lamp->channel_key)->coarse[node], lamp, strength, 1);
        }
    }
}

typedef enum { UNTRACED = 0, LIT = 1, SHADOWED = 2 } verdict;

static bool is_at_edge(const wk_patch *patch, const uint8_t *verdicts, int x, int y) {
    unsigned seen = UNTRACED;
    for (int row = WK_MAX(y - 1, 0); row <= WK_MIN(y + 1, patch->height - 1); row++)
        for (int column = WK_MAX(x - 1, 0); column <= WK_MIN(x + 1, patch->width - 1); column++)
            seen |= verdicts[row * patch->width + column];
    return seen == (LIT | SHADOWED);
}

// Rays from all over the luxel's square to all over the lamp.
static float share_in_sight(baker *bake, const wk_lamp *lamp, int x, int y, int samples) {
    static const float spread[WK_LAMP_SAMPLES][2] = {{-3, -7}, {7, -3}, {3, 7},  {-7, 3},
                                                     {1, -5},  {5, 1},  {-1, 5}, {-5, -1}};
    const wk_luxel *luxel = &bake->luxels[y * bake->patch->width + x];
    int reached = 0;
    for (int i = 0; i < samples; i++) {
        const wk_vec3 point =
            luxel->roomy ? wk_luxel_point(bake->patch, (float)x + spread[i][0] / 14, (float)y + spread[i][1] / 14)
                         : luxel->point;
        reached += reaches(bake, lamp, i, point);
    }
    return (float)reached / (float)samples;
}

// Neighbours aim at different parts of the lamp, so they disagree all across a penumbra. True if any is lit.
static bool trace_once(baker *bake, const wk_lamp *lamp, float *strengths, uint8_t *verdicts) {
    unsigned seen = UNTRACED;
    for (int y = 0, i = 0; y < bake->patch->height; y++) {
        for (int x = 0; x < bake->patch->width; x++, i++) {
            const wk_luxel *luxel = &bake->luxels[i];
            strengths[i] = luxel->source == i ? unshadowed(bake, lamp, luxel) : 0;
            verdicts[i] = UNTRACED;
            if (strengths[i] != 0)
                seen |= verdicts[i] = reaches(bake, lamp, (x & 1) + 2 * (y & 1), luxel->point) ? LIT : SHADOWED;
        }
    }
    return seen & LIT;
}

static void add_lamp(baker *bake, const wk_lamp *lamp) {
    float strengths[WK_PATCH_LUXELS];
    uint8_t verdicts[WK_PATCH_LUXELS];
    if (!trace_once(bake, lamp, strengths, verdicts))
        return;
    wk_light_sum *light = layer_for(bake, lamp->channel_key)->light;
    for (int y = 0, i = 0; y < bake->patch->height; y++) {
        for (int x = 0; x < bake->patch->width; x++, i++) {
            if (verdicts[i] == UNTRACED)
                continue;
            const int samples = fabsf(strengths[i]) < BRIGHT ? WK_LAMP_SAMPLES / 2 : WK_LAMP_SAMPLES;
            const float share = is_at_edge(bake->patch, verdicts, x, y) ? share_in_sight(bake, lamp, x, y, samples)
                                                                        : verdicts[i] == LIT;
            if (lamp->falloff == WK_FALLOFF_FLOOR)
                light[i].plain = wk_highest(light[i].plain, wk_scale(lamp->color, strengths[i] * share));
            else
                wk_add_shine(&light[i], lamp, strengths[i] * share, 1);
        }
    }
}

static bool is_faint(const wk_lamp *lamp, const wk_patch *patch) {
    if (lamp->blurred || lamp->kind != WK_LAMP_POINT)
        return lamp->blurred;
    const bool plain = lamp->cos_outer < -1 && lamp->falloff != WK_FALLOFF_FLOOR;
    return plain && fabsf(wk_lamp_strength_at(lamp, wk_distance_to_box(lamp->origin, patch->bounds))) < FAINT;
}

static int place_nodes(int luxels, int nodes[MAX_NODES]) {
    const int spans = (luxels - 1 + COARSE_STRIDE - 1) / COARSE_STRIDE;
    for (int i = 0; i <= spans; i++)
        nodes[i] = (i * (luxels - 1) + spans / 2) / spans;
    return spans + 1;
}

// The span of nodes that holds a luxel, and how far along it that is.
static int span_of(const int *nodes, int luxel, float *share) {
    int span = 0;
    while (nodes[span + 1] < luxel)
        span++;
    *share = (float)(luxel - nodes[span]) / (float)(nodes[span + 1] - nodes[span]);
    return span;
}

static wk_light_sum mix_sums(wk_light_sum from, wk_light_sum to, float share) {
    return (wk_light_sum){wk_mix(from.plain, to.plain, share), wk_mix(from.squares, to.squares, share)};
}

static wk_vec3 light_at(const baker *bake, const layer *from, int x, int y) {
    float across = 0, down = 0;
    const wk_light_sum *upper =
        &from->coarse[span_of(bake->node_y, y, &down) * bake->columns + span_of(bake->node_x, x, &across)];
    const wk_light_sum *lower = upper + bake->columns;
    const wk_light_sum coarse =
        mix_sums(mix_sums(upper[0], upper[1], across), mix_sums(lower[0], lower[1], across), down);
    const wk_light_sum fine = from->light[bake->luxels[y * bake->patch->width + x].source];
    return wk_light_total((wk_light_sum){wk_add(fine.plain, coarse.plain),
                                         wk_highest(wk_add(fine.squares, coarse.squares), wk_vec(0, 0, 0))});
}

static void put_layer(const baker *bake, const layer *from, wk_buffer *layers) {
    uint8_t bytes[3 * WK_PATCH_LUXELS], any = 0;
    for (int y = 0, i = 0; y < bake->patch->height; y++) {
        for (int x = 0; x < bake->patch->width; x++, i++) {
            const wk_vec3 light = light_at(bake, from, x, y);
            for (int part = 0; part < 3; part++) {
                const float value = wk_component(light, part) * (WK_LIGHTMAP_ONE / WK_FULL_LIGHT) + 0.5f;
                any |= bytes[3 * i + part] = (uint8_t)WK_CLAMP(value, 0, 255);
            }
        }
    }
    if (any) {
        wk_put_u32(layers, from->key);
        wk_put(layers, bytes, 3 * (size_t)bake->count);
    }
}

void wk_bake_patch(const wk_level *level, const wk_patch *patch, const wk_lamp_list *lamps, wk_buffer *layers) {
    baker bake; // Too large to zero for each patch.
    if (lamps->count == 0 || !wk_place_luxels(level, patch, bake.luxels))
        return;
    bake.level = level;
    bake.patch = patch;
    bake.two_sided = is_two_sided(patch);
    bake.count = patch->width * patch->height;
    bake.columns = place_nodes(patch->width, bake.node_x);
    bake.rows = place_nodes(patch->height, bake.node_y);
    bake.layer_count = 0;
    bake.blocker = -1;
    layer_for(&bake, WK_CHANNEL_STEADY);
    WK_EACH (lamp, *lamps) {
        if (is_faint(*lamp, patch))
            add_faint_lamp(&bake, *lamp);
        else
            add_lamp(&bake, *lamp);
    }
    for (int i = 0; i < bake.layer_count; i++)
        put_layer(&bake, &bake.layers[i], layers);
}
