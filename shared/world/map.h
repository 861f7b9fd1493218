/// A .map file as it is written, Standard or Valve 220, before anything is merged or dropped.
#pragma once

#include "base/error.h"
#include "base/memory.h"

#define WK_MAP_MAX_BYTES (128 << 20)
#define WK_MAP_MAX_ENTITIES 131072
#define WK_MAP_MAX_BRUSHES 131072
#define WK_MAP_MAX_PAIRS 1024 ///< In one entity.
#define WK_MAP_MAX_SIDES 1024 ///< In one brush.
#define WK_MAP_MAX_TEXT 8192  ///< Bytes in a key, a value or a texture's name.
/// No brush reaches further than this from the origin along any axis.
#define WK_WORLD_EXTENT 262144

typedef struct {
    const char *key, *value;
    int line;
} wk_map_pair;

typedef struct {
    double points[3][3]; ///< Clockwise, seen from outside.
    const char *texture;
    bool has_axes;     ///< Valve 220: `axes` are given and `rotation` is already in them.
    double axes[2][3]; ///< Like `offset` and `scale`: u, then v.
    double offset[2], scale[2], rotation;
    uint32_t contents, flags; ///< Quake 2's, or 0.
    int line;
} wk_map_side;

typedef struct {
    const wk_map_side *sides;
    int side_count;
    int line;
} wk_map_brush;

typedef struct {
    const char *classname;    ///< "" if it has none.
    const wk_map_pair *pairs; ///< In file order, repeats included.
    int pair_count;
    const wk_map_brush *brushes;
    int brush_count;
    int line;
} wk_map_entity;

typedef struct {
    const char *name;              ///< For messages.
    const wk_map_entity *entities; ///< The first is worldspawn.
    int entity_count;
    int brush_count;
    wk_arena memory;
} wk_map;

/// Copies what it needs of `name` and `text`. nullptr, with file and line, if the text is not a whole map.
/// Blocks that are skipped, such as patches, go to `report`.
wk_map *wk_map_parse(const char *name, const void *text, size_t size, const wk_report *report, wk_error *err);
void wk_map_free(wk_map *map);

/// The last pair with that key, ignoring case, or nullptr.
const wk_map_pair *wk_map_find(const wk_map_entity *entity, const char *key);
/// That pair's value, or "".
const char *wk_map_value(const wk_map_entity *entity, const char *key) __attribute__((returns_nonnull));
/// That pair's value, or `fallback` if it is absent or not a number.
double wk_map_number(const wk_map_entity *entity, const char *key, double fallback);
