/// Channels: groups of lamps whose brightness changes together, and which are therefore baked apart from the rest.
#pragma once

#include "base/memory.h"
#include "base/table.h"
#include "world/map.h"

#include <welkin/math.h>

/// Every level has these two, whose keys are their indices.
enum { WK_CHANNEL_STEADY, WK_CHANNEL_DAYLIGHT };

typedef struct {
    uint32_t key;        ///< The same after an edit to the map, unlike the index.
    const char *pattern; ///< From a (dark) through m (as baked) to z, ten letters a second.
    bool on;
    wk_vec3 value; ///< What multiplies its red, green and blue now.
} wk_channel;

typedef struct {
    WK_ARRAY(wk_channel) all;
    wk_table by_name; ///< To the index.
    wk_arena memory;
} wk_channels;

wk_channels wk_channels_create(void);
void wk_channels_free(wk_channels *channels);

/// The index of the channel for a light's `style`, `pattern` and `targetname`, or `plain` if it has none of them.
int wk_channel_for(wk_channels *channels, const wk_map_entity *light, int plain);
/// Sets each channel's value. Returns a bit, the index modulo 64, for each that has changed.
uint64_t wk_channels_advance(wk_channels *channels, double time, wk_vec3 daylight);
