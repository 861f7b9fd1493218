// Everything that a mod's client side needs. Call it only from hooks.
// Entities here are the client's read-only copies, with only the replicated fields, good until the hook returns.
#pragma once

#include <welkin/effects.h>
#include <welkin/entity.h>

typedef struct wk_client wk_client; ///< One player's view of a game. A process may hold several.

/// Receives one kind of message. Its fields are matched with the server's by name, so `message` may list fewer.
typedef struct {
    const wk_message *message;
    /// `entity` is the one that the message names; nullptr if it names none, or that one is hidden or gone.
    void (*receive)(wk_client *client, void *state, const wk_entity *entity, const void *data);
} wk_handler;

// clang-format off
#define WK_HANDLERS(...) (const wk_handler[]){__VA_ARGS__, {}}
// clang-format on

/// A part of the client's game. Every hook is optional. Later parts draw over earlier ones, and get actions first.
typedef struct wk_client_hooks {
    const char *name; ///< A part named as a stock one takes its place
    const char *
        requires; ///< It runs only while the client has an entity of this class; nullptr is always
    size_t size;  ///< Of the zeroed struct that each hook gets as `state`, from `start` to `stop`
    void *user;   ///< The `state` when `size` is 0
    const wk_handler *handlers;

    /// The client has joined a map. The place for `wk_bind` and `wk_watch_field`.
    void (*start)(wk_client *client, void *state);
    /// The client is leaving the map, or this code is being replaced.
    void (*stop)(wk_client *client, void *state);
    /// Every frame, drawn or not.
    void (*update)(wk_client *client, void *state, float dt);
    /// Every frame that is drawn: the place for the HUD, triangles and lights.
    void (*draw)(wk_client *client, void *state);
    /// An action's key went down or up. Return true to keep a press from other parts and from the server.
    bool (*action)(wk_client *client, void *state, const char *action, bool down);
    /// Any message, laid out as `message->fields` says.
    void (*message)(wk_client *client, void *state, const wk_message *message, const wk_entity *entity,
                    const void *data);
    /// A watched field has changed, or its entity has come into view.
    void (*changed)(wk_client *client, void *state, const wk_entity *entity, const char *field);
    /// The player has answered `wk_prompt`.
    void (*answer)(wk_client *client, void *state, const char *text);
} wk_client_hooks;

// Entities

/// Returns the player that this client controls, or nullptr if there is none.
WK_API const wk_entity *wk_local_player(const wk_client *client);
/// Returns whether that player is standing on something.
WK_API bool wk_on_ground(const wk_client *client);
/// Returns the entity, or nullptr if it is gone or hidden from this client.
WK_API const wk_entity *wk_client_get(const wk_client *client, wk_id id);
/// Returns the first entity with this targetname, or nullptr.
WK_API const wk_entity *wk_client_find(const wk_client *client, const char *targetname);
/// Returns the entities of a class and of those that extend it. nullptr or "" finds every entity.
WK_API wk_entities wk_client_find_by_class(wk_client *client, const char *classname);
/// Returns the moment being shown, on the server's clock of `wk_time`.
WK_API double wk_client_time(const wk_client *client);
/// Returns a setting's value as text; "" if it is unknown or secret.
WK_API const char *wk_client_setting(const wk_client *client, const char *name);
/// Returns a number, bool or choice setting as a number; 0 if it is unknown.
WK_API double wk_client_number(const wk_client *client, const char *name);
/// Returns whether `wk_mark_seen` was given this word, in this or an earlier game: for hints that show only once.
WK_API bool wk_has_seen(const wk_client *client, const char *word);
/// Keeps a word of lower-case letters, digits and _ in the player's settings. The oldest are forgotten past about 150
/// letters.
WK_API void wk_mark_seen(wk_client *client, const char *word);
/// Returns any field of an entity as a mapper would write it, good until the hook returns; "" if there is none.
WK_API const char *wk_field_text(wk_client *client, const wk_entity *entity, const char *field);
/// Has the `changed` hook called for this field of every entity of a class, or of one that extends it.
/// `origin` and `angles` change in every frame, and are reported only when the entity comes into view.
WK_API void wk_watch_field(wk_client *client, const char *classname, const char *field);

// Messages

/// Sends a message to the server, addressed to some entities or, with none, to the mod. `data` is the struct that
/// `message` describes. Returns false (cause logged) if the server does not take such a message.
WK_API bool wk_send_to_server(wk_client *client, const wk_message *message, const wk_id *entities, size_t count,
                              const void *data);
