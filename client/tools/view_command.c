// welkin view: shows a model, sprite or image on a turntable.
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "entity/classes.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "scene/actors.h"
#include "scene/scenery.h"
#include "tools/commands.h"

#include <stdio.h>

static constexpr float STAGE_RADIUS = 100;
static constexpr float FIELD_OF_VIEW = 36;
static constexpr float DEGREES_PER_SECOND = 30;
static constexpr float DEGREES_PER_COUNT = 0.4f;
static const int64_t FRAME_TIME = WK_SECOND / 60;
static const wk_color BACKDROP = {58, 62, 70, 255}, TEAM = {40, 90, 230, 255};

typedef struct {
    wk_scenery *scenery;
    wk_renderer *renderer;
    wk_class_info plain_class;
    wk_entity entity;
    const wk_entity *listed;
    int width, height;
    double yaw, pitch, time; // A yaw of 0 looks at the front.
    float zoom;
    char sequence[WK_MODEL_LABEL_SIZE];
    bool paused, dragging;
} turntable;

// Scales the model to the stage and backs the camera off until all of it fits.
static wk_shot frame_model(turntable *table) {
    wk_shot shot = {.entities = &table->listed,
                    .entity_count = 1,
                    .width = table->width,
                    .height = table->height,
                    .time = table->time};
    const wk_model *model = wk_scenery_model(table->scenery, table->entity.model);
    if (!model)
        return shot;
    const wk_box box = {{model->mins[0], model->mins[1], model->mins[2]},
                        {model->maxs[0], model->maxs[1], model->maxs[2]}};
    const bool flat = model->frame_count > 0;
    const wk_vec3 size = wk_sub(box.max, box.min);
    const float diameter = flat ? fmaxf(size.x, size.z) : wk_length(size);
    table->entity.scale = diameter > 0 ? 2 * STAGE_RADIUS / diameter : 1;

    // Just short of opaque, so that a picture's alpha is blended rather than cut.
    table->entity.rendermode = flat ? WK_RENDER_TEXTURE : WK_RENDER_NORMAL;
    table->entity.renderamt = 254;

    const float narrowest = fminf((float)table->height / (float)table->width, 1) * tanf(wk_radians(FIELD_OF_VIEW / 2));
    shot.camera = (wk_camera){.angles = {flat ? 0 : (float)table->pitch, 180 + (float)(flat ? 0 : table->yaw), 0},
                              .fov = FIELD_OF_VIEW};
    shot.camera.origin =
        wk_along(wk_scale(wk_box_center(box), table->entity.scale), wk_axes_of(shot.camera.angles).forward,
                 -STAGE_RADIUS / sinf(atanf(narrowest)) / table->zoom);
    return shot;
}

static const wk_frame *draw(turntable *table) {
    const wk_shot shot = frame_model(table);
    wk_scene *scene = wk_scenery_build(table->scenery, &shot);
    // The light stays over the viewer's shoulder.
    const wk_axes view = wk_axes_of(shot.camera.angles);
    scene->sun = (wk_lighting){
        {0.45f, 0.45f, 0.45f}, {0.65f, 0.65f, 0.65f}, wk_normalize(wk_rotate(&view, wk_vec(-1, 0.6f, 0.6f)))};
    scene->background = BACKDROP;
    return wk_renderer_draw(table->renderer, scene, table->width, table->height);
}

static void next_sequence(turntable *table) {
    const wk_model *model = wk_scenery_model(table->scenery, table->entity.model);
    if (!model || model->sequence_count == 0)
        return;
    const uint32_t next = (uint32_t)(wk_sequence_named(model, table->sequence) + 1) % model->sequence_count;
    snprintf(table->sequence, sizeof table->sequence, "%u", next);
    table->entity.animtime = table->time;
    wk_log(WK_INFO, "sequence %u: %s", next, model->sequences[next].name);
}

// Returns false to leave.
static bool handle(turntable *table, const wk_event *event) {
    const char *pressed = event->type == WK_EVENT_KEY_DOWN ? event->text : "";
    if (event->type == WK_EVENT_MOTION && table->dragging) {
        table->yaw -= event->dx * DEGREES_PER_COUNT;
        table->pitch = WK_CLAMP(table->pitch + event->dy * DEGREES_PER_COUNT, -89, 89);
    } else if (event->type != WK_EVENT_TEXT && wk_same(event->text, "mouse1")) {
        table->dragging = *pressed;
    } else if (wk_same(pressed, "wheel_up") || wk_same(pressed, "wheel_down")) {
        table->zoom = WK_CLAMP(table->zoom * (wk_same(pressed, "wheel_up") ? 1.15f : 1 / 1.15f), 0.25f, 8);
    } else if (wk_same(pressed, "space")) {
        table->paused = !table->paused;
    } else if (wk_same(pressed, "tab")) {
        next_sequence(table);
    }
    return event->type != WK_EVENT_CLOSE && !wk_same(pressed, "escape");
}

