/// Turns a level and a list of entities into the renderer's plain scene. It loads what they name on a thread of its
/// own, so a frame never waits for a file. Call everything here from one thread.
#pragma once

#include "assets/search.h"
#include "base/settings.h"
#include "render/scene.h"
#include "world/level.h"
#include <welkin/entity.h>

typedef struct wk_scenery wk_scenery;

/// What one frame shows.
typedef struct {
    const wk_entity *const *entities; ///< Each is picked as its `id.bits`.
    size_t entity_count;
    wk_camera camera;
    int width, height;                      ///< Of the frame that will be drawn.
    double time;                            ///< On the server's clock, so that every client animates in step.
    wk_id viewer;                           ///< Not drawn: the player whose eyes these are.
    const wk_triangle_list *triangle_lists; ///< The caller's own, to be drawn with the rest.
    int triangle_list_count;
} wk_shot;

void wk_scenery_declare_settings(wk_settings *settings);

/// The settings must outlive it. Changes to them show in the next frame.
wk_scenery *wk_scenery_create(const wk_settings *settings);
void wk_scenery_destroy(wk_scenery *scenery);

/// `level`, with its terrain, and `search` must stay alive and unchanged until the next call returns: free the old
/// ones after it. Both may be NULL. Assets whose files are the same are kept, and so is the old level's picture
/// until the new one is ready.
void wk_scenery_set_level(wk_scenery *scenery, const wk_level *level, const wk_search *search);

/// Leaves out what is still loading. The caller may add the overlay and the highlight. The scene is good until the
/// next call that builds or sets a level.
wk_scene *wk_scenery_build(wk_scenery *scenery, const wk_shot *shot);

typedef struct {
    int loaded, total; ///< Counted from when the loader was last idle. Equal when the last frame lacked nothing.
    const char *name;  ///< What is loading now, or "". Good until the next build.
    float lit;         ///< How much of the level's light is baked, from 0 to 1.
} wk_scenery_progress;

wk_scenery_progress wk_scenery_status(const wk_scenery *scenery);

typedef enum { WK_WAIT_ASSETS, WK_WAIT_LIGHT } wk_scenery_goal;

/// Builds the shot until it lacks no asset, and for WK_WAIT_LIGHT no light either. False if `timeout` nanoseconds
/// pass first, so that a loading screen can call it in a loop.
bool wk_scenery_wait(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal, int64_t timeout);

/// An image by asset name, for the HUD and for triangle lists: NULL while it loads, a placeholder if it cannot be
/// read. Ask in every frame: it is good for the next build, or the last one, until that scene is drawn.
const wk_texture *wk_scenery_texture(wk_scenery *scenery, const char *name);
