// From keys and the mouse to actions, and from actions to the player's movement.
#include "app/state.h"
#include "base/text.h"

#include <welkin/server.h>

static constexpr float DEGREES_PER_COUNT = 0.022f;
static constexpr float STEEPEST_PITCH = 89.0f;
#define CONSOLE_KEY "console" // What holds an action that was started by a command.

static const wk_setting_def settings[] = {
    {"m_sensitivity", WK_SETTING_NUMBER, "4", "How fast the mouse turns the view", .min = 0.1, .max = 20},
    {"m_invert", WK_SETTING_BOOL, "0", "Moving the mouse forward looks down"},
};

static const struct {
    const char *name, *keys, *help;
    int forward, left;
    unsigned button;
} moves[] = {
    {"forward", "w up", "Walk forward", .forward = 1},
    {"back", "s down", "Walk back", .forward = -1},
    {"left", "a left", "Step left", .left = 1},
    {"right", "d right", "Step right", .left = -1},
    {"jump", "space", "Jump, or swim up", .button = WK_BUTTON_JUMP},
    {"crouch", "left_ctrl", "Crouch", .button = WK_BUTTON_CROUCH},
    {"use", "e", "Use a door or button", .button = WK_BUTTON_USE},
    {"attack", "mouse1", "Attack", .button = WK_BUTTON_ATTACK},
    {"attack2", "mouse2", "Second attack", .button = WK_BUTTON_ATTACK2},
};

void wk_controls_send(wk_client *client) {
    if (!client->connection)
        return;
    wk_move_command command = {wk_move_angle(client->look.pitch), wk_move_angle(client->look.yaw)};
    for (size_t i = 0; i < WK_COUNT(moves) && !client->camera_owner; i++) {
        const wk_action *action = wk_bindings_find(&client->bindings, moves[i].name);
        if (!action->held_by[0] || action->taken)
            continue;
        command.forward = (int8_t)(command.forward + moves[i].forward * INT8_MAX);
        command.left = (int8_t)(command.left + moves[i].left * INT8_MAX);
        command.buttons |= moves[i].button;
    }
    wk_connection_control(client->connection, &command);
}

// Hooks may add actions, which moves the array, so actions are passed by index.
static bool hold(wk_client *client, size_t index, const char *key) {
    wk_action *action = &client->bindings.actions.items[index];
    const wk_action before = *action;
    wk_set_text(action->held_by, sizeof action->held_by, key);
    if (!before.held_by[0] == !key[0])
        return false;
    action->taken = true; // Until the hooks have had their say.
    // No part can keep the player from the console, and through it from leaving.
    const bool reserved = wk_same(before.name, "console") || client->screen;
    const bool taken = (!reserved || !key[0]) && wk_parts_act(client, before.name, key[0]);
    client->bindings.actions.items[index].taken = taken;
    wk_controls_send(client);
    return taken || (key[0] && (wk_hotkey_run(client, before.name) || wk_replay_key(client, before.name)));
}

static void press(wk_client *client, const wk_event *event) {
    wk_chord chord = {.modifiers = event->modifiers};
    wk_set_text(chord.key, sizeof chord.key, event->text);
    for (size_t i = client->bindings.actions.count; i-- > 0;)
        if (wk_bindings_start(&client->bindings, &client->bindings.actions.items[i], &chord) &&
            hold(client, i, chord.key))
            return;
}

// nullptr is every key.
static void release(wk_client *client, const char *key) {
    for (size_t i = 0; i < client->bindings.actions.count; i++)
        if (!key || strcmp(client->bindings.actions.items[i].held_by, key) == 0)
            hold(client, i, "");
}

void wk_controls_release(wk_client *client) {
    client->release_due = false;
    release(client, nullptr);
}

static void turn_to(wk_client *client, float pitch, float yaw) {
    client->look = (wk_angles){WK_CLAMP(pitch, -STEEPEST_PITCH, STEEPEST_PITCH), wk_turn(0, yaw)};
    wk_controls_send(client);
    wk_picture_aim(client);
}

