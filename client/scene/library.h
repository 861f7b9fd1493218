/// The art that frames ask for by name. What it lacks is loaded by the worker, and turns up in a later frame.
#pragma once

#include "scene/art.h"
#include "scene/worker.h"

/// Past this many names, those that were not asked for lately are forgotten.
#define WK_LIBRARY_MAX_ASSETS 16384

typedef struct wk_library wk_library;

typedef enum { WK_RESOURCE_LOADING, WK_RESOURCE_READY, WK_RESOURCE_MISSING } wk_resource_state;

typedef struct {
    wk_resource_state state;
    wk_art art;      ///< Empty unless it is ready.
    uint32_t serial; ///< Differs for each art that the library has ever held.
    bool current;    ///< No reload is due or under way.
    void *note;      ///< For whoever draws it. Cleared when a frame first asks for the asset.
} wk_resource;

/// The worker must outlive the library.
wk_library *wk_library_create(wk_worker *worker);
/// Cancel the worker first, here and before `wk_library_set_source`.
void wk_library_destroy(wk_library *library);
/// Both may be nullptr, and must last until the next call. Assets stay, and are loaded again if their files differ.
void wk_library_set_source(wk_library *library, const wk_search *search, const char *wads);
/// For tasks on the worker's thread.
wk_art_source *wk_library_source(wk_library *library);

/// Takes in what has loaded. Art that was asked for since the last call is the only art that is sure to stay, and
/// what it replaces is freed only by the next call.
void wk_library_next_frame(wk_library *library);
/// Frees the art that was asked for longest ago until the textures fit in `bytes`. Art that is in use stays, and what
/// then arrives is shrunk to fit.
void wk_library_keep_within(wk_library *library, size_t bytes);
/// Looks at a few files, and has those that have been saved loaded again. Call it every frame.
void wk_library_watch(wk_library *library, int64_t now);
/// Rises whenever art is replaced.
uint32_t wk_library_revision(const wk_library *library);

/// Never nullptr. Good until the next frame.
wk_resource *wk_library_get(wk_library *library, wk_art_kind kind, const char *name);
const wk_art *wk_library_placeholder(const wk_library *library);
/// An image's or a surface's first texture: the placeholder if it is missing, nullptr while it loads.
const wk_texture *wk_library_texture(wk_library *library, wk_art_kind kind, const char *name);