/// Returns the server's description of a message, good until the hook returns, or nullptr if it has none of this name.
WK_API const wk_message *wk_client_message(const wk_client *client, const char *name);

// Input

/// A place on the HUD, from its top left.
typedef struct {
    float x, y;
} wk_point;

/// Declares an action and its default keys, such as "g ctrl+mouse2". The player's setting `key_ACTION` overrides them.
WK_API void wk_bind(wk_client *client, const char *action, const char *keys, const char *help);
/// Returns whether an action's key is down.
WK_API bool wk_held(const wk_client *client, const char *action);
/// Returns the first key of an action as a player would read it, such as "Ctrl+G"; "" if it has none.
WK_API const char *wk_key_label(wk_client *client, const char *action);
/// Frees the mouse to move a cursor, or gives it back to turning the player.
WK_API void wk_show_cursor(wk_client *client, bool show);
/// Returns whether the mouse is moving a cursor.
WK_API bool wk_cursor_shown(const wk_client *client);
/// Returns where the player is pointing: the cursor if it is shown, else the middle of the picture.
WK_API wk_point wk_pointer(const wk_client *client);
/// Lets the player type one line, which goes to the `answer` hook unless it is cancelled.
WK_API void wk_prompt(wk_client *client, const char *label);

// The view

/// What a pixel shows.
typedef struct {
    const wk_entity *entity; ///< nullptr for the world, terrain and sky
    bool hit;                ///< False for the sky
    wk_vec3 position;
} wk_picked;

/// Where a point of the world is on the HUD.
typedef struct {
    bool in_front; ///< Of the camera; if not, the rest is zero
    wk_point at;   ///< May be outside the picture
    float depth;   ///< Along the view direction
    float scale;   ///< HUD units for each world unit at that depth
} wk_projected;

/// Returns what the last frame shows at a point. The nearest thing wins, and see-through pixels do not count.
WK_API wk_picked wk_pick(wk_client *client, wk_point at);
/// Draws this entity brighter in this frame. May be nullptr, for none.
WK_API void wk_highlight(wk_client *client, const wk_entity *entity);
/// Finds a point of the world on the HUD.
WK_API wk_projected wk_project(const wk_client *client, wk_vec3 point);
/// Returns the unit vector from the camera through a point of the HUD.
WK_API wk_vec3 wk_direction_at(const wk_client *client, wk_point at);
/// Returns where the camera is.
WK_API wk_vec3 wk_camera_origin(const wk_client *client);
/// Returns how the camera is turned.
WK_API wk_angles wk_camera_angles(const wk_client *client);
/// Takes the camera from the player's eyes, and the movement keys from the player, until `wk_reset_camera`.
/// A `fov` of 0 keeps the player's horizontal field of view.
WK_API void wk_set_camera(wk_client *client, wk_vec3 origin, wk_angles angles, float fov);
/// Gives the camera back to the player.
WK_API void wk_reset_camera(wk_client *client);
/// Returns the terrain's height under a point, or the point's own height where there is no terrain.
WK_API float wk_client_terrain_z(const wk_client *client, wk_vec3 point);
/// Returns whether a box of the world is clear of terrain and of the map's fixed solids and liquids.
WK_API bool wk_client_is_clear(const wk_client *client, wk_vec3 mins, wk_vec3 maxs);
/// Returns a corner of the box that holds the map's terrain or, with none, its brushes: the lowest or the highest.
WK_API wk_vec3 wk_map_corner(const wk_client *client, bool highest);

// The HUD. Draw it in the `draw` hook. Its units scale with the picture, which is 720 of them high; a picture too
// small for that to be legible has fewer. A colour's alpha is its opacity.

/// A rectangle on the HUD.
typedef struct {
    float x, y, width, height;
} wk_rect;

/// Which end of a line of text its position names.
typedef enum { WK_ALIGN_LEFT, WK_ALIGN_CENTER, WK_ALIGN_RIGHT } wk_align;

/// The typefaces.
typedef enum { WK_FONT_REGULAR, WK_FONT_BOLD, WK_FONT_MONO } wk_font;

/// How text looks.
typedef struct {
    float size;     ///< The height of an em; 0 means 16
    wk_color color; ///< Zero means white
    wk_align align;
    wk_font font;
    float wrap;  ///< Lines break to fit this width; 0 breaks only at newlines
    bool shadow; ///< Keeps it legible over anything
} wk_text_style;

