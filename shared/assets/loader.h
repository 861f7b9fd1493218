// Loads images and models by asset name: from the cache, or else through the converter process and into the cache.
#pragma once

#include "assets/asset.h"

typedef struct wk_loader wk_loader; // For one thread at a time. A process may hold several.

/// Returns a loader for the names in `search`, which must outlive it. The converter starts when it is first needed.
wk_loader *wk_loader_new(const wk_search *search);
void wk_loader_free(wk_loader *loader);

/// Called when a conversion starts and about 20 times a second while it lasts, so that progress can be shown.
/// It takes the place of a bar on the terminal; nullptr shows nothing.
typedef void wk_loader_progress(void *context, const char *name, double seconds);
void wk_loader_on_progress(wk_loader *loader, wk_loader_progress *progress, void *context);

/// Returns an image for wk_image_free, or nullptr with a cause that names the file. Nothing is kept in memory:
/// loading the name again reads the cache, or converts again if the file has changed.
wk_image *wk_load_image(wk_loader *loader, const char *name, wk_error *err);

/// Returns a model for wk_model_free, or nullptr with a cause that names the file.
/// An image becomes a sprite of one centred, upright, cut-out frame.
wk_model *wk_load_model(wk_loader *loader, const char *name, wk_error *err);

/// Returns whichever of the two the file holds, with what the reader learnt of it. Release it with free().
wk_asset *wk_load_asset(wk_loader *loader, const char *name, wk_error *err);

typedef void wk_asset_file_visitor(void *context, const char *name, const char *path);

/// Visits every file that loading `name` and its textures reads, its own first: these are what to watch and what to
/// serve. A file may be visited twice. Returns false if the asset cannot be loaded.
bool wk_loader_visit_files(wk_loader *loader, const char *name, wk_asset_file_visitor *visit, void *context,
                           wk_error *err);
