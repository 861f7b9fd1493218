// An image or a model as one block of bytes: what the converter sends, the cache holds and the loader returns.
#pragma once

#include "assets/model.h"
#include "base/bytes.h"

enum {
    /// Part of every cache key. Raise it when a struct in the block changes or a reader gives different results.
    WK_ASSET_VERSION = 5,
    WK_ASSET_MAX_FILE_SIZE = 256 << 20,
    WK_ASSET_MAX_PACKED_SIZE = 512 << 20,
};

typedef enum { WK_ASSET_IMAGE, WK_ASSET_MODEL } wk_asset_kind;

/// The image or model comes first, so freeing it frees the asset.
typedef struct {
    union {
        wk_image image;
        wk_model model;
    };
    uint32_t kind;             // A wk_asset_kind.
    uint32_t stored_triangles; // As the file counts them, before any are hidden or dropped.
    uint32_t scripted;         // An interpreter was looked for, so the result depends on the mod.
    char format[8];            // "image", "obj" and so on.
    char warning[256];         // The first fault that the reader survived, or "".
} wk_asset;

/// Fills an empty buffer with the asset and all that it points to.
void wk_asset_pack(const wk_asset *asset, wk_buffer *packed);

/// Checks packed bytes in full and turns them into an asset in place, to be released with free().
/// Takes the buffer's memory either way, and returns nullptr if the bytes are not a sound asset.
wk_asset *wk_asset_unpack(wk_buffer *packed);

/// Sets the bounds of a model from its vertices or frames.
void wk_model_measure(wk_model *model);
