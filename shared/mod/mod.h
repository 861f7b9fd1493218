/// A mod's folder: its mod.ini, and where its code is. Nothing here runs any of it.
#pragma once

#include "base/files.h"

#define WK_MOD_MAX_SCRIPTS 1024

typedef enum { WK_SIDE_SERVER, WK_SIDE_CLIENT } wk_side;

typedef struct {
    char *path;
    char *name;    ///< Letters, digits, '_' and '-'.
    char *map;     ///< The map to play and test when none is named; "" if it has none.
    char *library; ///< The name of its C library; "" if it has none.
} wk_mod_folder;

/// Reads mod.ini in a folder, or in the stock mod of that bare name. On failure there is nothing to free.
bool wk_mod_folder_read(wk_mod_folder *folder, const char *path, wk_error *err);
void wk_mod_folder_free(wk_mod_folder *folder);
bool wk_is_mod_name(const char *name);

/// Finds a map that is given as a path, or by its bare name: in `beside`, `game`, `mod` or the stock maps, or in their
/// `maps` folders. Any folder may be nullptr. Returns nullptr with the cause; the caller frees the result.
char *wk_find_map(const char *name, const char *beside, const char *game, const char *mod, wk_error *err);

/// Where the C library is or, if it is not built yet, will be. The caller frees it.
char *wk_mod_library_path(const wk_mod_folder *folder);
/// The folder of the SDK's CMake package, for the caller to free.
char *wk_sdk_package_path(void);

typedef struct {
    char *name; ///< Inside the mod: "shared/flag.lua".
    char *path; ///< On disk.
} wk_script_file;

typedef WK_ARRAY(wk_script_file) wk_script_files;

/// The scripts that one side runs, in order: shared/, then its own folder. Those of the client may be sent to anyone.
wk_script_files wk_mod_scripts(const wk_mod_folder *folder, wk_side side);
/// Appends the .lua files in and below one of the mod's folders, in order of name.
void wk_mod_add_scripts(const wk_mod_folder *folder, const char *subfolder, wk_script_files *files);
void wk_script_files_free(wk_script_files *files);

/// Notices when a mod's code has been saved, built, added to or deleted.
typedef struct {
    uint64_t loaded, seen;
    int64_t next_look;
} wk_mod_watch;

/// Start before loading the code.
wk_mod_watch wk_mod_watch_start(const wk_mod_folder *folder);
/// True once for each change, when the files have settled. Cheap enough to call every tick.
bool wk_mod_watch_changed(wk_mod_watch *watch, const wk_mod_folder *folder, int64_t now);