/// Returns the width and height of the HUD.
WK_API wk_point wk_hud_size(const wk_client *client);
/// Draws UTF-8 text with its top at a point. Returns its width and height.
WK_API wk_point wk_hud_text(wk_client *client, wk_point at, const char *text, wk_text_style style);
/// Returns the width and height that text would have.
WK_API wk_point wk_hud_measure(wk_client *client, const char *text, wk_text_style style);
/// Fills a rectangle, with corners rounded to `radius`.
WK_API void wk_hud_rect(wk_client *client, wk_rect rect, float radius, wk_color color);
/// Draws a border just inside a rectangle.
WK_API void wk_hud_frame(wk_client *client, wk_rect rect, float width, wk_color color);
/// Draws a straight line.
WK_API void wk_hud_line(wk_client *client, wk_point from, wk_point to, float width, wk_color color);
/// Stretches an image asset, whose extension may be left out, over a rectangle. A zero tint leaves it as it is.
WK_API void wk_hud_image(wk_client *client, wk_rect rect, const char *image, wk_color tint);
/// Draws a picture of a model asset, as large as fits in a rectangle.
WK_API void wk_hud_portrait(wk_client *client, wk_rect rect, const char *model, wk_color teamcolor);
/// Stretches a shaded map of the terrain between the `wk_map_corner`s over a rectangle, with north at the top.
WK_API void wk_hud_terrain(wk_client *client, wk_rect rect, wk_color low, wk_color high);

// Triangles and props. Draw them in the `draw` hook. They are in the world: what is nearer hides them.

/// How triangles mix with what is behind them.
typedef enum {
    WK_BLEND_OPAQUE,
    WK_BLEND_MASKED, ///< Cut out where the texture's alpha is under half
    WK_BLEND_ALPHA,  ///< Mixed by alpha
    WK_BLEND_ADD,    ///< Added, times alpha
} wk_blend;

/// Which sides are left out. The front is the side from which the vertices run anticlockwise.
typedef enum { WK_CULL_NONE, WK_CULL_BACK, WK_CULL_FRONT } wk_cull;

/// How vertices make triangles.
typedef enum { WK_TRIANGLES, WK_TRIANGLE_FAN, WK_TRIANGLE_STRIP, WK_QUADS } wk_primitive;

/// How a run of triangles is drawn. They are unlit: the texture times the vertices' colours.
typedef struct {
    const char *texture; ///< An image asset, whose extension may be left out; nullptr or "" is white
    wk_primitive primitive;
    wk_blend blend;
    wk_cull cull;
    bool clamp; ///< The texture's edges stretch instead of repeating
} wk_tri_style;

/// Starts a run of vertices, in opaque white. Nothing is drawn while its texture is loading.
WK_API void wk_tri_begin(wk_client *client, wk_tri_style style);
/// Sets the colour and alpha of the vertices that follow.
WK_API void wk_tri_color(wk_client *client, wk_color color);
/// Adds a vertex. `u` runs across the texture and `v` down it, from 0 to 1.
WK_API void wk_tri_vertex(wk_client *client, wk_vec3 position, float u, float v);
/// Ends the run.
WK_API void wk_tri_end(wk_client *client);

/// A model that only this client sees, such as a held weapon or a preview.
typedef struct {
    const char *model;
    wk_vec3 origin;
    wk_angles angles;
    float scale;   ///< 0 means 1
    wk_color tint; ///< Zero is none; an alpha under 255 makes it see-through
    wk_color teamcolor;
} wk_prop;

/// Draws a prop in this frame. Picks take it for part of the world.
WK_API void wk_draw_prop(wk_client *client, wk_prop prop);

// Effects and sound, from any hook

/// Starts a burst of particles.
WK_API void wk_client_particles(wk_client *client, const wk_particles *particles);
/// Starts a beam or a tracer.
WK_API void wk_client_beam(wk_client *client, const wk_beam *beam);
/// Starts a flash of light.
WK_API void wk_client_flash(wk_client *client, const wk_flash *flash);
/// Plays a WAV or Ogg asset once, for this player alone.
WK_API void wk_client_sound(wk_client *client, wk_sound sound);
/// Loops a sound for as long as every `update` calls this with the same key, usually the id of its entity.
WK_API void wk_client_loop(wk_client *client, wk_id key, wk_sound sound);
