/// Turns a level and a list of entities into the renderer's plain scene. It loads what they name on a thread of its
/// own, so a frame never waits for a file. Call everything here from one thread.
#pragma once

#include "assets/model.h"
#include "base/settings.h"
#include "render/scene.h"
#include "world/level.h"
#include <welkin/effects.h>
#include <welkin/entity.h>

typedef struct wk_scenery wk_scenery;

/// What one frame shows.
typedef struct {
    /// Each is picked as its `id.bits`. Those with no id are the client's own, and never turned into sprites.
    const wk_entity *const *entities;
    size_t entity_count;
    wk_camera camera;
    int width, height;                      ///< Of the frame that will be drawn.
    double time;                            ///< On the server's clock, so that every client animates in step.
    wk_id viewer;                           ///< Not drawn: the player whose eyes these are.
    const wk_triangle_list *triangle_lists; ///< The caller's own, to be drawn with the rest.
    int triangle_list_count;
} wk_shot;

/// Declares r_models, r_lightmap, r_shadows and r_texture_memory.
void wk_scenery_declare_settings(wk_settings *settings);

/// The settings must outlive it. Changes to them show in the next frame.
wk_scenery *wk_scenery_create(const wk_settings *settings);
void wk_scenery_destroy(wk_scenery *scenery);
/// Whether assets are loaded again when their files are saved, as they are at first.
void wk_scenery_watch(wk_scenery *scenery, bool watch);

/// `level`, with its terrain, and `search` must stay alive and unchanged until the next call returns: free the old
/// ones after it. Both may be nullptr. Assets whose files are the same are kept, and so is the old level's picture
/// until the new one is ready.
void wk_scenery_set_level(wk_scenery *scenery, const wk_level *level, const wk_search *search);

/// Leaves out what is still loading. The caller may add the overlay and the highlight. The scene is good until the
/// next call that builds or sets a level.
wk_scene *wk_scenery_build(wk_scenery *scenery, const wk_shot *shot);

typedef struct {
    int loaded, total; ///< Counted from when the loader was last idle. Equal when the last frame lacked nothing.
    const char *name;  ///< What is loading now, or "". Good until the next build.
    float lit;         ///< How much of the level's light is baked, from 0 to 1.
    float share;       ///< For a bar: of the loading, and then of the baking. Negative while that is not known.
} wk_scenery_progress;

wk_scenery_progress wk_scenery_status(const wk_scenery *scenery);

typedef enum { WK_WAIT_ASSETS, WK_WAIT_LIGHT } wk_scenery_goal;

/// Builds the shot until it lacks no asset, and for WK_WAIT_LIGHT no light either. False if `timeout` nanoseconds
/// pass first, so that a loading screen can call it in a loop.
bool wk_scenery_wait(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal, int64_t timeout);

/// Waits however long it takes, with a line of progress in the log each second.
void wk_scenery_finish(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal);

/// An image by asset name, for the HUD and for triangle lists: nullptr while it loads, a placeholder if it cannot be
/// read. Ask in every frame: it is good for the next build, or the last one, until that scene is drawn.
const wk_texture *wk_scenery_texture(wk_scenery *scenery, const char *name);
/// A cut-out picture of a model for the HUD, up to 128 pixels a side and cropped to its shape. It is good, or nullptr,
/// as a texture is.
const wk_texture *wk_scenery_portrait(wk_scenery *scenery, const char *model, wk_color team);
/// A model or a sprite by asset name, good as a texture is. nullptr while it loads, and if it cannot be read.
const wk_model *wk_scenery_model(wk_scenery *scenery, const char *name);

// Effects start at the time of the next shot, and end by themselves.
void wk_scenery_add_particles(wk_scenery *scenery, const wk_particles *particles);
void wk_scenery_add_beam(wk_scenery *scenery, const wk_beam *beam);
void wk_scenery_add_flash(wk_scenery *scenery, const wk_flash *flash);
