#include "world/slide.h"

enum { MOST_BUMPS = 8 };

typedef struct {
    wk_vec3 normals[MOST_BUMPS];
    int count;
} contacts;

wk_sweep_hit wk_slider_test(const wk_slider *slider, wk_vec3 offset) {
    return wk_sweep(slider->space, slider->origin, wk_add(slider->origin, offset), slider->box, WK_STOPS_WALKERS);
}

void wk_slider_follow(wk_slider *slider, const wk_sweep_hit *hit) {
    wk_move_events *events = &slider->events;
    slider->origin = hit->end;
    for (int i = 0; i < events->touched_count; i++)
        if (events->touched[i] == hit->id)
            return;
    if (hit->id && events->touched_count < (int)WK_COUNT(events->touched))
        events->touched[events->touched_count++] = hit->id;
}

static bool leaves_all(const contacts *walls, wk_vec3 velocity) {
    for (int i = 0; i < walls->count; i++)
        if (wk_dot(velocity, walls->normals[i]) < -0.01f)
            return false;
    return true;
}

// What is left of a velocity: along one wall if that meets no other, else along a crease, else nothing.
static wk_vec3 deflect(const contacts *walls, wk_vec3 velocity) {
    for (int i = walls->count - 1; i >= 0; i--) {
        const wk_vec3 along = wk_along(velocity, walls->normals[i], -fminf(wk_dot(velocity, walls->normals[i]), 0));
        if (leaves_all(walls, along))
            return along;
    }
    const wk_vec3 newest = walls->normals[walls->count - 1];
    for (int i = 0; i < walls->count - 1; i++) {
        const wk_vec3 crease = wk_normalize(wk_cross(newest, walls->normals[i]));
        const wk_vec3 along = wk_scale(crease, wk_dot(crease, velocity));
        if (wk_dot(crease, crease) > 0 && leaves_all(walls, along))
            return along;
    }
    return wk_vec(0, 0, 0);
}

static void bounce(wk_slider *slider, contacts *walls, wk_vec3 normal) {
    wk_vec3 *velocity = &slider->velocity;
    if (slider->walking && normal.z >= WK_PLAYER_SLOPE) {
        velocity->z = -wk_dot(wk_level_part(*velocity), normal) / normal.z;
        return;
    }
    if (slider->walking && normal.z > 0) {
        normal = wk_normalize(wk_level_part(normal));
        velocity->z = fmaxf(velocity->z, 0);
    }
    slider->blocked = true;
    walls->normals[walls->count++] = normal;
    *velocity = deflect(walls, *velocity);
}

void wk_slide(wk_slider *slider, float seconds) {
    contacts walls = {};
    wk_vec3 last_normal = {}, nudge = {};
    for (int bump = 0; bump < MOST_BUMPS && wk_dot(slider->velocity, slider->velocity) > 0; bump++) {
        const wk_sweep_hit hit = wk_slider_test(slider, wk_along(nudge, slider->velocity, seconds));
        wk_slider_follow(slider, &hit);
        if (hit.fraction == 1 || hit.stuck)
            return;
        // Only rounding brings the box back against the wall that it was just turned along.
        nudge = wk_scale(hit.normal, wk_dot(hit.normal, last_normal) > 0.9999f ? WK_SWEEP_GAP : 0);
        last_normal = hit.normal;
        seconds *= 1 - hit.fraction;
        bounce(slider, &walls, hit.normal);
    }
}

static float level_distance(wk_vec3 a, wk_vec3 b) {
    return wk_length(wk_level_part(wk_sub(a, b)));
}

void wk_slide_and_step(wk_slider *slider, float seconds) {
    const wk_vec3 start = slider->origin;
    wk_slider over = *slider;
    wk_slide(slider, seconds);
    if (!slider->blocked)
        return;
    over.origin = wk_slider_test(&over, wk_vec(0, 0, WK_PLAYER_STEP + WK_SWEEP_GAP)).end;
    wk_slide(&over, seconds);
    const wk_sweep_hit landing = wk_slider_test(&over, wk_vec(0, 0, start.z - over.origin.z - 1));
    if (!wk_is_ground(&landing) || level_distance(start, landing.end) <= level_distance(start, slider->origin) + 0.001f)
        return;
    wk_slider_follow(&over, &landing);
    over.events.stepped += over.origin.z - start.z;
    *slider = over;
}
