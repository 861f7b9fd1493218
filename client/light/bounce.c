#include "light/bounce.h"

#include "light/shine.h"
#include "world/sweep.h"

enum { SPOTS = 12 };
static constexpr float REFLECTANCE = 0.4f;
static constexpr float FAINTEST_SPOT = 2;
static constexpr float LONGEST_THROW = 2048;

// The spots share the lamp's cone equally, along a golden-angle spiral.
static wk_vec3 direction_of(const wk_lamp *source, float least_cosine, int spot) {
    const float cosine = wk_lerp(1, least_cosine, ((float)spot + 0.5f) / SPOTS), sine = sqrtf(1 - cosine * cosine);
    const wk_axes axes = wk_axes_of(wk_angles_of(source->direction));
    return wk_rotate(&axes, wk_vec(cosine, sine * cosf(2.39996f * (float)spot), sine * sinf(2.39996f * (float)spot)));
}

void wk_add_bounce_lamps(wk_lamps *lamps, const wk_level *level, wk_lamp source) {
    const float least_cosine = WK_MAX(source.cos_outer, -1), reach = WK_MIN(source.range, LONGEST_THROW);
    const float reflectance = source.squared ? sqrtf(REFLECTANCE) : REFLECTANCE;
    for (int spot = 0; spot < SPOTS && lamps->all.count < WK_MAX_LAMPS; spot++) {
        const wk_vec3 end = wk_along(source.origin, direction_of(&source, least_cosine, spot), reach);
        const wk_sweep_hit hit = wk_sweep(&(wk_space){.level = level}, source.origin, end, (wk_box){}, WK_FILL_SOLID);
        wk_vec3 towards;
        const float strength = reflectance * source.bounce * wk_shine_at(&source, hit.end, &towards);
        if (hit.stuck || hit.fraction >= 1 || hit.fill & WK_FILL_SKY || strength < FAINTEST_SPOT)
            continue;
        // It shines as a disc would that covers its share of the cone.
        const float radius = WK_MAX(hit.fraction * reach * sqrtf(2 * (1 - least_cosine) / SPOTS), 1);
        WK_PUSH(lamps->all, (wk_lamp){.kind = WK_LAMP_POINT,
                                      .falloff = WK_FALLOFF_DISC,
                                      .squared = source.squared,
                                      .blurred = true,
                                      .strength = strength,
                                      .fade = WK_FALLOFF_UNIT / radius,
                                      .angle_scale = 0.7f,
                                      .color = source.color,
                                      .origin = wk_along(hit.end, hit.normal, 1),
                                      .direction = hit.normal,
                                      .cos_inner = 0.7f,
                                      .channel = source.channel});
    }
}
