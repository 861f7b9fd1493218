// The camera, the frame and what is at each of its pixels.
#include "app/resolution.h"
#include "app/state.h"
#include "assets/image.h"
#include "base/clock.h"
#include "base/text.h"

#define SETTLE_STEP (20 * WK_MILLISECOND)
#define SETTLE_LIMIT (60 * WK_SECOND)

static const wk_setting_def settings[] = {
    {"vid_resolution", WK_SETTING_TEXT, "auto", "Size of the frame: auto, WxH, or a share of the window such as 50%"},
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

static void choose_size(wk_client *client, wk_backend_kind backend) {
    const wk_client_options *options = &client->options;
    wk_size size = options->width ? (wk_size){options->width, options->height} : WK_USUAL_WINDOW;
    const char *wanted = wk_settings_text(client->settings, "vid_resolution");
    const bool chosen = wk_resolution_parse(wanted, size, &size);
    if (!chosen && backend == WK_BACKEND_FIXED && !(options->headless && options->width))
        size = WK_USUAL_FIXED_FRAME;
    if (!chosen && !wk_same(wanted, "auto")) {
        wk_log(WK_WARNING, "vid_resolution: expected auto, WxH up to %d a side, or 10%% to 200%%, got \"%s\"",
               WK_MAX_FRAME_SIDE, wanted);
        wk_settings_set(client->settings, "vid_resolution", "auto", WK_NOWHERE, nullptr);
    }
    client->width = WK_CLAMP(size.width, 1, WK_MAX_FRAME_SIDE);
    client->height = WK_CLAMP(size.height, 1, WK_MAX_FRAME_SIDE);
}

void wk_picture_configure(wk_client *client) {
    const wk_render_options options = wk_render_options_from(client->settings);
    wk_renderer_configure(client->renderer, &options);
    choose_size(client, options.backend);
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
                     .viewer = world->player && !client->camera_owner ? world->player->id : (wk_id){}};
}

bool wk_picture_wait(wk_client *client, wk_scenery_goal goal, int64_t timeout) {
    const wk_shot shot = shot_of(client);
    return wk_scenery_wait(client->scenery, &shot, goal, timeout);
}

static bool keep_waiting(const wk_client *client, int64_t since) {
    if (client->options.keep_alive)
        client->options.keep_alive(client->options.context);
    return wk_now() - since < SETTLE_LIMIT;
}

void wk_picture_settle(wk_client *client, wk_scenery_goal goal) {
    const int64_t since = wk_now();
    keep_waiting(client, since); // So that the commands before this one have had their effect.
    wk_client_configure(client);
    while (client->map && !wk_picture_wait(client, goal, SETTLE_STEP) && keep_waiting(client, since))
        continue;
}

static wk_scene *build_scene(wk_client *client) {
    wk_shot shot = shot_of(client);
    wk_drawing_finish(client, &shot);
    return wk_scenery_build(client->scenery, &shot);
}

// With a window, picks come from the frame that the player is looking at.
static void freshen_picks(wk_client *client) {
    if (!client->options.headless || !client->stale || !client->loaded || client->drawing.allowed)
        return;
    wk_drawing_begin(client);
    wk_renderer_draw(client->renderer, build_scene(client), client->width, client->height);
    client->stale = false;
}

static void draw_overlay(wk_client *client) {
    wk_canvas *canvas = &client->canvas;
    const wk_screen *screen = client->screen;
    wk_canvas_clear(canvas);
    wk_drawing_begin(client);
    client->highlight = 0;
    // The hooks run even while their HUD is hidden, since they may draw part of the world.
    canvas->hidden = !wk_settings_bool(client->settings, "cl_hud") || (screen && !screen->keeps_mouse);
    if (client->loaded)
        wk_parts_draw(client);
    if (canvas->hidden)
        client->highlight = 0;
    canvas->hidden = false;
    wk_loading_draw(client);
    if (screen)
        screen->draw(screen->context, canvas);
    wk_meters_draw(client);
    wk_toast_draw(client);
}