static bool show_in_window(turntable *table, wk_error *err) {
    wk_window *window = wk_window_open(table->entity.model, table->width, table->height, err);
    if (!window)
        return wk_fail(err, WK_NOWHERE, "%s; --out saves a picture with no window", err->text);
    bool open = true;
    for (int64_t last = wk_now(); open && !wk_stop_requested();) {
        for (wk_event event; wk_window_poll(window, &event);)
            open &= handle(table, &event);
        const int64_t now = wk_now();
        table->time += wk_seconds(now - last);
        if (!table->paused && !table->dragging)
            table->yaw = fmod(table->yaw + DEGREES_PER_SECOND * wk_seconds(now - last), 360);
        last = now;
        wk_window_size(window, &table->width, &table->height);
        const wk_frame *frame = draw(table);
        wk_window_present(window, frame->pixels, frame->width, frame->height, frame->stride);
        wk_sleep(WK_MAX(now + FRAME_TIME - wk_now(), 0));
    }
    wk_window_close(window);
    return true;
}

static bool check_choices(const turntable *table, const wk_model *model, const char *file, wk_error *err) {
    if ((uint32_t)table->entity.skin >= WK_MAX(model->skin_count, 1))
        return wk_fail(err, WK_IN_FILE(file), "no skin %d; the last is %u", table->entity.skin,
                       WK_MAX(model->skin_count, 1) - 1);
    if (!table->sequence[0] || wk_sequence_named(model, table->sequence) != WK_MODEL_NONE)
        return true;
    wk_buffer names = {};
    for (uint32_t i = 0; i < model->sequence_count; i++)
        wk_print(&names, "%s%s", i ? ", " : "", model->sequences[i].name);
    wk_fail(err, WK_IN_FILE(file), "no sequence \"%s\"; it has %s", table->sequence,
            model->sequence_count ? wk_buffer_text(&names) : "none");
    wk_buffer_free(&names);
    return false;
}

static bool show(turntable *table, const char *file, const char *out, wk_error *err) {
    const wk_shot shot = frame_model(table);
    wk_scenery_finish(table->scenery, &shot, WK_WAIT_ASSETS);
    const wk_model *model = wk_scenery_model(table->scenery, table->entity.model);
    if (!model)
        return wk_fail(err, WK_IN_FILE(file), "cannot be shown");
    if (!check_choices(table, model, file, err))
        return false;
    if (model->index_count == 0 && model->frame_count == 0)
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(file), "has nothing to draw");
    if (!out)
        return show_in_window(table, err);
    const wk_frame *frame = draw(table);
    return wk_png_write(out, (const uint32_t *)frame->pixels, frame->width, frame->height, frame->stride,
                        WK_PIXELS_RGBX, err);
}

static bool read_options(turntable *table, const wk_arguments *arguments, wk_error *err) {
    const char *sequence = wk_option_value(arguments, "sequence");
    wk_set_text(table->sequence, sizeof table->sequence, sequence ? sequence : "");
    return wk_option_size(arguments, &table->width, &table->height, err) &&
           wk_option_number(arguments, "yaw", -360, 360, &table->yaw, err) &&
           wk_option_number(arguments, "pitch", -90, 90, &table->pitch, err) &&
           wk_option_number(arguments, "time", 0, 1e6, &table->time, err) &&
           wk_option_integer(arguments, "skin", 0, 1 << 20, &table->entity.skin, err) &&
           wk_option_integer(arguments, "body", 0, 1 << 30, &table->entity.body, err);
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    const char *file = wk_operand(arguments, 0), *out = wk_option_value(arguments, "out");
    const bool is_path = wk_is_file(file);
    turntable table = {.plain_class = {.cls = {.name = "", .fields = wk_builtin_fields}},
                       .entity = {.cls = &table.plain_class.cls,
                                  .id = {1},
                                  .model = is_path ? wk_path_name(file) : file,
                                  .sequence = table.sequence,
                                  .teamcolor = TEAM},
                       .listed = &table.entity,
                       .width = 800,
                       .height = 600,
                       .yaw = 30,
                       .pitch = 20,
                       .zoom = 1};
    wk_error err;
    wk_render_declare_settings(settings);
    wk_scenery_declare_settings(settings);
    if (!read_options(&table, arguments, &err) || !wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    if (!out)
        wk_catch_stop_signals();

    char *stock = wk_stock_path("maps");
    wk_search *search = wk_search_new(&(wk_search_folders){is_path ? file : nullptr, wk_option_value(arguments, "game"),
                                                           wk_option_value(arguments, "mod"), stock});
    const wk_render_options options = wk_render_options_from(settings);
    table.renderer = wk_renderer_create(&options);
    table.scenery = wk_scenery_create(settings);
    wk_scenery_watch(table.scenery, !out);
    wk_scenery_set_level(table.scenery, nullptr, search);
    const bool shown = show(&table, file, out, &err);
    wk_scenery_destroy(table.scenery);
    wk_renderer_destroy(table.renderer);
    wk_search_free(search);
    free(stock);
    return shown ? WK_EXIT_OK : wk_exit_failure(&err);
}

const wk_command wk_view_command = {
    .name = "view",
    .usage = "FILE",
    .help = "Show a model, sprite or image on a turntable, and again whenever it is saved",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS({"out", "PNG", "Save a picture instead of opening a window"}, WK_OPTION_SIZE,
                          {"yaw", "DEGREES", "Look from this far round to its left; 0 is the front"},
                          {"pitch", "DEGREES", "Look from this far above"},
                          {"sequence", "NAME", "Play this animation, by name or number"},
                          {"time", "SECONDS", "Start this far into the animation"}, {"skin", "N", "Use this skin"},
                          {"body", "N", "Use this choice of body parts"}, WK_OPTION_MOD, WK_OPTION_GAME),
    .run = run,
};
