/// What this folder's files share. Nothing outside includes it.
#pragma once

#include "app/client.h"
#include "base/table.h"
#include "connection/connection.h"
#include "scene/scenery.h"
#include "sound/mixer.h"
#include "ui/line.h"

#define WK_FARTHEST_POINT 1e6f

enum {
    WK_MAX_PARTS = 16,
    WK_MOD_PARTS = 2,
    WK_MAX_WATCHES = 256,
    WK_MAX_TRIANGLES = 1 << 17, // These three are for one frame.
    WK_MAX_TRIANGLE_LISTS = 4096,
    WK_MAX_PROPS = 1024,
    WK_MAX_DRAWN_FILES = 4096, // For one map.
    WK_LINK_SAMPLES = 110,
};

/// One wk_client_hooks, stock or a mod's.
typedef struct {
    const wk_client_hooks *hooks; ///< nullptr in an unused place.
    bool running;
    void *state;
    wk_id witness;   ///< An entity of the class that it requires.
    bool look_again; ///< There may be a witness that has not been found.
} wk_part;

typedef struct {
    wk_part *part; ///< nullptr once it has stopped.
    char classname[64], field[64];
} wk_field_watch;

/// A message or, with none, a change.
typedef struct {
    wk_id entity;
    const wk_message *message;
    const void *data;
    size_t watch;
} wk_waiting_event;

typedef struct {
    WK_ARRAY(wk_field_watch) watches;
    WK_ARRAY(wk_waiting_event) waiting;
    wk_arena memory;
} wk_events;

/// What the `draw` hooks add to the world.
typedef struct {
    bool allowed;    ///< One of them is running.
    bool incomplete; ///< They named an image that is still loading.
    wk_table images; ///< From the names that they use to the files'.
    WK_ARRAY(wk_colored_vertex) vertices;
    WK_ARRAY(wk_triangle_list) lists;
    WK_ARRAY(const wk_entity *) props, entities;
    wk_arena memory;
    int64_t effects_since; ///< When the oldest effect that has not started was added, or 0.

    // The run of vertices that is being given.
    bool open;
    wk_tri_style style;
    wk_color color;
    size_t given;
    wk_colored_vertex held[2];
} wk_drawing;

typedef struct {
    wk_connection_statistics links[WK_LINK_SAMPLES];
    int next_link;
    int64_t sampled_at, drawn_at, step_time, show_time;
    wk_render_stage stages[WK_MAX_RENDER_STAGES + 4];
    int stage_count;
    float interval; ///< Milliseconds from frame to frame.
    const char *method;
} wk_meters;

typedef struct {
    wk_screen screen;
    wk_part *asker;
    char label[48];
    wk_line line;
    int64_t quiet_until;
} wk_prompt_state;

/// The terrain seen from above, and the colours that it was made with.
typedef struct {
    wk_texture *texture;
    wk_color low, high;
    uint64_t frame; ///< The last that showed it.
} wk_relief;

struct wk_client {
    wk_client_options options;
    wk_settings *settings;
    uint64_t settings_seen;
    wk_console *console;
    char *stock_folder;
    bool quitting;

    wk_connection *connection;  ///< nullptr while idle.
    const wk_world_view *world; ///< Never nullptr.
    char *map;                  ///< That the parts were started for; nullptr while there is no world.
    bool loaded;
    unsigned joins;
    int64_t now;

    struct wk_client_mod *mod;
    wk_part parts[WK_MAX_PARTS]; ///< The stock ones first, and the mod's in the last places.
    wk_part *active;             ///< Whose hook is running.
    wk_arena scratch;            ///< For what is good until a hook returns.
    size_t scratch_listed;       ///< How many entities the running hook's searches have had room for.
    wk_events events;

    wk_bindings bindings;
    wk_angles look;
    const wk_part *cursor_owner; ///< nullptr while the mouse turns the player.
    wk_point cursor;             ///< From 0 to 1 across and down the picture.
    const wk_screen *screen;
    wk_prompt_state prompt;
    bool release_due;