static void move_mouse(wk_client *client, const wk_event *event) {
    if (client->cursor_owner) {
        client->cursor = (wk_point){WK_CLAMP(event->x, 0, 0.9999f), WK_CLAMP(event->y, 0, 0.9999f)};
    } else if (client->loaded && !client->camera_owner) {
        const float rate = DEGREES_PER_COUNT * (float)wk_settings_number(client->settings, "m_sensitivity");
        const float down = wk_settings_bool(client->settings, "m_invert") ? -event->dy : event->dy;
        turn_to(client, client->look.pitch + down * rate, client->look.yaw - event->dx * rate);
    }
}

void wk_controls_event(wk_client *client, const wk_event *event) {
    if (event->type == WK_EVENT_KEY_DOWN && !event->repeat)
        press(client, event);
    else if (event->type == WK_EVENT_KEY_UP)
        release(client, event->text);
    else if (event->type == WK_EVENT_MOTION)
        move_mouse(client, event);
    else if (event->type == WK_EVENT_FOCUS_LOST)
        wk_controls_release(client);
}

static bool run_move(void *context, const wk_call *call) {
    wk_client *client = context;
    const wk_action *action = wk_bindings_find(&client->bindings, call->name + 1);
    hold(client, (size_t)(action - client->bindings.actions.items), call->name[0] == '+' ? CONSOLE_KEY : "");
    return true;
}

static bool run_look(void *context, const wk_call *call) {
    double angles[2];
    if (!wk_parse_numbers(call->rest, angles, 2))
        return wk_fail(call->err, WK_NOWHERE, "look: expected a pitch and a yaw in degrees");
    turn_to(context, (float)fmod(angles[0], 360), (float)fmod(angles[1], 360));
    return true;
}

static void add_move_command(wk_client *client, char sign, const char *action, const char *help) {
    char *name = wk_format("%c%s", sign, action);
    wk_console_add(client->console, &(wk_console_command){name, "", help, 0, 0, run_move}, 1, client);
    free(name);
}

void wk_controls_init(wk_client *client) {
    static const wk_console_command look = {"look", "PITCH YAW", "Turn the player", 2, 2, run_look};
    wk_settings_declare(client->settings, settings, WK_COUNT(settings));
    wk_console_add(client->console, &look, 1, client);
    client->bindings.settings = client->settings;
    for (size_t i = 0; i < WK_COUNT(moves); i++) {
        wk_bindings_add(&client->bindings, nullptr, moves[i].name, moves[i].keys, moves[i].help, nullptr);
        add_move_command(client, '+', moves[i].name, moves[i].help);
        add_move_command(client, '-', moves[i].name, "Let go");
    }
}

const wk_bindings *wk_client_bindings(const wk_client *client) {
    return &client->bindings;
}

void wk_bind(wk_client *client, const char *action, const char *keys, const char *help) {
    char short_keys[128], short_help[96];
    wk_set_text(short_keys, sizeof short_keys, keys);
    wk_set_text(short_help, sizeof short_help, help);
    wk_error err;
    if (!wk_bindings_add(&client->bindings, client->active, action, short_keys, short_help, &err))
        wk_note_error(nullptr, WK_WARNING, &err);
}

bool wk_held(const wk_client *client, const char *action) {
    const wk_action *found = wk_bindings_find(&client->bindings, action);
    return found && found->held_by[0];
}

const char *wk_key_label(wk_client *client, const char *action) {
    const wk_action *found = wk_bindings_find(&client->bindings, action);
    char *label = wk_arena_alloc(&client->scratch, WK_CHORD_TEXT_SIZE, 1);
    if (found)
        wk_chord_label(&found->chords[0], label);
    return label;
}

void wk_show_cursor(wk_client *client, bool show) {
    if (show && !client->cursor_owner)
        client->cursor = (wk_point){0.5f, 0.5f};
    client->cursor_owner = show ? client->active : nullptr;
}

bool wk_cursor_shown(const wk_client *client) {
    return client->cursor_owner;
}

wk_point wk_pointer(const wk_client *client) {
    const wk_point share = client->cursor_owner ? client->cursor : (wk_point){0.5f, 0.5f};
    return (wk_point){share.x * client->canvas.size.x, share.y * client->canvas.size.y};
}
