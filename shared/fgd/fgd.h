/// Any game's entity definitions, in the dialects of TrenchBroom, J.A.C.K., Hammer and Source.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/table.h"

#define WK_FGD_MAX_BYTES (32u << 20) ///< With all that it includes.
#define WK_FGD_MAX_FILES 256
#define WK_FGD_MAX_NAME 256 ///< Of an included file.
#define WK_FGD_MAX_BASES 64 ///< That one class names.

typedef struct {
    const char *name;
    const char *type;           ///< As written: "integer", "target_destination".
    const char *init;           ///< "" if it has none.
    const char *const *choices; ///< The values of `choices` or the bits of `flags`, then nullptr; or nullptr.
} wk_fgd_key;

typedef struct {
    const char *name;
    bool is_base;
    const char *const *bases; ///< Then nullptr. Some may be undefined.
    const wk_fgd_key *keys;   ///< Its own.
    size_t key_count;
    wk_where where;
} wk_fgd_class;

/// All that it points to lasts until wk_fgd_free. Of two classes with one name, the later counts.
typedef struct {
    wk_table classes; ///< The wk_fgd_class of each name that mappers can use. Names ignore case.
    wk_table bases;   ///< The same for base classes.
    wk_arena memory;
} wk_fgd;

/// Reads the file and those that it includes, which must lie in or below its folder. nullptr, with file, line and
/// cause, on failure. Includes that are skipped go to `report`.
wk_fgd *wk_fgd_read(const char *path, const wk_report *report, wk_error *err);
/// The same from text, whose includes are all skipped.
wk_fgd *wk_fgd_parse(const char *name, const char *text, const wk_report *report, wk_error *err);
void wk_fgd_free(wk_fgd *fgd);

/// Returns a table of the class's wk_fgd_key by name, inherited ones included, for wk_table_free.
wk_table wk_fgd_keys(const wk_fgd *fgd, const wk_fgd_class *cls);
