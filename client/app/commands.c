// The console commands that let a script see and do what a player can.
#include "app/state.h"
#include "base/json.h"
#include "base/text.h"

static bool run_quit(void *context, const wk_call *) {
    wk_client *client = context;
    client->quitting = true;
    return true;
}

static json_t *id_json(const wk_entity *entity) {
    return entity ? json_integer(entity->id.bits) : json_null();
}

static bool run_stats(void *context, const wk_call *call) {
    const wk_client *client = context;
    const wk_connection_statistics link =
        client->connection ? wk_connection_measure(client->connection) : (wk_connection_statistics){};
    const wk_camera *camera = &client->camera;
    json_t *answer = json_pack(
        "{so so sI sI sI sI sI sI sI so so so si si s[ooooo]}", "map", wk_json_text(client->map), "player",
        id_json(client->world->player), "tick", (json_int_t)link.tick, "entities", (json_int_t)link.entities,
        "snapshots", (json_int_t)link.snapshots, "bytes_in", (json_int_t)link.bytes_in, "bytes_out",
        (json_int_t)link.bytes_out, "corrections", (json_int_t)link.corrections, "frames", (json_int_t)client->frames,
        "ping_ms", wk_json_float(link.ping_ms), "loss", wk_json_float(link.loss), "prediction_error",
        wk_json_float(link.prediction_error), "width", client->width, "height", client->height, "camera",
        wk_json_float(camera->origin.x), wk_json_float(camera->origin.y), wk_json_float(camera->origin.z),
        wk_json_float(camera->angles.pitch), wk_json_float(camera->angles.yaw));
    wk_print_json(call->answer, answer);
    return true;
}

static bool run_screenshot(void *context, const wk_call *call) {
    const char *path = call->count == 1 ? call->words[0] : call->rest;
    wk_client *client = context;
    if (!wk_save_frame(wk_client_draw_settled(client), path, call->err))
        return false;
    wk_print_json(call->answer, json_pack("{so si si}", "file", wk_json_text(path), "width", client->width, "height",
                                          client->height));
    return true;
}

static bool parse_pixel(const wk_client *client, const wk_call *call, int *x, int *y) {
    double at[2];
    if (!wk_parse_numbers(call->rest, at, 2) || at[0] < 0 || at[1] < 0 || at[0] >= client->width ||
        at[1] >= client->height)
        return wk_fail(call->err, WK_NOWHERE, "%s: expected a pixel from 0 0 to %d %d", call->name, client->width - 1,
                       client->height - 1);
    *x = (int)at[0];
    *y = (int)at[1];
    return true;
}

static bool run_pick(void *context, const wk_call *call) {
    wk_client *client = context;
    wk_picture_settle(client, WK_WAIT_ASSETS);
    int x = 0, y = 0;
    if (!parse_pixel(client, call, &x, &y))
        return false;
    const wk_entity *entity = wk_picture_pick(client, x, y).entity;
    wk_print_json(call->answer,
                  entity ? json_pack("{so so so}", "id", id_json(entity), "classname", wk_json_text(entity->cls->name),
                                     "targetname", wk_json_text(entity->targetname))
                         : json_null());
    return true;
}

static bool run_mouse(void *context, const wk_call *call) {
    wk_client *client = context;
    int x = 0, y = 0;
    if (!parse_pixel(client, call, &x, &y))
        return false;
    wk_client_event(client, &(wk_event){WK_EVENT_MOTION, .x = ((float)x + 0.5f) / (float)client->width,
                                        .y = ((float)y + 0.5f) / (float)client->height});
    return true;
}

