/// One player's client: a connection, a picture, controls and the parts of the game that run here. It has no window
/// and no clock of its own, so a process can hold several and a test can step them.
#pragma once

#include "app/bindings.h"
#include "assets/search.h"
#include "base/console.h"
#include "platform/event.h"
#include "render/renderer.h"
#include "ui/canvas.h"

#include <welkin/client.h>

/// The player's settings, in the user's configuration folder.
#define WK_CLIENT_CONFIG "client.ini"

typedef struct {
    wk_settings *settings;     ///< Must outlive the client.
    wk_search_folders folders; ///< Its strings must outlive the client. `stock` is filled in if it is nullptr.
    int width, height;         ///< Of the window; headless, of the frame, where 0 is the back end's usual size.
    const char *config;        ///< The file in which choices are kept; nullptr keeps none.
    bool headless;             ///< Frames are drawn only now and then, so a pick draws its own.
    /// Optional. Called often while a console command waits for files or light, to keep the game running.
    void (*keep_alive)(void *context);
    void *context;
} wk_client_options;

/// nullptr if the mod cannot be loaded.
wk_client *wk_client_create(const wk_client_options *options, wk_error *err);
void wk_client_destroy(wk_client *client);

/// Leaves any game and starts to join HOST[:PORT]. `map` is the map's path if the user named it, else nullptr.
bool wk_client_connect(wk_client *client, const char *address, const char *map, wk_error *err);
void wk_client_disconnect(wk_client *client);

/// Talks to the server and runs the game's hooks. Draws nothing. `now` is wk_now(), or a test's own clock.
void wk_client_step(wk_client *client, int64_t now);
/// Sleeps until that time on the clock of wk_now(), or until a packet arrives.
void wk_client_wait(wk_client *client, int64_t until);
void wk_client_event(wk_client *client, const wk_event *event);
/// Sends text events for all of a text, as pasting does.
void wk_client_type(wk_client *client, const char *text);

/// The size of what shows the picture, in pixels.
void wk_client_resize(wk_client *client, int width, int height);
/// Draws the world as of the last step, with the HUD. The frame is good until the next call on the client.
const wk_frame *wk_client_draw(wk_client *client);
/// Call when a window has shown that frame, for the frame time overlay.
void wk_client_shown(wk_client *client);
/// As wk_client_draw, once all that is in view has been loaded and lit.
const wk_frame *wk_client_draw_settled(wk_client *client);
bool wk_save_frame(const wk_frame *frame, const char *path, wk_error *err);

typedef enum {
    WK_CLIENT_IDLE,
    WK_CLIENT_JOINING, ///< Waiting for the server, or for the map's content.
    WK_CLIENT_PLAYING,
    WK_CLIENT_DROPPED, ///< The game has ended, or could not be joined.
} wk_client_phase;

typedef struct {
    wk_client_phase phase;
    const char *map;    ///< "" until there is one.
    const char *reason; ///< Why it was dropped.
    bool orderly;       ///< It was dropped by a server that shut down and said so.
    bool refused;       ///< It was kicked, banned or not let in.
    unsigned joins;     ///< Rises each time that a map has been joined.
    bool quitting;      ///< The player has asked to leave the program.
    bool wants_mouse;   ///< The mouse should be captured.
    bool wants_text;    ///< The player is typing.
} wk_client_status;

/// Its strings are good until the next step.
wk_client_status wk_client_state(const wk_client *client);
/// Others may add commands.
wk_console *wk_client_console(wk_client *client);
/// Stops the mod's parts; up to two others start in their place with the next step. Not from a hook.
void wk_client_set_mods(wk_client *client, const wk_client_hooks *const *parts, size_t count);

/// Changes a setting at once, and writes it to the player's file. It stays changed if only the writing fails.
bool wk_client_keep(wk_client *client, const char *name, const char *value, wk_error *err);
/// The same with the value that comes `step` places after the present one, for a bool or a choice.
bool wk_client_cycle(wk_client *client, const char *name, int step, wk_error *err);
/// The actions that can be bound now.
const wk_bindings *wk_client_bindings(const wk_client *client);

/// Something drawn over the game that takes the player's input from it.
typedef struct {
    void *context;
    void (*event)(void *context, const wk_event *event, wk_point cursor);
    void (*draw)(void *context, wk_canvas *canvas);
    bool takes_every_key; ///< Function keys and Alt's chords too.
    bool keeps_mouse;     ///< It needs no cursor, and leaves the HUD showing.
} wk_screen;

/// The screen must last until another, or nullptr, takes its place.
void wk_client_show(wk_client *client, const wk_screen *screen);
const wk_screen *wk_client_screen(const wk_client *client);
