/// What this folder's files share. Nothing outside includes it.
#pragma once

#include "app/bindings.h"
#include "app/client.h"
#include "connection/connection.h"
#include "scene/scenery.h"
#include "ui/canvas.h"

enum { WK_MAX_PARTS = 16 };

/// One wk_client_hooks, stock or a mod's.
typedef struct {
    const wk_client_hooks *hooks; ///< NULL in an unused place.
    bool running;
    void *state;
    wk_id witness;   ///< An entity of the class that it requires.
    bool look_again; ///< There may be a witness that has not been found.
} wk_part;

struct wk_client {
    wk_client_options options;
    wk_settings *settings;
    uint64_t settings_seen;
    wk_console *console;
    char *stock_folder;
    bool quitting;

    wk_connection *connection;  ///< NULL while idle.
    const wk_world_view *world; ///< Never NULL.
    char *map;                  ///< That the parts were started for; NULL while there is no world.
    bool loaded;
    unsigned joins;
    int64_t now;

    wk_part parts[WK_MAX_PARTS]; ///< The stock ones first, and the mod's in the last place.
    wk_part *active;             ///< Whose hook is running.
    wk_arena scratch;            ///< For what is good until a hook returns.

    wk_bindings bindings;
    wk_angles look;
    bool cursor_shown;
    wk_point cursor; ///< From 0 to 1 across and down the picture.

    wk_scenery *scenery;
    wk_renderer *renderer;
    wk_canvas canvas;
    int width, height; ///< Of the frame.
    wk_camera camera;
    const wk_part *camera_owner; ///< NULL while the camera is the player's eyes.
    wk_view projection;
    uint32_t highlight;
    bool drawing;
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
/// Waits for all that is in view to be loaded and lit.
void wk_picture_settle(wk_client *client);
wk_picked wk_picture_pick(wk_client *client, int x, int y);

// loading.c
/// Draws what is being waited for, if anything.
void wk_loading_draw(wk_client *client);

// commands.c
void wk_commands_init(wk_client *client);
