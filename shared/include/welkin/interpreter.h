/// Script languages for procedural textures and Model 3D surfaces. Lua is built in, and a C mod can add others.
/// They run in the converter process, under its caps: they can open no file and call no other Welkin function.
#pragma once

#include <welkin/core.h>

/// What the calls below return when they have no index to give.
#define WK_NO_INDEX UINT32_MAX

/// The indices of one corner of a triangle. `uv` and `normal` may be `WK_NO_INDEX`.
typedef struct {
    uint32_t vertex, uv, normal;
} wk_script_corner;

/// One run of a script. It makes either a texture or triangles, through these calls. Colours are 0xAABBGGRR.
typedef struct wk_script_run {
    const char *name;
    const uint8_t *script; ///< With no zero byte after it
    size_t size;

    /// Returns the texture's pixels to fill, top row first, or nullptr if the size is over the limit.
    uint32_t *(*make_texture)(struct wk_script_run *run, uint32_t width, uint32_t height);
    /// Returns the index of this position or normal, or `WK_NO_INDEX` if a coordinate is outside -1 to 1.
    uint32_t (*get_vertex)(struct wk_script_run *run, uint32_t color, float x, float y, float z, float w);
    /// The same for texture coordinates.
    uint32_t (*get_uv)(struct wk_script_run *run, float u, float v);
    /// Gives later triangles the model's material of that name, and returns its index, or `WK_NO_INDEX` for none.
    uint32_t (*use_material)(struct wk_script_run *run, const char *name);
    /// Drops a triangle with a bad index.
    void (*add_triangle)(struct wk_script_run *run, const wk_script_corner corners[3]);
} wk_script_run;

typedef struct {
    const char *extension; ///< Such as ".bas"; may be nullptr
    const char *magic;     ///< What its scripts start with; may be nullptr
    /// Returns nullptr, or why the script failed.
    const char *(*run)(wk_script_run *run);
} wk_interpreter;

/// Registers a mod's interpreters, from a list of `{.extension = ..., .run = ...}`. They are asked before Lua.
#define WK_INTERPRETERS(...)                                                              \
    __attribute__((visibility("default"))) extern const wk_interpreter wk_interpreters[]; \
    const wk_interpreter wk_interpreters[] = {__VA_ARGS__, {}};
