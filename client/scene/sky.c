#include "scene/sky.h"

#include "scene/paint.h"

#include <stdio.h>

static const wk_color BARE_SKY = {104, 136, 176, 255};
static constexpr double CLOUD_DEGREES_PER_SECOND = 1.5;
static constexpr double DEFAULT_FRAME_RATE = 10;
// Each change of daylight repaints lightmaps, so it moves in steps that are just too small to see.
static constexpr float DAYLIGHT_STEPS = 128;

// An env_skybox that shows.
typedef struct {
    wk_sky_layer layer; // With its full opacity.
    float presence;     // From 0 to 1, through a fade.
    bool on;
    wk_vec3 daylight;
} shown_sky;

static bool find_faces(wk_draft *draft, wk_art_kind kind, const char *name, wk_sky_layer *layer) {
    const wk_art *art = *name ? &wk_library_get(draft->library, kind, name)->art : nullptr;
    if (!art || art->texture_count != WK_SKY_FACES)
        return false;
    for (int face = 0; face < WK_SKY_FACES; face++)
        layer->faces[face] = art->textures[face];
    return true;
}

static wk_angles turned(const wk_draft *draft, wk_angles start, double degrees_per_second) {
    start.yaw += (float)fmod(draft->shot->time * degrees_per_second, 360);
    return start;
}

static void draw_world_sky(wk_draft *draft, const wk_geometry *geometry) {
    wk_sky_layer named = {}, clouds = {.rotation = turned(draft, (wk_angles){}, CLOUD_DEGREES_PER_SECOND)};
    if (find_faces(draft, WK_ART_SKY, geometry->sky, &named))
        WK_PUSH(draft->skies, named);
    else if (find_faces(draft, WK_ART_CLOUDS, geometry->clouds, &clouds))
        WK_PUSH(draft->skies, clouds);
}

// Every frame is asked for, and the sky shows only if all are there.
static bool find_frame(wk_draft *draft, wk_subject sky, wk_sky_layer *layer) {
    const char *skyset = wk_look_text(sky, WK_LOOK_SKYSET);
    const int count = (int)wk_look_within(sky, WK_LOOK_FRAMES, 1, WK_MAX_SKY_FRAMES);
    if (count == 1)
        return find_faces(draft, WK_ART_SKY, skyset, layer);
    const double rate = sky.entity->framerate != 0 ? sky.entity->framerate : DEFAULT_FRAME_RATE;
    const int now = wk_cycle(draft->shot->time * rate + sky.entity->frame, count);
    bool complete = true;
    for (int i = 0; i < count; i++) {
        char name[WK_ASSET_NAME_SIZE];
        snprintf(name, sizeof name, "%s%d", skyset, i);
        complete &= find_faces(draft, WK_ART_SKY, name, i == now ? layer : &(wk_sky_layer){});
    }
    return complete;
}

// A sky that is off is loaded all the same, so that it is there in the frame in which it is turned on.
static bool read_skybox(wk_draft *draft, wk_subject sky, shown_sky *shown) {
    const wk_color daylight = wk_look_value(sky, WK_LOOK_DAYLIGHT).color;
    *shown = (shown_sky){
        .layer = {.color = wk_tint_of(sky.entity),
                  .distance = wk_look_within(sky, WK_LOOK_DISTANCE, 0, 1e7f),
                  .rotation = turned(draft, sky.entity->angles, wk_look_number(sky, WK_LOOK_ROTATION, 0))},
        .presence = wk_look_presence(sky, draft->shot->time),
        .on = wk_look_is_on(sky),
        .daylight = wk_light_of(daylight.a || !wk_is_black(daylight) ? daylight : WK_WHITE),
    };
    shown->layer.color.a = wk_amount_of(sky.entity) > 0 ? wk_amount_of(sky.entity) : 255;
    const bool shows = shown->presence > 0 && !sky.entity->invisible;
    return (shows || shown->on || draft->looks_ahead) && find_frame(draft, sky, &shown->layer) && shows;
}

// While an opaque sky fades the other way in front of it, this one stays whole, or what is behind would show through.
static bool is_in_cross_fade(const shown_sky *sky, const shown_sky *end) {
    for (const shown_sky *later = sky + 1; later < end; later++)
        if (later->on != sky->on && later->presence < 1 && later->layer.color.a == 255 &&
            later->layer.distance == sky->layer.distance)
            return true;
    return false;
}

// Those spawned by code, whose index is -1, come last.
static int by_map_order(const void *left, const void *right) {
    const wk_entity *a = *(const wk_entity *const *)left, *b = *(const wk_entity *const *)right;
    if (a->map_index != b->map_index)
        return (unsigned)a->map_index < (unsigned)b->map_index ? -1 : 1;
    return (a->id.bits > b->id.bits) - (a->id.bits < b->id.bits);
}

static wk_vec3 draw_skyboxes(wk_draft *draft, const shown_sky *skies, int count) {
    wk_vec3 daylight = {1, 1, 1};
    for (const shown_sky *sky = skies; sky < skies + count; sky++) {
        wk_sky_layer layer = sky->layer;
        if (!is_in_cross_fade(sky, skies + count))
            layer.color.a = (uint8_t)(layer.color.a * sky->presence + 0.5f);
        daylight = wk_mix(daylight, sky->daylight, layer.color.a / 255.0f);
        if (layer.color.a > 0)
            WK_PUSH(draft->skies, layer);
    }
    daylight = wk_scale(daylight, DAYLIGHT_STEPS);
    return wk_scale(wk_vec(roundf(daylight.x), roundf(daylight.y), roundf(daylight.z)), 1 / DAYLIGHT_STEPS);
}

wk_vec3 wk_draw_skies(wk_draft *draft, const wk_geometry *geometry, wk_looks *looks, wk_skyboxes *skyboxes) {
    draft->scene.background = BARE_SKY;
    if (geometry)
        draw_world_sky(draft, geometry);
    if (skyboxes->count > 1)
        qsort((void *)skyboxes->items, skyboxes->count, sizeof *skyboxes->items, by_map_order);
    shown_sky skies[WK_MAX_SKY_LAYERS];
    int count = 0;
    WK_EACH (each, *skyboxes)
        if (count < WK_MAX_SKY_LAYERS)
            count += read_skybox(draft, (wk_subject){*each, wk_look_of(looks, *each)}, &skies[count]);
    return draw_skyboxes(draft, skies, count);
}
