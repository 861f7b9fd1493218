// StarCraft II models (MD34): a table of typed arrays that refer to each other by number.
#pragma once

#include "convert/import.h"
#include "convert/record.h"

typedef struct {
    const uint8_t *records;
    uint32_t count, version, size;
} wk_m3_array;

typedef struct {
    wk_import *import;
    const uint8_t *index;
    uint32_t index_count;
    bool failed;                             // The cause is in `import->err`.
    wk_m3_array uses, standards, composites; // MATM, MAT_ and CMP_.
} wk_m3;

/// How a batch is drawn.
typedef struct {
    bool known;
    uint32_t material; // In the builder.
    uint32_t uv_set;
    float uv_offset[2], uv_tiling[2];
} wk_m3_surface;

/// Returns the array that a reference names. A null one is empty; a bad one is too, and fails the file.
wk_m3_array wk_m3_follow(wk_m3 *file, const uint8_t *reference, const char *tag);

/// nullptr past the end.
static inline const uint8_t *wk_m3_at(const wk_m3_array *array, uint32_t number) {
    return number < array->count ? array->records + (size_t)number * array->size : nullptr;
}

/// Returns the opaque standard material that a MATM entry comes to, or -1 if there is none.
int64_t wk_m3_opaque_material(wk_m3 *file, uint32_t use);
/// Adds a standard material to the builder.
wk_m3_surface wk_m3_add_material(wk_m3 *file, uint32_t number);
