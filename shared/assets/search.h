// Where asset names lead. A name is relative to the asset folders; its case and slash direction do not matter.
#pragma once

#include <stddef.h>

enum {
    WK_ASSET_NAME_SIZE = 256,  // Longest asset name, with its terminator.
    WK_ASSET_PATH_SIZE = 4096, // Longest path on disk, with its terminator.
};

typedef struct wk_search wk_search;

/// The asset folders in the order that they are searched. Any may be nullptr.
typedef struct {
    /// The path of a map (or model) that the user named: its folder and that folder's parent come first, its WADs may
    /// lie anywhere, and its palette in any folder above. Leave it nullptr for a map that a server sent.
    const char *map;
    const char *game;  // --game
    const char *mod;   // --mod
    const char *stock; // The stock assets. Maps in the last three also find what lies in their `maps` folder.
} wk_search_folders;

/// Copies the folder names. Folders that do not exist hold nothing.
wk_search *wk_search_new(const wk_search_folders *folders);
void wk_search_free(wk_search *search);

/// The mod's folder, or nullptr.
const char *wk_search_mod(const wk_search *search);

/// Makes `name` lead to `path`, ahead of every folder. This is how files stored by hash get their names back:
/// the name is only ever a key, so it cannot reach anything else. A later call replaces an earlier one.
void wk_search_add_download(wk_search *search, const char *name, const char *path);

/// Finds a regular file inside the asset folders. `..` is allowed while it stays inside them.
/// Several threads may find at once.
bool wk_search_find(const wk_search *search, const char *name, char path[WK_ASSET_PATH_SIZE]);

/// Finds `stem` plus any image extension (.png .tga .jpg .jpeg .dds .lua) and gives the name that it has.
bool wk_search_find_image(const wk_search *search, const char *stem, char name[WK_ASSET_NAME_SIZE]);

/// Finds one face ("rt", "lf", "bk", "ft", "up", "dn") of a sky: gfx/env/<sky><face> or gfx/env/<sky>_<face>.
bool wk_search_find_sky_face(const wk_search *search, const char *sky, const char *face, char name[WK_ASSET_NAME_SIZE]);

/// Finds one entry of a `wad` key. A path from someone else's disk is found by its tail.
bool wk_search_find_wad(const wk_search *search, const char *entry, char path[WK_ASSET_PATH_SIZE]);

/// The name under which the palette is found and downloaded.
#define WK_PALETTE_NAME "gfx/palette.lmp"

/// Finds the nearest gfx/palette.lmp.
bool wk_search_find_palette(const wk_search *search, char path[WK_ASSET_PATH_SIZE]);

/// Writes `name` with forward slashes and no `.`, empty or inner `..` parts. Returns false if it is empty or too long.
bool wk_asset_name_tidy(const char *name, char tidy[WK_ASSET_NAME_SIZE]);

/// Writes the name of `reference` as seen from the folder of the asset `owner`. Fails as wk_asset_name_tidy does.
bool wk_asset_name_beside(const char *owner, const char *reference, char name[WK_ASSET_NAME_SIZE]);
