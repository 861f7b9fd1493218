// welkin render: draws a map as spawned, with no window, and times the frames.
#include "assets/image.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "host/server.h"
#include "render/renderer.h"
#include "scene/scenery.h"
#include "tools/commands.h"

enum { MAX_CAMERA_FILE_BYTES = 64 << 20 };
static const char CAMERA_FORM[] = "expected five numbers, \"x y z pitch yaw\"";

typedef struct {
    int x, y;
} pixel;

typedef struct {
    int width, height;
    WK_ARRAY(wk_camera) cameras;
    WK_ARRAY(pixel) picks;
    const char *out;
} request;

static bool add_camera(request *asked, const char *text) {
    double v[5];
    if (!wk_parse_numbers(text, v, 5))
        return false;
    for (int i = 0; i < 5; i++)
        if (fabs(v[i]) > 1e9)
            return false;
    WK_PUSH(asked->cameras, (wk_camera){.origin = {(float)v[0], (float)v[1], (float)v[2]},
                                        .angles = {.pitch = (float)v[3], .yaw = (float)v[4]}});
    return true;
}

static bool add_camera_lines(request *asked, char *text, const char *path, wk_error *err) {
    for (int number = 1; text; number++) {
        const char *line = wk_trim(strsep(&text, "\n"));
        if (*line && !add_camera(asked, line))
            return wk_fail(err, (wk_where){path, number}, "%s, got \"%s\"", CAMERA_FORM, line);
    }
    return asked->cameras.count > 0 || wk_fail(err, WK_IN_FILE(path), "holds no cameras");
}

static bool read_cameras(request *asked, const char *path, wk_error *err) {
    wk_buffer text = {};
    const bool read =
        wk_read_text(path, MAX_CAMERA_FILE_BYTES, &text, err) && add_camera_lines(asked, (char *)text.data, path, err);
    wk_buffer_free(&text);
    return read;
}

static bool add_pick(request *asked, const char *text, wk_error *err) {
    const char *cursor = text;
    double x = 0, y = 0;
    if (!wk_scan_number(&cursor, &x) || *cursor++ != ',' || !wk_parse_numbers(cursor, &y, 1))
        return wk_fail(err, WK_NOWHERE, "--pick: expected X,Y, got \"%s\"", text);
    if (x < 0 || y < 0 || x >= asked->width || y >= asked->height)
        return wk_fail(err, WK_NOWHERE, "--pick: %s is outside the %dx%d picture", text, asked->width, asked->height);
    WK_PUSH(asked->picks, (pixel){(int)x, (int)y});
    return true;
}

static bool read_options(request *asked, const wk_arguments *arguments, wk_error *err) {
    const char *camera = wk_option_value(arguments, "camera"), *pick = nullptr;
    if (!wk_option_size(arguments, &asked->width, &asked->height, err))
        return false;
    if (asked->width > WK_MAX_FRAME_SIDE || asked->height > WK_MAX_FRAME_SIDE)
        return wk_fail(err, WK_NOWHERE, "--size: a side can be at most %d", WK_MAX_FRAME_SIDE);
    if (camera && wk_option_value(arguments, "cameras"))
        return wk_fail(err, WK_NOWHERE, "give either --camera or --cameras");
    if (camera && !add_camera(asked, camera))
        return wk_fail(err, WK_NOWHERE, "--camera: %s, got \"%s\"", CAMERA_FORM, camera);
    for (int i = 0; (pick = wk_option_nth(arguments, "pick", i)); i++)
        if (!add_pick(asked, pick, err))
            return false;
    return true;
}