static bool run_key(void *context, const wk_call *call) {
    wk_chord chord;
    if (!wk_chord_parse(call->words[0], &chord))
        return wk_fail(call->err, WK_NOWHERE, "key: there is no key \"%s\"", call->words[0]);
    const bool down = call->count == 1 || wk_same(call->words[1], "down");
    const bool up = call->count == 1 || wk_same(call->words[1], "up");
    if (!down && !up)
        return wk_fail(call->err, WK_NOWHERE, "key: expected down or up, got \"%s\"", call->words[1]);
    wk_event event = {WK_EVENT_KEY_DOWN, .modifiers = chord.modifiers};
    wk_set_text(event.text, sizeof event.text, chord.key);
    if (down)
        wk_client_event(context, &event);
    event.type = WK_EVENT_KEY_UP;
    if (up)
        wk_client_event(context, &event);
    return true;
}

static bool run_type(void *context, const wk_call *call) {
    wk_client_type(context, call->rest);
    return true;
}

static void add_text(void *list, const char *text, wk_rect area) {
    json_array_append_new(list, json_pack("{so so so so so}", "text", wk_json_text(text), "x", wk_json_float(area.x),
                                          "y", wk_json_float(area.y), "width", wk_json_float(area.width), "height",
                                          wk_json_float(area.height)));
}

static bool run_hud(void *context, const wk_call *call) {
    wk_client *client = context;
    wk_client_configure(client);
    client->canvas.overhear = add_text;
    client->canvas.listener = json_array();
    wk_client_draw(client);
    client->canvas.overhear = nullptr;
    wk_print_json(call->answer, client->canvas.listener);
    return true;
}

static bool run_project(void *context, const wk_call *call) {
    wk_client *client = context;
    double place[3];
    if (!wk_parse_numbers(call->rest, place, 3))
        return wk_fail(call->err, WK_NOWHERE, "project: expected three numbers");
    wk_client_configure(client);
    wk_vec3 pixel;
    const bool seen =
        wk_view_project(&client->projection, wk_vec((float)place[0], (float)place[1], (float)place[2]), &pixel) &&
        pixel.x >= 0 && pixel.y >= 0 && pixel.x < (float)client->width && pixel.y < (float)client->height;
    wk_print_json(call->answer, seen ? json_pack("[ii]", (int)pixel.x, (int)pixel.y) : json_null());
    return true;
}

static bool run_order(void *context, const wk_call *call) {
    typedef struct {
        wk_vec3 goal;
    } order;
    const wk_message message = {"order", .size = sizeof(order), .fields = WK_FIELDS(WK_FIELD(order, goal, 0))};
    double numbers[4];
    if (!wk_parse_numbers(call->rest, numbers, 4) || numbers[0] < 1 || numbers[0] > UINT32_MAX)
        return wk_fail(call->err, WK_NOWHERE, "order: expected an entity's id and a place");
    const order given = {{(float)numbers[1], (float)numbers[2], (float)numbers[3]}};
    return wk_send_to_server(context, &message, &(wk_id){(uint32_t)numbers[0]}, 1, &given) ||
           wk_fail(call->err, WK_NOWHERE, "order: not sent");
}

void wk_commands_init(wk_client *client) {
    static const wk_console_command commands[] = {
        {"quit", "", "Leave the game and the program", 0, 0, run_quit},
        {"stats", "", "Show the connection's figures, the player's id and the camera", 0, 0, run_stats},
        {"screenshot", "FILE", "Save the picture as a PNG, once it is loaded and lit", 1, -1, run_screenshot},
        {"pick", "X Y", "Name the entity at a pixel", 2, 2, run_pick},
        {"mouse", "X Y", "Move the cursor to a pixel", 2, 2, run_mouse},
        {"key", "KEY [down|up]", "Tap, press or release a key or mouse button", 1, 2, run_key},
        {"type", "TEXT", "Type into whatever is asking for text", 1, -1, run_type},
        {"hud", "", "List the text on the screen, with its pixels", 0, 0, run_hud},
        {"project", "X Y Z", "Give the pixel that shows a place", 3, 3, run_project},
        {"order", "ID X Y Z", "Send one of your units to a place", 4, 4, run_order},
    };
    wk_console_add(client->console, commands, WK_COUNT(commands), client);
}