const wk_frame *wk_client_draw(wk_client *client) {
    freshen_picks(client);
    const int64_t started = wk_now();
    draw_overlay(client);
    const int64_t overlaid = wk_now();
    wk_scene empty = {.background = {10, 16, 28, 255}};
    wk_scene *scene = client->loaded ? build_scene(client) : &empty;
    scene->highlight = client->highlight;
    scene->overlay = client->canvas.quads.items;
    scene->overlay_count = (int)client->canvas.quads.count;
    const int64_t built = wk_now();
    const wk_frame *frame = wk_renderer_draw(client->renderer, scene, client->width, client->height);
    wk_meters_sample_frame(client, frame, overlaid - started, built - overlaid);
    client->stale = false;
    client->frames++;
    return frame;
}

// What the hooks draw is known only once they have run.
static bool lacks_files(const wk_client *client) {
    const wk_scenery_progress progress = wk_scenery_status(client->scenery);
    return client->loaded && (client->drawing.incomplete || progress.loaded < progress.total);
}

const wk_frame *wk_client_draw_settled(wk_client *client) {
    wk_picture_settle(client, WK_WAIT_LIGHT);
    const int64_t since = wk_now();
    for (bool patient = true;; patient = keep_waiting(client, since)) {
        const wk_frame *frame = wk_client_draw(client);
        if (!patient || !lacks_files(client))
            return frame;
        wk_sleep(SETTLE_STEP);
    }
}

bool wk_save_frame(const wk_frame *frame, const char *path, wk_error *err) {
    return wk_png_write(path, (const uint32_t *)frame->pixels, frame->width, frame->height, frame->stride,
                        WK_PIXELS_RGBX, err);
}

wk_picked wk_picture_pick(wk_client *client, int x, int y) {
    freshen_picks(client);
    const wk_pixel_hit hit = wk_renderer_pick(client->renderer, x, y);
    const bool solid = isfinite(hit.depth);
    return (wk_picked){wk_client_get(client, (wk_id){hit.id}), solid, solid ? hit.position : (wk_vec3){}};
}

wk_picked wk_pick(wk_client *client, wk_point at) {
    // The nudge keeps a point that names a pixel's edge, such as the middle, from rounding into its neighbour.
    const float x = at.x * client->canvas.scale + 0.01f, y = at.y * client->canvas.scale + 0.01f;
    const bool inside = x >= 0 && y >= 0 && x < (float)client->width && y < (float)client->height;
    return inside ? wk_picture_pick(client, (int)x, (int)y) : (wk_picked){};
}

void wk_highlight(wk_client *client, const wk_entity *entity) {
    client->highlight = entity ? entity->id.bits : 0;
}

wk_projected wk_project(const wk_client *client, wk_vec3 point) {
    wk_vec3 pixel;
    if (!wk_view_project(&client->projection, point, &pixel))
        return (wk_projected){};
    const float scale = client->canvas.scale;
    return (wk_projected){
        true, {pixel.x / scale, pixel.y / scale}, pixel.z, client->projection.focal_x / pixel.z / scale};
}

wk_vec3 wk_direction_at(const wk_client *client, wk_point at) {
    wk_view from_origin = client->projection;
    from_origin.eye = (wk_vec3){};
    return wk_normalize(wk_view_unproject(&from_origin, at.x * client->canvas.scale, at.y * client->canvas.scale, 1));
}

wk_vec3 wk_camera_origin(const wk_client *client) {
    return client->camera.origin;
}

wk_angles wk_camera_angles(const wk_client *client) {
    return client->camera.angles;
}

void wk_set_camera(wk_client *client, wk_vec3 origin, wk_angles angles, float fov) {
    if (!(wk_length(origin) < WK_FARTHEST_POINT) || !isfinite(angles.pitch + angles.yaw + angles.roll))
        return;
    client->camera = (wk_camera){origin, angles, fov > 0 ? WK_CLAMP(fov, 1, 170) : player_fov(client)};
    client->camera_owner = client->active;
    wk_picture_aim(client);
    wk_controls_send(client);
}

void wk_reset_camera(wk_client *client) {
    client->camera_owner = nullptr;
    wk_picture_aim(client);
    wk_controls_send(client);
}
