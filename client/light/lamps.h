/// A map's light entities and sun keys, in one form. Strengths are Quake's: 256 leaves a texture as it is.
#pragma once

#include "light/styles.h"
#include "world/level.h"
#include "world/tree.h"

#define WK_MAX_LAMPS 32768
#define WK_LAMP_SAMPLES 8
#define WK_DOME_LAMPS 32
#define WK_FULL_LIGHT 256.0f
/// The distance at which the falloffs that divide by it give a lamp's own strength.
#define WK_FALLOFF_UNIT 128.0f

typedef enum {
    WK_LAMP_POINT,
    WK_LAMP_SUN,
    WK_LAMP_DOME, ///< One of WK_DOME_LAMPS faint suns that together are half the sky.
} wk_lamp_kind;

/// The first six are the values of Quake's `delay` key.
typedef enum {
    WK_FALLOFF_LINEAR,
    WK_FALLOFF_INVERSE,
    WK_FALLOFF_SQUARE,
    WK_FALLOFF_NONE,
    WK_FALLOFF_FLOOR, ///< Raises what it sees to its strength.
    WK_FALLOFF_SOFT_SQUARE,
    WK_FALLOFF_DISC, ///< As from a glowing disc: even close by, and by the square further off.
} wk_falloff;

typedef struct {
    wk_lamp_kind kind;
    wk_falloff falloff;
    float strength; ///< Negative takes light away.
    float fade;     ///< Multiplies distance.
    float range;    ///< Beyond it the lamp adds nothing that shows.
    float angle_scale;
    /// Half-Life's tools add up light before they apply a gamma of about 2, so that two lamps look 1.4 times as bright
    /// as one. Such lamps are summed as squares, and the root is taken.
    int squared;
    int blurred; ///< However bright, it is traced from only a few luxels.
    wk_vec3 color;
    wk_vec3 origin;
    wk_vec3 direction;          ///< In which a spot or sun shines.
    float cos_inner, cos_outer; ///< Of a spot's cone; below -1 for other lamps.
    float size;                 ///< A point's radius, or the tangent of half a sun's width.
    /// Where shadow rays go: points on the lamp, or directions towards the sun. The first four are spread evenly too.
    wk_vec3 samples[WK_LAMP_SAMPLES];
    uint32_t channel_key;
    // The rest is not hashed.
    int channel;
    float bounce; ///< Multiplies what surfaces pass on of its light.
    uint64_t hash;
} wk_lamp;

typedef struct {
    WK_ARRAY(wk_lamp) all; ///< In an order that does not depend on the map's.
    wk_channels channels;
    int *switches; ///< For each entity of the map, the channel that it turns on and off, or 0.
    int switch_count;
    wk_tree reach;
    wk_arena memory;
} wk_lamps;

typedef WK_ARRAY(const wk_lamp *) wk_lamp_list;

wk_lamps wk_lamps_read(const wk_level *level);
void wk_lamps_free(wk_lamps *lamps);
/// The least light that an entity's `_minlight` allows, from 0 to WK_FULL_LIGHT and over.
wk_vec3 wk_least_light(const wk_map_entity *entity);

/// Replaces the list with the lamps that may reach into the box, in the order of `all`.
void wk_lamps_near(const wk_lamps *lamps, wk_box box, wk_lamp_list *found);
float wk_distance_to_box(wk_vec3 point, wk_box box);

/// Before cone, angle and shadow.
static inline float wk_lamp_strength_at(const wk_lamp *lamp, float distance) {
    const float unit = WK_FALLOFF_UNIT, away = WK_MAX(distance * lamp->fade, 1) / unit;
    switch (lamp->falloff) {
    case WK_FALLOFF_LINEAR:
        return copysignf(WK_MAX(fabsf(lamp->strength) - away * unit, 0), lamp->strength);
    case WK_FALLOFF_INVERSE:
        return lamp->strength / away;
    case WK_FALLOFF_SQUARE:
        return lamp->strength / (away * away);
    case WK_FALLOFF_SOFT_SQUARE:
        return lamp->strength / ((away + 1) * (away + 1));
    case WK_FALLOFF_DISC:
        return lamp->strength / (1 + away * away);
    default:
        return lamp->strength;
    }
}
