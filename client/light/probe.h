/// The light at a point in the open, for models.
#pragma once

#include "light/lamps.h"
#include "render/scene.h"

#define WK_PROBE_CHANNELS 4

/// Kept by channel, so that it stays true while lights flicker and switch.
typedef struct {
    bool sunlit;
    int count;
    struct {
        int channel;
        wk_vec3 color;
        wk_vec3 towards; ///< The sum of the directions to the lamps, each weighted by its brightness.
    } parts[WK_PROBE_CHANNELS];
} wk_probe_light;

/// `scratch` is only memory to work in.
wk_probe_light wk_probe_light_at(const wk_level *level, const wk_lamps *lamps, wk_vec3 point, wk_lamp_list *scratch);
/// With the channels as they are now, no darker than `least`, and through the curve that lightmaps go through.
wk_lighting wk_probe_lighting(const wk_probe_light *probe, const wk_channels *channels, wk_vec3 least,
                              const uint8_t curve[256]);