    wk_scenery *scenery;
    wk_renderer *renderer;
    wk_canvas canvas;
    int width, height; ///< Of the frame.
    wk_camera camera;
    const wk_part *camera_owner; ///< nullptr while the camera is the player's eyes.
    wk_view projection;
    uint32_t highlight;
    wk_drawing drawing;
    wk_relief relief;
    wk_meters meters;
    char toast[320];
    int64_t toast_until;
    size_t words_marked;
    wk_mixer *mixer;
    bool stale; ///< The last frame may not show the world as it is.
    uint64_t frames;
};

/// Runs a hook of a part, if it is running and has that hook. The arguments follow `state`.
#define WK_CALL_HOOK(client, part, hook, ...)                        \
    do {                                                             \
        if ((part)->running && (part)->hooks->hook) {                \
            (client)->active = (part);                               \
            (part)->hooks->hook(client, (part)->state, __VA_ARGS__); \
            wk_hook_returned(client);                                \
        }                                                            \
    } while (0)

// client.c
/// Takes up changed settings.
void wk_client_configure(wk_client *client);

// parts.c
void wk_parts_init(wk_client *client);
void wk_parts_notice(wk_client *client, const wk_entity *appeared);
/// Starts and stops parts to suit the world.
void wk_parts_refresh(wk_client *client);
void wk_parts_stop(wk_client *client);
void wk_parts_draw(wk_client *client);
/// True if a part took it.
bool wk_parts_act(wk_client *client, const char *action, bool down);
void wk_hook_returned(wk_client *client);

// controls.c
void wk_controls_init(wk_client *client);
/// Tells the connection what is held and where the player looks.
void wk_controls_send(wk_client *client);
void wk_controls_release(wk_client *client);
void wk_controls_event(wk_client *client, const wk_event *event);

// picture.c
void wk_picture_init(wk_client *client);
void wk_picture_configure(wk_client *client);
/// Call when the player or the camera has moved.
void wk_picture_aim(wk_client *client);
bool wk_picture_wait(wk_client *client, wk_scenery_goal goal, int64_t timeout);
/// Waits as long as it takes, within reason, and keeps the game running meanwhile.
void wk_picture_settle(wk_client *client, wk_scenery_goal goal);
wk_picked wk_picture_pick(wk_client *client, int x, int y);

// events.c
/// A nullptr field is all of them.
void wk_events_note_change(wk_client *client, const wk_entity *entity, const wk_field *field);
void wk_events_note_message(wk_client *client, const wk_letter *letter);
void wk_events_deliver(wk_client *client, bool with_changes);
void wk_events_forget(wk_client *client, const wk_part *part);
void wk_events_free(wk_events *events);

// drawing.c
void wk_drawing_begin(wk_client *client);
/// nullptr while it loads.
const wk_texture *wk_drawing_image(wk_client *client, const char *name);
/// The asset that a hook means by a name; nullptr once too many have been named.
const char *wk_drawing_admit(wk_client *client, const char *name);
void wk_drawing_finish(wk_client *client, wk_shot *shot);
void wk_drawing_start_effects(wk_client *client);
void wk_drawing_forget_images(wk_drawing *drawing);
void wk_drawing_free(wk_drawing *drawing);

// relief.c
void wk_relief_forget(wk_relief *relief);

// sound.c
void wk_sound_init(wk_client *client);
void wk_sound_update(wk_client *client);

// choices.c
void wk_choices_init(wk_client *client);
/// False if the action is not one of the engine's own.
bool wk_hotkey_run(wk_client *client, const char *action);
void wk_toast_draw(wk_client *client);

// meters.c
void wk_meters_init(wk_client *client);
void wk_meters_sample_link(wk_client *client);
void wk_meters_sample_frame(wk_client *client, const wk_frame *frame, int64_t hud_time, int64_t scene_time);
void wk_meters_draw(wk_client *client);

// replay.c
extern const wk_client_hooks wk_replay_hooks;
/// False if the action is not one of a recording's. Not from a hook: seeking replaces the world.
bool wk_replay_key(wk_client *client, const char *action);

// screens.c
/// False if no screen took the event.
bool wk_screen_event(wk_client *client, const wk_event *event);

// loading.c
/// Draws what is being waited for, if anything.
void wk_loading_draw(wk_client *client);

// commands.c
void wk_commands_init(wk_client *client);
