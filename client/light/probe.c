#include "light/probe.h"

#include "light/shine.h"

// Only one lamp in this many of a dome is traced.
enum { DOME_STRIDE = 4 };
enum { LIFT = 16, MAX_LIFTS = 4, MAX_RAYS = 256 };
// When all light comes from one side, this share of it depends on facing that way.
static constexpr float DIRECTED_SHARE = 0.6f;
// Nothing that moves is wholly black, as it is in no real dark.
static constexpr float DIMMEST = 0.08f;
static constexpr float FAINTEST = 0.004f;
static constexpr float BRIGHTEST = 1.5f;

static float brightness_of(wk_vec3 color) {
    return (color.x + color.y + color.z) / 3;
}

// Channels that there is no room for count as the first, which is steady.
static int part_for(wk_probe_light *probe, int channel) {
    int part = 0;
    while (part < probe->count && probe->parts[part].channel != channel)
        part++;
    if (part == probe->count && part < WK_PROBE_CHANNELS)
        probe->parts[probe->count++].channel = channel;
    return part % WK_PROBE_CHANNELS;
}

// What is gathered for one part.
typedef struct {
    wk_light_sum light;
    wk_vec3 towards;
    float weight;
} gathered;

static void gather(gathered *part, const wk_lamp *lamp, float strength, wk_vec3 towards) {
    const bool dome = lamp->kind == WK_LAMP_DOME;
    wk_add_shine(&part->light, lamp, strength, dome ? DOME_STRIDE : 1);
    const float weight = fabsf(strength) * brightness_of(lamp->color);
    part->towards = wk_along(part->towards, dome ? wk_vec(0, 0, towards.z) : towards, weight);
    part->weight += weight;
}

wk_probe_light wk_probe_light_at(const wk_level *level, const wk_lamps *lamps, wk_vec3 point, wk_lamp_list *scratch) {
    wk_probe_light probe = {.count = 1};
    gathered parts[WK_PROBE_CHANNELS] = {};
    int domes = 0, rays = 0;
    // A prop is often sunk into what it stands on.
    for (int i = 0; i < MAX_LIFTS && !wk_light_reaches(level, point, point); i++)
        point.z += LIFT;
    wk_lamps_near(lamps, (wk_box){point, point}, scratch);
    WK_EACH (each, *scratch) {
        const wk_lamp *lamp = *each;
        if (lamp->kind == WK_LAMP_DOME && domes++ % DOME_STRIDE != 0)
            continue;
        wk_vec3 towards;
        const float strength = wk_shine_at(lamp, point, &towards) / WK_FULL_LIGHT;
        if (fabsf(strength) > FAINTEST && rays++ < MAX_RAYS && wk_sample_reaches(level, lamp, 0, point, &(int){-1})) {
            gather(&parts[part_for(&probe, lamp->channel)], lamp, strength, towards);
            probe.sunlit |= lamp->kind == WK_LAMP_SUN;
        }
    }
    for (int i = 0; i < probe.count; i++) {
        probe.parts[i].color = wk_light_total(parts[i].light);
        probe.parts[i].towards =
            wk_scale(parts[i].towards, brightness_of(probe.parts[i].color) / WK_MAX(parts[i].weight, 1e-6f));
    }
    return probe;
}

static wk_vec3 times(wk_vec3 a, wk_vec3 b) {
    return wk_vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static float shown(float light, const uint8_t curve[256]) {
    const float value = (float)curve[(int)WK_CLAMP(light * WK_LIGHTMAP_ONE, 0, 255)] / WK_LIGHTMAP_ONE;
    return WK_CLAMP(value, DIMMEST, BRIGHTEST);
}

wk_lighting wk_probe_lighting(const wk_probe_light *probe, const wk_channels *channels, wk_vec3 least,
                              const uint8_t curve[256]) {
    wk_vec3 color = {}, towards = {};
    for (int i = 0; i < probe->count; i++) {
        const wk_vec3 value = channels->all.items[probe->parts[i].channel].value;
        color = wk_add(color, times(probe->parts[i].color, value));
        towards = wk_along(towards, probe->parts[i].towards, brightness_of(value));
    }
    const float length = wk_length(towards), agreement = length / WK_MAX(brightness_of(color), 1e-3f);
    const float directed = DIRECTED_SHARE * WK_CLAMP(agreement, 0.4f, 1);
    color = wk_highest(color, wk_scale(least, 1 / WK_FULL_LIGHT));
    color = wk_vec(shown(color.x, curve), shown(color.y, curve), shown(color.z, curve));
    return (wk_lighting){.ambient = wk_scale(color, 1 - directed),
                         .directed = wk_scale(color, directed),
                         .direction = length > 1e-6f ? wk_scale(towards, 1 / length) : wk_vec(0, 0, 1)};
}
