// The view from above, with north at the top.
#include "hud/outpost/outpost.h"

static constexpr float PITCH = 52.0f;
static constexpr float FOV = 62.0f;
static constexpr float RISE_SECONDS = 0.45f;
static constexpr float AHEAD = 450.0f; // Of the player, where the view starts.
static constexpr float NEAREST = 500.0f;
static constexpr float USUAL = 1250.0f;
static constexpr float FARTHEST = 3200.0f;
static constexpr float PAN_SPEED = 1.1f; // Distances a second.
static constexpr float EDGE = 3.0f;

void wk_overhead_toggle(wk_client *client, wk_outpost_hud *hud) {
    wk_overhead *view = &hud->overhead;
    view->on = !view->on;
    hud->learnt[WK_LESSON_OVERHEAD] = true;
    if (!view->on || view->rise > 0)
        return;
    view->eyes = wk_camera_origin(client);
    view->look = wk_camera_angles(client);
    view->focus =
        wk_on_terrain(client, wk_along(view->eyes, wk_axes_of((wk_angles){0, view->look.yaw}).forward, AHEAD));
    if (view->distance < NEAREST)
        view->distance = view->wanted_distance = USUAL;
}

void wk_overhead_zoom(wk_overhead *view, bool in) {
    if (view->on)
        view->wanted_distance = WK_CLAMP(view->wanted_distance * (in ? 0.85f : 1 / 0.85f), NEAREST, FARTHEST);
}

// A cursor that leaves a window stays on its edge, so the edges pan only on a full screen.
static wk_vec3 pan_direction(const wk_client *client) {
    const bool edges = wk_client_number(client, "vid_fullscreen") > 0;
    const wk_point at = wk_pointer(client), size = wk_hud_size(client);
    const int east = wk_held(client, "right") || (edges && at.x > size.x - EDGE);
    const int west = wk_held(client, "left") || (edges && at.x < EDGE);
    const int north = wk_held(client, "forward") || (edges && at.y < EDGE);
    const int south = wk_held(client, "back") || (edges && at.y > size.y - EDGE);
    return wk_normalize(wk_vec((float)(east - west), (float)(north - south), 0));
}

static float approach(float value, float goal, float dt) {
    return fabsf(goal - value) < 0.5f ? goal : wk_lerp(value, goal, 1 - expf(-10 * dt));
}

static void pan(const wk_client *client, wk_overhead *view, float dt) {
    const wk_vec3 moved = wk_along(view->focus, pan_direction(client), view->distance * PAN_SPEED * dt);
    view->focus = wk_lowest(wk_highest(moved, wk_map_corner(client, false)), wk_map_corner(client, true));
    view->focus.z = approach(view->focus.z, wk_client_terrain_z(client, view->focus), dt);
    view->distance = approach(view->distance, view->wanted_distance, dt);
}

void wk_overhead_update(wk_client *client, wk_overhead *view, float dt) {
    if (!view->on && view->rise <= 0)
        return;
    view->rise = WK_CLAMP(view->rise + (view->on ? dt : -dt) / RISE_SECONDS, 0, 1);
    if (!view->on && view->rise <= 0) {
        wk_reset_camera(client);
        return;
    }
    if (view->on)
        pan(client, view, dt);
    const wk_angles down = {PITCH, 90};
    wk_vec3 above = wk_along(view->focus, wk_axes_of(down).forward, -view->distance);
    above.z = fmaxf(above.z, wk_client_terrain_z(client, wk_vec(above.x, above.y, 0)) + 100);
    const float share = view->rise * view->rise * (3 - 2 * view->rise);
    const wk_angles turned = {wk_lerp(view->look.pitch, down.pitch, share),
                              view->look.yaw + wk_turn(view->look.yaw, down.yaw) * share};
    wk_set_camera(client, wk_mix(view->eyes, above, share), turned,
                  wk_lerp((float)wk_client_number(client, "cl_fov"), FOV, share));
}