static int by_duration(const void *left, const void *right) {
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static json_t *milliseconds_json(double nanoseconds) {
    return wk_json_float((float)(round(nanoseconds / 1e3) / 1e3));
}

static json_t *summarise(int64_t *times, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += (double)times[i];
    qsort(times, count, sizeof *times, by_duration);
    const size_t p99 = (count * 99 + 99) / 100 - 1;
    return json_pack("{sIsoso}", "frames", (json_int_t)count, "mean_ms", milliseconds_json(total / (double)count),
                     "p99_ms", milliseconds_json((double)times[p99]));
}

static json_t *picked_names(const request *asked, const wk_renderer *renderer, const wk_shot *shot) {
    json_t *names = json_array();
    WK_EACH (pick, asked->picks) {
        const uint32_t id = wk_renderer_pick(renderer, pick->x, pick->y).id;
        const char *name = nullptr;
        for (size_t i = 0; id && !name && i < shot->entity_count; i++)
            if (shot->entities[i]->id.bits == id)
                name = shot->entities[i]->targetname ? shot->entities[i]->targetname : "";
        json_array_append_new(names, wk_json_text(name));
    }
    return names;
}

static bool draw_all(const request *asked, wk_scenery *scenery, wk_renderer *renderer, wk_shot shot, wk_error *err) {
    shot.camera = asked->cameras.items[asked->cameras.count - 1];
    wk_scenery_finish(scenery, &shot, WK_WAIT_LIGHT);
    const wk_frame *frame = wk_renderer_draw(renderer, wk_scenery_build(scenery, &shot), shot.width, shot.height);

    int64_t *times = WK_NEW(int64_t, asked->cameras.count);
    for (size_t i = 0; i < asked->cameras.count; i++) {
        const int64_t start = wk_now();
        shot.camera = asked->cameras.items[i];
        frame = wk_renderer_draw(renderer, wk_scenery_build(scenery, &shot), shot.width, shot.height);
        times[i] = wk_now() - start;
    }
    const bool saved = !asked->out || wk_png_write(asked->out, (const uint32_t *)frame->pixels, frame->width,
                                                   frame->height, frame->stride, WK_PIXELS_RGBX, err);
    if (saved) {
        json_t *report = summarise(times, asked->cameras.count);
        json_object_set_new(report, "picks", picked_names(asked, renderer, &shot));
        wk_answer_json(report);
    }
    free(times);
    return saved;
}

static bool draw_world(request *asked, wk_server *server, const wk_settings *settings, wk_error *err) {
    if (asked->cameras.count == 0) {
        wk_camera start = {};
        wk_server_start_view(server, &start.origin, &start.angles);
        WK_PUSH(asked->cameras, start);
    }
    size_t count = 0;
    const wk_entity *const *all = wk_server_entities(server, &count);
    WK_ARRAY(const wk_entity *) sent = {};
    for (size_t i = 0; i < count; i++)
        if (all[i]->scope != WK_SCOPE_SERVER)
            WK_PUSH(sent, all[i]);
    const wk_shot shot = {.entities = sent.items,
                          .entity_count = sent.count,
                          .width = asked->width,
                          .height = asked->height,
                          .time = wk_server_time(server)};

    const wk_render_options options = wk_render_options_from(settings);
    wk_renderer *renderer = wk_renderer_create(&options);
    wk_scenery *scenery = wk_scenery_create(settings);
    wk_scenery_watch(scenery, false);
    wk_scenery_set_level(scenery, wk_server_level(server), wk_server_search(server));
    const bool drawn = draw_all(asked, scenery, renderer, shot, err);
    wk_scenery_destroy(scenery);
    wk_renderer_destroy(renderer);
    WK_RELEASE(sent);
    return drawn;
}

static int draw_map(request *asked, const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    const char *cameras = wk_option_value(arguments, "cameras");
    wk_render_declare_settings(settings);
    wk_scenery_declare_settings(settings);
    if (!read_options(asked, arguments, &err))
        return wk_usage_error(arguments, &err);
    if (cameras && !read_cameras(asked, cameras, &err))
        return wk_exit_failure(&err);
    wk_server *server = wk_server_create(&(wk_server_options){.map = wk_operand(arguments, 0),
                                                              .mod = wk_option_value(arguments, "mod"),
                                                              .game = wk_option_value(arguments, "game"),
                                                              .settings = settings},
                                         &err);
    if (!server)
        return wk_exit_failure(&err);
    const bool drawn = wk_settings_check(settings, nullptr, &err) && draw_world(asked, server, settings, &err);
    wk_server_destroy(server);
    return drawn ? WK_EXIT_OK : wk_exit_failure(&err);
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    request asked = {.width = 1280, .height = 720, .out = wk_option_value(arguments, "out")};
    const int code = draw_map(&asked, arguments, settings);
    WK_RELEASE(asked.cameras);
    WK_RELEASE(asked.picks);
    return code;
}

const wk_command wk_render_command = {
    .name = "render",
    .usage = "MAP",
    .help = "Draw a map with no window, and print the frame times and picks",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS(WK_OPTION_SIZE, {"camera", "\"x y z pitch yaw\"", "Look from here, not the player start"},
                          {"cameras", "FILE", "Draw a frame for each line, written as for --camera"},
                          {"out", "PNG", "Save the last frame"},
                          {"pick", "X,Y", "Name the entity at this pixel of the last frame; may be repeated"},
                          WK_OPTION_MOD, WK_OPTION_GAME),
    .run = run,
};
