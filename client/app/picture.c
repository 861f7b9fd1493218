// The camera, the frame and what is at each of its pixels.
#include "app/state.h"
#include "assets/image.h"
#include "base/clock.h"

#define FARTHEST_CAMERA 1e6f
#define SETTLE_LIMIT (60 * WK_SECOND)

static const wk_setting_def settings[] = {
    {"cl_fov", WK_SETTING_NUMBER, "90", "Horizontal field of view, in degrees", .min = 50, .max = 130},
    {"cl_hud", WK_SETTING_BOOL, "1", "Draw the HUD"},
    {"cl_hud_scale", WK_SETTING_NUMBER, "1", "Size of the HUD", .min = 0.5, .max = 1.5},
};

void wk_picture_init(wk_client *client) {
    wk_render_declare_settings(client->settings);
    wk_scenery_declare_settings(client->settings);
    wk_settings_declare(client->settings, settings, WK_COUNT(settings));
    const wk_render_options options = wk_render_options_from(client->settings);
    client->renderer = wk_renderer_create(&options);
    client->scenery = wk_scenery_create(client->settings);
    client->canvas = wk_canvas_create();
    wk_picture_configure(client);
}

void wk_picture_configure(wk_client *client) {
    const wk_render_options options = wk_render_options_from(client->settings);
    wk_renderer_configure(client->renderer, &options);
    client->width = WK_CLAMP(client->options.width, 1, WK_MAX_FRAME_SIDE);
    client->height = WK_CLAMP(client->options.height, 1, WK_MAX_FRAME_SIDE);
    wk_canvas_resize(&client->canvas, client->width, client->height,
                     (float)wk_settings_number(client->settings, "cl_hud_scale"));
    wk_picture_aim(client);
}

void wk_client_resize(wk_client *client, int width, int height) {
    if (width == client->options.width && height == client->options.height)
        return;
    client->options.width = width;
    client->options.height = height;
    wk_picture_configure(client);
}

static float player_fov(const wk_client *client) {
    return (float)wk_settings_number(client->settings, "cl_fov");
}

void wk_picture_aim(wk_client *client) {
    if (!client->camera_owner)
        client->camera = (wk_camera){client->world->eye, client->look, player_fov(client)};
    client->projection = wk_view_of(&client->camera, client->width, client->height);
    client->stale = true;
}

static wk_shot shot_of(const wk_client *client) {
    const wk_world_view *world = client->world;
    return (wk_shot){.entities = world->entities,
                     .entity_count = world->entity_count,
                     .camera = client->camera,
                     .width = client->width,
                     .height = client->height,
                     .time = world->time,
                     .viewer = world->player && !client->camera_owner ? world->player->id : (wk_id){0}};
}

bool wk_picture_wait(wk_client *client, wk_scenery_goal goal, int64_t timeout) {
    const wk_shot shot = shot_of(client);
    return wk_scenery_wait(client->scenery, &shot, goal, timeout);
}

void wk_picture_settle(wk_client *client) {
    wk_picture_configure(client);
    const int64_t give_up = wk_now() + SETTLE_LIMIT;
    while (client->map && !wk_picture_wait(client, WK_WAIT_LIGHT, 20 * WK_MILLISECOND) && wk_now() < give_up)
        if (client->options.keep_alive)
            client->options.keep_alive(client->options.context);
}

static const wk_frame *render(wk_client *client, bool with_hud) {
    const wk_shot shot = shot_of(client);
    wk_scene empty = {.background = {10, 16, 28, 255}};
    wk_scene *scene = client->loaded ? wk_scenery_build(client->scenery, &shot) : &empty;
    scene->highlight = with_hud ? client->highlight : 0;
    scene->overlay = client->canvas.quads.items;
    scene->overlay_count = with_hud ? (int)client->canvas.quads.count : 0;
    client->stale = false;
    return wk_renderer_draw(client->renderer, scene, client->width, client->height);
}

// With a window, picks come from the frame that the player is looking at.
static void freshen_picks(wk_client *client) {
    if (client->options.headless && client->stale && client->loaded && !client->drawing)
        render(client, false);
}

const wk_frame *wk_client_draw(wk_client *client) {
    freshen_picks(client);
    wk_canvas_clear(&client->canvas);
    client->highlight = 0;
    if (client->loaded)
        wk_parts_draw(client);
    if (!wk_settings_bool(client->settings, "cl_hud")) {
        wk_canvas_clear(&client->canvas);
        client->highlight = 0;
    }
    wk_loading_draw(client);
    client->frames++;
    return render(client, true);
}

const wk_frame *wk_client_draw_settled(wk_client *client) {
    wk_picture_settle(client);
    return wk_client_draw(client);
}

bool wk_client_screenshot(wk_client *client, const char *path, wk_error *err) {
    const wk_frame *frame = wk_client_draw_settled(client);
    return wk_png_write(path, (const uint32_t *)frame->pixels, frame->width, frame->height, frame->stride,
                        WK_PIXELS_RGBX, err);
}

wk_picked wk_picture_pick(wk_client *client, int x, int y) {
    freshen_picks(client);
    const wk_pixel_hit hit = wk_renderer_pick(client->renderer, x, y);
    const bool solid = isfinite(hit.depth);
    return (wk_picked){wk_client_get(client, (wk_id){hit.id}), solid, solid ? hit.position : (wk_vec3){0}};
}

wk_picked wk_pick(wk_client *client, wk_point at) {
    // The nudge keeps a point that names a pixel's edge, such as the middle, from rounding into its neighbour.
    const float x = at.x * client->canvas.scale + 0.01f, y = at.y * client->canvas.scale + 0.01f;
    const bool inside = x >= 0 && y >= 0 && x < (float)client->width && y < (float)client->height;
    return inside ? wk_picture_pick(client, (int)x, (int)y) : (wk_picked){0};
}

void wk_highlight(wk_client *client, const wk_entity *entity) {
    client->highlight = entity ? entity->id.bits : 0;
}

wk_projected wk_project(const wk_client *client, wk_vec3 point) {
    wk_vec3 pixel;
    if (!wk_view_project(&client->projection, point, &pixel))
        return (wk_projected){0};
    const float scale = client->canvas.scale;
    return (wk_projected){
        true, {pixel.x / scale, pixel.y / scale}, pixel.z, client->projection.focal_x / pixel.z / scale};
}

wk_vec3 wk_direction_at(const wk_client *client, wk_point at) {
    wk_view from_origin = client->projection;
    from_origin.eye = (wk_vec3){0};
    return wk_normalize(wk_view_unproject(&from_origin, at.x * client->canvas.scale, at.y * client->canvas.scale, 1));
}

wk_vec3 wk_camera_origin(const wk_client *client) {
    return client->camera.origin;
}

wk_angles wk_camera_angles(const wk_client *client) {
    return client->camera.angles;
}

void wk_set_camera(wk_client *client, wk_vec3 origin, wk_angles angles, float fov) {
    if (!(wk_length(origin) < FARTHEST_CAMERA) || !isfinite(angles.pitch + angles.yaw + angles.roll))
        return;
    client->camera = (wk_camera){origin, angles, fov > 0 ? WK_CLAMP(fov, 1, 170) : player_fov(client)};
    client->camera_owner = client->active;
    wk_picture_aim(client);
    wk_controls_send(client);
}

void wk_reset_camera(wk_client *client) {
    client->camera_owner = NULL;
    wk_picture_aim(client);
    wk_controls_send(client);
}
