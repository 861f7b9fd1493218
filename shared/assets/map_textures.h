// A map's brush textures: from its WADs in the order listed, then from loose files named textures/<name>.
#pragma once

#include "assets/loader.h"
#include "assets/wad.h"

typedef struct wk_map_textures wk_map_textures;

/// Reads the directories of the WADs in worldspawn's `wad` key (nullptr for none). A WAD that is missing or broken is
/// skipped with one warning. The search and the loader must outlive the result.
wk_map_textures *wk_map_textures_open(const wk_search *search, wk_loader *loader, const char *wad_key);
void wk_map_textures_close(wk_map_textures *textures);

/// Returns each WAD that was found, and its name as the map lists it; then nullptr.
const wk_wad *wk_map_textures_wad_at(const wk_map_textures *textures, size_t index, const char **name);

/// Says whether a texture of that name exists, without loading it: for finding the frames of "+0name".
bool wk_map_textures_has(const wk_map_textures *textures, const char *name);

/// Returns an image for wk_image_free, or nullptr with the cause. In a WAD's "{name", index 255 is transparent.
wk_image *wk_map_textures_load(wk_map_textures *textures, const char *name, wk_error *err);

/// Visits the files that loading the texture reads: its WAD and palette, or its loose file.
void wk_map_textures_visit_files(wk_map_textures *textures, const char *name, wk_asset_file_visitor *visit,
                                 void *context);
