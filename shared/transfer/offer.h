/// Works out, on the server, which files a map and its mod need. Nobody writes a list.
/// Only kinds of file that a client can load are ever offered: never settings, keys, libraries or the server's scripts.
#pragma once

#include "assets/loader.h"
#include "entity/classes.h"
#include "mod/mod.h"
#include "transfer/manifest.h"
#include "world/level.h"

typedef struct wk_offer wk_offer;

/// All of it must outlive the offer.
typedef struct {
    const wk_search *search; ///< With the mod's folder, if there is a mod.
    wk_loader *loader;
    const wk_level *level;
    const wk_script_files *scripts; ///< The mod's, for clients; read only while the offer is made. May be nullptr.
} wk_offer_sources;

/// Gathers the level's textures and sky, the mod's client scripts, and the assets that its code names in full.
/// Give it the entities next.
wk_offer *wk_offer_create(const wk_offer_sources *sources);
void wk_offer_destroy(wk_offer *offer);

/// Adds the assets that an entity's or a message's fields name. True if the manifest grew, and should be sent again.
/// It is cheap for names that it has seen: call it whenever an entity appears or its text changes.
bool wk_offer_add_fields(wk_offer *offer, const wk_field *fields, const void *base);

/// Good until the offer is next changed or destroyed.
wk_manifest *wk_offer_manifest(wk_offer *offer);

/// True when one of the files has been saved, and it is time for a new offer. Cheap enough to call every tick.
bool wk_offer_is_stale(wk_offer *offer, int64_t now);
